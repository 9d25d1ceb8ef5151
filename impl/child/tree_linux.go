package child

import (
	"os/exec"
	"syscall"
)

// tree is a process group.
type tree struct{ leader int }

func startTree(command *exec.Cmd) (tree, error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := command.Start(); err != nil {
		return tree{}, err
	}
	return tree{command.Process.Pid}, nil
}

func (t tree) kill() { _ = syscall.Kill(-t.leader, syscall.SIGKILL) }
