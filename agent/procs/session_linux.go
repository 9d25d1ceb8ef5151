package procs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fxamacker/cbor/v2"
	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/clip"
	"github.com/gangway-wsl/gangway/agent/wire"
)

// session is what a shell has when its rc files have run.
type session struct {
	variables environment
	umask     int
	openFiles uint64 // the soft limit; 0 if it is not known
	limits    string // the bash commands that set the other limits, where they are not this process's
	*definitions
}

// launchUmask is the mask that WSL gave this process.
var launchUmask = func() int {
	mask := unix.Umask(0)
	unix.Umask(mask)
	return mask
}()

// plainSession is that of a bare launch, in which no rc file has run.
func plainSession(variables environment) session {
	return session{variables: variables, umask: launchUmask, definitions: &definitions{}}
}

// EnvVerb is the argument with which the agent's binary must call PrintEnvironment.
const EnvVerb = "env"

const (
	// These are out of the way of rc files, and of the descriptors that bash closes at login.
	environmentFd, traceFd = 63, 62
	selfVariable           = "GANGWAY_AGENT"
	// printCommand means the same in sh, zsh, fish and csh.
	printCommand = `exec "$` + selfVariable + `" ` + EnvVerb
	// inheritanceMark parts what the shell prints of itself from what PrintEnvironment does.
	inheritanceMark     = "\x00gangway\x00"
	maxEnvironmentBytes = 8 << 20
)

// self gives a path by which a child can run this very program, whatever has become of the agent's
// folder. A resident lets nobody look into it, and its sandbox does not outlast that folder.
func self() string {
	if dumpable, _ := unix.PrctlRetInt(unix.PR_GET_DUMPABLE, 0, 0, 0, 0); dumpable != 1 {
		return os.Args[0]
	}
	return fmt.Sprintf("/proc/%d/exe", os.Getpid())
}

// inheritance is what a program gets from the shell that starts it.
type inheritance struct {
	Env    []string
	Umask  int
	Limits [len(limitFlags)]unix.Rlimit
}

// limitFlags are ulimit's, in the order of Linux's numbers for the limits. A capital marks one in KiB.
const limitFlags = "tFDSCMunLVxiqer"

func ownLimits() (limits [len(limitFlags)]unix.Rlimit) {
	for resource := range limits {
		_ = unix.Getrlimit(resource, &limits[resource]) // every kernel has these
	}
	return limits
}

// PrintEnvironment hands what this process has inherited to the Runner that started its login shell.
func PrintEnvironment() error {
	body, err := cbor.Marshal(inheritance{os.Environ(), launchUmask, ownLimits()})
	if err == nil {
		_, err = os.NewFile(environmentFd, "environment").WriteString(inheritanceMark + string(body))
	}
	return err
}

// dialect is how a shell is made to tell what it reads, and what it has that a program does not inherit.
type dialect struct {
	flags, variables []string
	traceSlot        int
	// tell prints, with a NUL after each but the last: the soft limit on open files, which Go raises
	// before it can be asked; the names of the functions; and in bash, their text, the variables and the aliases.
	tell string
}

func dialectOf(shell string) dialect {
	switch filepath.Base(shell) {
	case "bash":
		return dialect{[]string{"-x"}, []string{"BASH_XTRACEFD=" + strconv.Itoa(traceFd)}, traceFd,
			`set +xe; { ulimit -Sn; printf '\0'; declare -F; printf '\0'; declare -f; printf '\0'; declare -p; printf '\0'; alias -p; } >&63; `}
	case "zsh":
		return dialect{[]string{"-o", "sourcetrace"}, nil, 2, `{ ulimit -Sn; printf '\0'; print -l ${(k)functions} ${(k)aliases}; } >&63; `}
	case "fish":
		return dialect{nil, []string{"fish_trace=1"}, 2, `begin; ulimit -Sn; printf '\0'; functions -a; end >&63; `}
	case "sh", "dash", "ash":
		return dialect{[]string{"-x"}, nil, 2, `ulimit -Sn >/dev/fd/63; `}
	}
	return dialect{traceSlot: 2}
}

