package guest

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// account is a user of the distro. Package os/user leaves out the shell, so this reads the files itself.
type account struct {
	name, home, shell string
	uid, gid          int
}

func findAccount(name string) (account, bool) {
	for _, fields := range readTable("/etc/passwd", 7) {
		if fields[0] == name {
			uid, _ := strconv.Atoi(fields[2])
			gid, _ := strconv.Atoi(fields[3])
			return account{name: name, uid: uid, gid: gid, home: fields[5], shell: cmp.Or(fields[6], "/bin/sh")}, true
		}
	}
	return account{}, false
}

func (a account) groups() []uint32 {
	groups := []uint32{uint32(a.gid)}
	for _, fields := range readTable("/etc/group", 4) {
		if gid, err := strconv.ParseUint(fields[2], 10, 32); err == nil && slices.Contains(strings.Split(fields[3], ","), a.name) {
			groups = append(groups, uint32(gid))
		}
	}
	return groups
}

// session starts a process as the user, in a session of its own.
func (a account) session() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Credential: &syscall.Credential{Uid: uint32(a.uid), Gid: uint32(a.gid), Groups: a.groups()}}
}

func (a account) environment(given []string) []string {
	return lastOfEach(slices.Concat(given, a.variables()))
}

func lastOfEach(variables []string) []string {
	var kept []string
	seen := map[string]bool{}
	for _, variable := range slices.Backward(variables) {
		if name, _, _ := strings.Cut(variable, "="); !seen[name] {
			seen[name], kept = true, append(kept, variable)
		}
	}
	slices.Reverse(kept)
	return kept
}

// variables are those that init sets last.
func (a account) variables() []string {
	variables := []string{"HOME=" + a.home, "USER=" + a.name, "LOGNAME=" + a.name, "SHELL=" + a.shell}
	for _, file := range []string{"/etc/default/locale", "/etc/locale.conf"} {
		text, _ := os.ReadFile(file)
		for line := range strings.Lines(string(text)) {
			if strings.HasPrefix(line, "LANG=") {
				return append(variables, strings.ReplaceAll(strings.TrimSpace(line), `"`, ""))
			}
		}
	}
	return variables
}

func readTable(file string, columns int) [][]string {
	text, _ := os.ReadFile(file)
	var rows [][]string
	for line := range strings.SplitSeq(string(text), "\n") {
		if fields := strings.Split(line, ":"); len(fields) == columns {
			rows = append(rows, fields)
		}
	}
	return rows
}
