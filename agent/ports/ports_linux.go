package ports

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// List describes every listening socket, with its process where this user may see that.
func List() ([]protocol.Port, error) {
	sockets, err := listening()
	if err != nil {
		return nil, err
	}
	owners := ownersOf(sockets)
	list := make([]protocol.Port, len(sockets))
	for i, socket := range sockets {
		list[i] = protocol.Port{Port: int(socket.Port()), Address: socket.Addr().String(), Pid: owners[socket.inode]}
		if list[i].Pid != 0 {
			name, _ := os.ReadFile("/proc/" + strconv.Itoa(list[i].Pid) + "/comm")
			list[i].Process = strings.TrimSuffix(string(name), "\n")
		}
	}
	slices.SortFunc(list, func(a, b protocol.Port) int {
		return cmp.Or(a.Port-b.Port, strings.Compare(a.Address, b.Address), a.Pid-b.Pid)
	})
	return slices.Compact(list), nil
}

// ownersOf gives a process for each socket's inode, or 0.
func ownersOf(sockets []socket) map[string]int {
	owners := map[string]int{}
	for _, each := range sockets {
		owners[each.inode] = 0
	}
	processes, _ := os.ReadDir("/proc")
	for _, process := range processes {
		pid, err := strconv.Atoi(process.Name())
		if err != nil || len(owners) == 0 {
			continue
		}
		folder := "/proc/" + process.Name() + "/fd/"
		descriptors, _ := os.ReadDir(folder) // another user's are closed to us
		for _, descriptor := range descriptors {
			target, _ := os.Readlink(folder + descriptor.Name())
			inode := strings.TrimSuffix(strings.TrimPrefix(target, "socket:["), "]")
			// Of a server and the workers that it forked, the oldest is the one to name.
			if known, listens := owners[inode]; listens && (known == 0 || pid < known) {
				owners[inode] = pid
			}
		}
	}
	return owners
}

// Summary is the port numbers alone, as commands are told them.
type Summary struct {
	MaxAge time.Duration

	mu    sync.Mutex
	text  string
	taken time.Time
}

// String gives the numbers in rising order, between commas.
func (s *Summary) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.taken) < s.MaxAge {
		return s.text
	}
	s.taken = time.Now()
	sockets, _ := listening() // a command must run even where the ports cannot be known
	slices.SortFunc(sockets, func(a, b socket) int { return cmp.Compare(a.Port(), b.Port()) })
	numbers := make([]string, len(sockets))
	for i, each := range sockets {
		numbers[i] = strconv.Itoa(int(each.Port()))
	}
	s.text = strings.Join(slices.Compact(numbers), ",")
	return s.text
}