// captureSession tries the user's shell as a terminal starts it, since tools such as nvm set up only
// for an interactive one, and then ever plainer ways. Hanging costs two timeouts at most.
func (r *Runner) captureSession(read *trace) (_ session, failure error) {
	shell := os.Getenv("SHELL")
	timeouts := 0
	for _, way := range [][]string{{shell, "-i"}, {shell}, {"/bin/sh"}} {
		captured, err := r.askShell(way[0], way[1:], read)
		if err == nil {
			return captured, failure
		}
		failure = cmp.Or(failure, err)
		if errors.Is(err, errLoginHung) {
			if timeouts++; timeouts == 2 {
				break
			}
		}
	}
	return plainSession(r.tidy(os.Environ())), failure
}

var errLoginHung = errors.New("did not finish its rc files in time")

func (r *Runner) askShell(shell string, flags []string, read *trace) (session, error) {
	ctx, cancel := context.WithTimeout(context.Background(), r.settings.LoginTimeout)
	defer cancel()
	printed, speaks := &clip.Tail{Limit: maxEnvironmentBytes}, dialectOf(shell)
	ended, err := r.execute(ctx, job{
		order: order{
			Path: shell, Argv: slices.Concat([]string{"-" + filepath.Base(shell)}, speaks.flags, flags, []string{"-c", speaks.tell + printCommand}),
			Env: slices.Concat(os.Environ(), speaks.variables, []string{selfVariable + "=" + self()}),
			Dir: loginFolder(), Umask: launchUmask, KillGrace: time.Millisecond,
		},
		// An rc file that replaces the shell with another loses -c, and that one reads stdin.
		Streams: wire.Streams{In: strings.NewReader(printCommand + "\n"), Out: printed, Err: read},
		outSlot: environmentFd, errSlot: speaks.traceSlot, quiet: true,
	})
	told, body, _ := strings.Cut(printed.String(), inheritanceMark)
	var inherited inheritance
	switch {
	case err != nil:
		return session{}, fmt.Errorf("could not be started (%w)", err)
	case ended.interrupted:
		// An interactive shell outlives SIGTERM, and may go on to tell a half-made environment.
		return session{}, errLoginHung
	case !printed.Truncated() && wire.Decode([]byte(body), &inherited) == nil:
		return r.sessionOf(shell, told, inherited), nil
	default:
		return session{}, errors.New("exited during its rc files")
	}
}

func (r *Runner) sessionOf(shell, told string, inherited inheritance) session {
	parts := append(strings.Split(told, "\x00"), "", "", "", "")
	captured := session{variables: r.tidy(inherited.Env), umask: inherited.Umask}
	captured.openFiles, _ = strconv.ParseUint(strings.TrimSpace(parts[0]), 10, 64)
	linux, _ := SplitPath(captured.variables.get("PATH"), r.settings.MountRoot)
	captured.definitions = newDefinitions(shell, parts[1], parts[2], parts[3], parts[4], linux)
	for resource, own := range ownLimits() {
		limit, flag := inherited.Limits[resource], limitFlags[resource:resource+1]
		if resource == unix.RLIMIT_NOFILE {
			limit.Cur, own.Cur = cmp.Or(captured.openFiles, limit.Cur), cmp.Or(captured.openFiles, own.Cur)
		}
		amount := func(value uint64) string {
			if value == unix.RLIM_INFINITY {
				return "unlimited"
			}
			if flag != strings.ToLower(flag) {
				value /= 1024
			}
			return strconv.FormatUint(value, 10)
		}
		if limit != own {
			captured.limits += fmt.Sprintf("ulimit -%[1]s %[2]s; ulimit -S%[1]s %[3]s\n", strings.ToLower(flag), amount(limit.Max), amount(limit.Cur))
		}
	}
	return captured
}

func loginFolder() string {
	if home := os.Getenv("HOME"); checkWorkdir(home) == nil {
		return home
	}
	return "/"
}

// tidy drops what belongs to the capturing shell alone, and puts Linux tools before Windows ones.
func (r *Runner) tidy(variables environment) environment {
	linux, windows := SplitPath(variables.get("PATH"), r.settings.MountRoot)
	return variables.without(selfVariable, "_", "PWD", "OLDPWD", "SHLVL", "PS1", "BASH_ENV", "ENV", "BASH_XTRACEFD", "fish_trace").
		with([]string{"PATH=" + strings.Join(append(linux, windows...), ":")})
}
