package procs

import (
	"bytes"
	"os"
	"strconv"
	"sync"
)

type process struct {
	pid, parent, group int
	name, born         string
	state              byte
}

// is tells a process from a later one that got its number.
func (p process) is(other process) bool { return p.pid == other.pid && p.born == other.born }

func descendants() []process { return descendantsOf(os.Getpid()) }

// descendantsOf lists the processes below one, each after its parent. It walks only that tree: if each
// of many commands read all of /proc, ending them would take the square of their number.
func descendantsOf(ancestor int) []process {
	childrenOf := listedChildren
	if !kernelListsChildren() {
		childrenOf = scannedChildren()
	}
	var below []process
	known := map[int]bool{ancestor: true}
	adopt := func(parent int) {
		for _, pid := range childrenOf(parent) {
			if known[pid] {
				continue
			}
			if child, ok := readProcess(strconv.Itoa(pid)); ok && known[child.parent] {
				known[pid], below = true, append(below, child)
			}
		}
	}
	// A process that exits during a walk can hide its siblings and its orphans from that walk.
	const mostWalks = 4
	for range mostWalks {
		before := len(below)
		adopt(ancestor)
		for i := 0; i < len(below); i++ { //nolint:intrange // below grows as it is walked
			adopt(below[i].pid)
		}
		if len(below) == before && before > 0 {
			break
		}
	}
	return below
}

// kernelListsChildren is true of WSL's own kernel, but a custom one may lack CONFIG_PROC_CHILDREN.
var kernelListsChildren = sync.OnceValue(func() bool {
	_, err := os.Stat("/proc/thread-self/children")
	return err == nil
})

func listedChildren(parent int) (pids []int) {
	folder := "/proc/" + strconv.Itoa(parent) + "/task/"
	threads, _ := os.ReadDir(folder)
	for _, thread := range threads {
		listed, _ := os.ReadFile(folder + thread.Name() + "/children")
		for name := range bytes.FieldsSeq(listed) {
			pid, _ := strconv.Atoi(string(name))
			pids = append(pids, pid)
		}
	}
	return pids
}

func scannedChildren() func(parent int) []int {
	children := map[int][]int{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if found, ok := readProcess(entry.Name()); ok {
			children[found.parent] = append(children[found.parent], found.pid)
		}
	}
	return func(parent int) []int { return children[parent] }
}

func readProcess(name string) (found process, ok bool) {
	pid, err := strconv.Atoi(name)
	if err != nil {
		return found, false
	}
	stat, _ := os.ReadFile("/proc/" + name + "/stat")
	// The fields after the program's name, which may hold anything, start with: state, parent, group.
	const startTime = 19
	nameEnd := bytes.LastIndexByte(stat, ')')
	fields := bytes.Fields(stat[nameEnd+1:])
	if len(fields) <= startTime {
		return found, false
	}
	parent, _ := strconv.Atoi(string(fields[1]))
	group, _ := strconv.Atoi(string(fields[2]))
	return process{pid, parent, group, string(stat[bytes.IndexByte(stat, '(')+1 : nameEnd]), string(fields[startTime]), fields[0][0]}, true
}
