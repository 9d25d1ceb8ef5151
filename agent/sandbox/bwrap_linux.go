package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/clip"
	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/packages"
	"github.com/gangway-wsl/gangway/agent/parcel"
	"github.com/gangway-wsl/gangway/agent/procs"
	"github.com/gangway-wsl/gangway/agent/sandbox/keeper"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	// ResidentVerb is the argument with which the agent's binary must serve as a confined resident.
	ResidentVerb = "resident"
	// ResidentFd is a resident's link. Its stdio would not do: bwrap's own process keeps that open.
	ResidentFd = 3

	// As pid 1 the resident cannot be killed from inside, and its exit ends everything there.
	isolation = "--unshare-pid --unshare-ipc --as-pid-1 --new-session --cap-drop ALL --seccomp 4"
)

// rights gives bwrap's arguments for who the sandbox's processes are. Root, the user of every
// imported distro, expects to work with other users' files, which a user namespace would disown.
// None of these capabilities gets past a read-only mount.
func rights() []string {
	if os.Getuid() == 0 {
		return strings.Fields("--cap-add CAP_CHOWN --cap-add CAP_FOWNER --cap-add CAP_DAC_OVERRIDE")
	}
	return []string{"--unshare-user"}
}

// launch starts a resident in the planned sandbox, and returns when it has answered.
func (p *Pool) launch(blueprint *plan, rules policy, forCommand bool) (*Box, error) {
	// The login PATH is not searched: a confined command may be able to write to its folders.
	system, _ := procs.SplitPath(os.Getenv("PATH"), p.settings.MountRoot)
	bwrap := procs.Find("bwrap", system)
	if bwrap == "" {
		return nil, unavailable("bubblewrap (bwrap) is missing", "Install it: "+packages.Plan("bubblewrap").Line)
	}
	blueprint.bwrap = bwrap
	program, err := p.own.Program()
	if err != nil {
		return nil, err
	}
	room, err := p.roomOf(rules.workspace)
	if err != nil && protocol.CodeOf(err) == protocol.Internal {
		return nil, failing(bwrap, err.Error())
	} else if err != nil {
		return nil, err
	}
	argv := slices.Concat([]string{bwrap}, strings.Fields(isolation), rights(), blueprint.Arguments())
	for _, name := range deadVariables {
		argv = append(argv, "--unsetenv", name)
	}
	argv = append(argv, "--setenv", "XDG_RUNTIME_DIR", runtimeFolder, "--chdir", "/", "--", program, ResidentVerb)
	link, complaints, err := start(room.Keeper, argv)
	if err != nil {
		return nil, failing(bwrap, err.Error())
	}
	box := &Box{Room: room, Mode: rules.mode, Layout: &blueprint.Layout, Folders: blueprint.Folders, plan: blueprint, done: make(chan struct{})}
	for _, part := range p.parts {
		if part.Prepare == nil {
			continue
		}
		if furnish := part.Prepare(box); furnish != nil {
			box.furnish = append(box.furnish, furnish)
		}
	}
	box.namespace, err = receiveNamespace(link)
	box.resident = wire.NewClient(link, link, p.settings.Timing)
	go func() {
		<-box.resident.Done()
		_, _ = link.Close(), box.namespace.Close()
		close(box.done)
	}()
	if err == nil {
		_, err = ops.Confine.Call(context.Background(), box.resident.Handle, wire.Address{}, ops.Confinement{
			Settings: p.settings, Mode: rules.mode, Zones: blueprint.Zones(), Hidden: blueprint.hidden, ForCommand: forCommand,
		}, wire.Streams{})
	}
	if err == nil {
		return box, nil
	}
	box.resident.Close(err)
	select {
	case said := <-complaints:
		return nil, failing(bwrap, said)
	case <-time.After(time.Second):
		return nil, failing(bwrap, err.Error())
	}
}

// SendNamespace is a resident's first act. It hands the agent the sandbox's mount namespace, into
// which the keeper puts later mounts.
func SendNamespace(link *os.File) error {
	namespace, err := os.Open("/proc/self/ns/mnt")
	if err != nil {
		return err
	}
	defer namespace.Close()
	return parcel.Send(link, wire.None{}, int(namespace.Fd()))
}

func receiveNamespace(link *os.File) (*os.File, error) {
	const patience = 30 * time.Second
	_ = link.SetReadDeadline(time.Now().Add(patience))
	defer link.SetReadDeadline(time.Time{}) //nolint:errcheck // a link that is closed needs none
	if fds, _ := parcel.Receive(link, &wire.None{}); len(fds) == 1 {
		return os.NewFile(uintptr(fds[0]), "sandbox"), nil
	}
	return nil, errors.New("the resident did not start")
}

// start runs bwrap. What it prints comes on complaints once it has exited.
func start(parent *keeper.Keeper, argv []string) (link *os.File, complaints <-chan string, err error) {
	program, err := filter()
	if err != nil {
		return nil, nil, err
	}
	// A pipe would not do: it has no end while a process that is being forked meanwhile holds it too.
	fd, err := unix.MemfdCreate("seccomp", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, nil, err
	}
	rules := os.NewFile(uintptr(fd), "seccomp")
	defer rules.Close()
	if _, err = rules.WriteAt(program, 0); err != nil {
		return nil, nil, err
	}
	output, theirOutput, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer theirOutput.Close()
	said := make(chan string, 1)
	go func() {
		defer output.Close()
		text := &clip.Tail{Limit: 2000}
		_, _ = io.Copy(text, output)
		said <- strings.TrimSpace(text.String())
	}()
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return nil, nil, err
	}
	link, theirLink := os.NewFile(uintptr(ends[0]), "resident"), os.NewFile(uintptr(ends[1]), "agent")
	defer theirLink.Close()
	if err := parent.Spawn(argv, os.Environ(), theirOutput, theirOutput, theirLink, rules); err != nil {
		return nil, nil, errors.Join(err, link.Close())
	}
	return link, said, nil
}

func failing(bwrap, said string) error {
	remedy := "If that does not name the cause, reinstalling it may help: " + packages.Plan("bubblewrap").Line
	if strings.Contains(said, "namespace") || strings.Contains(said, "uid map") {
		remedy = "The kernel refuses it a namespace. As root, check the sysctl settings user.max_user_namespaces, user.max_net_namespaces, " +
			"kernel.unprivileged_userns_clone and kernel.apparmor_restrict_unprivileged_userns"
	}
	if said != "" {
		said = fmt.Sprintf("; it said %q", said)
	}
	return unavailable(fmt.Sprintf("bubblewrap (%s) is present but failing%s", bwrap, said), remedy)
}

func unavailable(cause, remedy string) error {
	return protocol.Errorf(protocol.SandboxUnavailable, "nothing can be run or written under a confined mode in %s: %s. %s",
		os.Getenv("WSL_DISTRO_NAME"), cause, remedy)
}
