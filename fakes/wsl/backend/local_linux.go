package backend

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"strings"
	"syscall"

	"github.com/gangway-wsl/gangway/fakes/wsl"
	"github.com/gangway-wsl/gangway/fakes/wsl/link"
)

const (
	setupRemedy = "run ci/setup.sh"
	idCount     = "65536"
	// apparmorSwitch is on by default in Ubuntu 24.04, where it stops bwrap too.
	apparmorSwitch = "kernel.apparmor_restrict_unprivileged_userns"
)

// openLocal checks for what every distro borrows from this machine.
func openLocal() (starter, error) {
	for _, program := range []string{"/usr/bin/bwrap", "/usr/bin/rg", "/usr/bin/busybox"} {
		if _, err := os.Stat(program); err != nil {
			return nil, &wsl.LackError{What: program, Remedy: setupRemedy}
		}
	}
	return startLocal, nil
}

func startLocal(ctx context.Context, init, folder, goRoot string) (func() string, error) {
	// The shell waits for its ids. Only a program that starts after that gets root's capabilities.
	command := exec.Command("/bin/sh", "-c", `read -r _ && exec "$@"`, "sh", init, folder, goRoot) // It outlives the context.
	var output bytes.Buffer
	command.Env, command.Dir, command.Stderr = []string{link.RoleVariable + "=" + link.RoleHost}, "/", &output
	// In a session of its own, Ctrl-C does not end it before it has cleaned up.
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Cloneflags: syscall.CLONE_NEWNS | syscall.CLONE_NEWPID}
	unprivileged := os.Geteuid() != 0
	if unprivileged {
		command.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
	}
	proceed, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, &wsl.LackError{What: "the right to make namespaces (" + err.Error() + ")"}
	}
	if unprivileged {
		err = errors.Join(
			mapIDs(ctx, "newuidmap", "/etc/subuid", command.Process.Pid, os.Geteuid()),
			mapIDs(ctx, "newgidmap", "/etc/subgid", command.Process.Pid, os.Getegid()))
	}
	if err == nil {
		_, err = proceed.Write([]byte("\n"))
	}
	if _ = proceed.Close(); err != nil {
		_ = command.Wait()
		return nil, firstLack(err)
	}
	return func() string { return fmt.Sprint(command.Wait(), ": ", strings.TrimSpace(output.String())) }, nil
}

func firstLack(err error) error {
	if lack, found := errors.AsType[*wsl.LackError](err); found {
		return lack
	}
	return err
}

// mapIDs makes the user root of a new namespace, with their subordinate ids after that.
func mapIDs(ctx context.Context, helper, table string, pid, own int) error {
	first, err := subordinateIDs(table)
	if err != nil {
		return err
	}
	output, err := exec.CommandContext(ctx, helper, strconv.Itoa(pid), "0", strconv.Itoa(own), "1", "1", first, idCount).CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		return &wsl.LackError{What: helper + ", of the package uidmap", Remedy: setupRemedy}
	} else if err != nil {
		return &wsl.LackError{What: "a range of ids (" + strings.TrimSpace(string(output)) + ")", Remedy: setupRemedy}
	}
	return nil
}

func subordinateIDs(table string) (first string, err error) {
	me, err := user.Current()
	if err != nil {
		return "", err
	}
	text, _ := os.ReadFile(table) // A missing table has no ranges.
	for line := range strings.FieldsSeq(string(text)) {
		fields := strings.Split(line, ":")
		if count, _ := strconv.Atoi(fields[len(fields)-1]); len(fields) == 3 && count >= 1<<16 && (fields[0] == me.Username || fields[0] == me.Uid) {
			return fields[1], nil
		}
	}
	return "", &wsl.LackError{What: "65,536 ids for " + me.Username + " in " + table, Remedy: setupRemedy + ", which prints the one sudo line that adds them"}
}

func explainStartFailure(err error) error {
	if setting, _ := os.ReadFile("/proc/sys/" + strings.Replace(apparmorSwitch, ".", "/", 1)); bytes.HasPrefix(setting, []byte("1")) {
		return &wsl.LackError{What: "usable user namespaces (" + err.Error() + ")", Remedy: "run `sudo sysctl " + apparmorSwitch + "=0`"}
	}
	return fmt.Errorf("setting up the host: %w", err)
}
