package guest

import (
	"os"
	"path"
	"runtime"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/fakes/wsl/link"
)

// execPath is musl's default. WSL's init has no PATH of its own, so -e searches only here.
var execPath = []string{"/usr/local/bin", "/bin", "/usr/bin"}

// relay is the parent of one command, and of all its orphans.
type relay struct {
	link.Spawn
	streams
}

func runRelay(call *link.Conn) (err error) {
	// File-system ids belong to a thread.
	runtime.LockOSThread()
	var r relay
	if _, err := call.Receive(&r.Spawn); err != nil {
		return nil // The launcher went away first.
	}
	handles, err := r.prepare()
	if err != nil {
		call.Answer(nil, err)
		return nil
	}
	defer r.retire()
	pid, failure := r.start()
	link.CloseAll(r.inner...)
	call.Answer(nil, nil, handles...)
	if pid == 0 {
		call.Answer(link.Exit{Status: failure}, nil)
		return nil
	}
	go r.watchCaller(call, pid)
	awaitDescendants(call, pid)
	return nil
}

// prepare returns the descriptors that go to the service.
func (r *relay) prepare() (handles []int, err error) {
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return nil, err
	}
	if r.streams, err = openStreams(r.Terminal); err != nil {
		return nil, err
	}
	handles = r.outer
	if r.Interop {
		socket := interopSocket(os.Getpid())
		listener, err := link.Bind(socket)
		if err != nil {
			return nil, err
		}
		handles, r.Env = append(handles, listener), append(r.Env, interopVariable+"="+socket)
	}
	return handles, nil
}

func (r *relay) retire() {
	_ = os.Remove(interopSocket(os.Getpid()))
}

// watchCaller ends the relay when its launcher is gone. As in WSL, that kills nothing;
// only the share's server, which has no pty to hang up, is taken with it.
func (r *relay) watchCaller(call *link.Conn, pid int) {
	call.AwaitHangUp()
	if !r.Terminal {
		_ = unix.Kill(-pid, unix.SIGKILL)
	}
	r.retire()
	os.Exit(0)
}

func awaitDescendants(call *link.Conn, command int) {
	for {
		pid, status, err := reap(-1)
		switch {
		case err != nil:
			return
		case pid == command:
			call.Answer(exitOf(status), nil)
		}
	}
}

func exitOf(status syscall.WaitStatus) link.Exit {
	if status.Exited() {
		return link.Exit{Status: status.ExitStatus()}
	}
	return link.Exit{Status: int(status), Signaled: true}
}

// start returns the command's pid, or else the status to report.
func (r *relay) start() (pid, failure int) {
	user, found := r.findUser()
	if !found {
		return 0, link.ExitNoUser
	}
	r.giveTo(user)
	r.enterFolder(user)
	unix.Umask(r.Umask)
	sys := user.session()
	if r.Terminal {
		// ForkExec insists on a terminal among the command's own descriptors, but lets a negative number by.
		// The kernel reads only the low 32 bits, so the command gets a terminal and no fourth descriptor.
		sys.Setctty, sys.Ctty = true, r.tty-1<<32
	}
	program, argv := r.command(user)
	pid, err := syscall.ForkExec(lookUp(program), argv, &syscall.ProcAttr{
		Env: user.environment(r.Env), Files: r.stdio(r.Consoles), Sys: sys,
	})
	if err != nil {
		r.log("CreateProcessCommon:819", "execvpe(%s) failed: %s", program, strerror(err))
		return 0, 1
	}
	return pid, 0
}

func (r *relay) findUser() (account, bool) {
	names, place := r.DefaultUsers, "CreateProcessParseCommon:1015"
	if r.User != "" {
		names, place = []string{r.User}, "CreateProcessParseCommon:1007"
	}
	for _, name := range names {
		if user, found := findAccount(name); found {
			return user, true
		}
		r.log(place, "getpwnam(%s) failed 0", name)
	}
	return account{}, false
}

// enterFolder changes folder with the user's rights. If it cannot, the command still runs, in the root.
func (r *relay) enterFolder(user account) {
	folder := r.Dir
	if rest, inHome := strings.CutPrefix(folder, "~"); inHome {
		folder = user.home + rest
	}
	_, _ = unix.Setfsgid(user.gid), unix.Setfsuid(user.uid)
	err := unix.Chdir(folder)
	_, _ = unix.Setfsuid(0), unix.Setfsgid(0)
	if err != nil {
		r.log("CreateProcessCommon:811", "chdir(%s) failed %d", folder, errnoOf(err))
	}
}

func (r *relay) command(user account) (program string, argv []string) {
	if len(r.Argv) > 0 {
		return r.Argv[0], r.Argv
	}
	argv = []string{user.shell}
	if r.Login {
		argv[0] = "-" + path.Base(user.shell)
	}
	if r.ShellCommand != "" {
		argv = append(argv, "-c", r.ShellCommand)
	}
	return user.shell, argv
}

func lookUp(program string) string {
	if strings.Contains(program, "/") {
		return program
	}
	for _, folder := range execPath {
		if exists(folder + "/" + program) {
			return folder + "/" + program
		}
	}
	return execPath[0] + "/" + program
}
