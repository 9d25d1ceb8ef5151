package procs

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// shells are the programs, besides the user's own shell, that an rc file may hand a terminal over to.
var shells = []string{"ash", "bash", "csh", "dash", "fish", "ksh", "nu", "sh", "tcsh", "zsh"}

// TerminalBusy reports whether closing the named terminal would end any work.
func (r *Runner) TerminalBusy(name string) (bool, error) {
	found, open := r.terminals.Load(name)
	if !open {
		return false, errors.New("the terminal has ended")
	}
	return found.(*terminal).busy(), nil
}

func (t *terminal) busy() bool {
	born := t.family.Load()
	tree := descendantsOf(born.shim)
	at := slices.IndexFunc(tree, func(each process) bool { return each.pid == born.first })
	var foreground uint32
	control(t.master, func(fd int) { foreground, _ = unix.IoctlGetUint32(fd, unix.TIOCGPGRP) })
	if at < 0 || int(foreground) != born.first || tree[at].state == 'R' || !isShell(tree[at].name) {
		return true
	}
	fixtures := t.fixtures.Load()
	if fixtures == nil {
		return false
	}
	excused := map[int]bool{}
	for _, each := range slices.Delete(tree, at, at+1) { // parents come first
		excused[each.pid] = each.state == 'Z' || excused[each.parent] || slices.ContainsFunc(*fixtures, each.is)
		if !excused[each.pid] {
			return true
		}
	}
	return false
}

func isShell(name string) bool {
	// The kernel keeps only the first 15 bytes of a name.
	return slices.Contains(shells, name) || strings.HasPrefix(filepath.Base(os.Getenv("SHELL")), name)
}
