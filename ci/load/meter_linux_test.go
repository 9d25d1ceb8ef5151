//go:build load

package load_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// figures is what a case took. host and agent are the peak resident sizes of the largest process on
// each side. all is the peak of every process's own memory together, without the code that they share.
type figures struct{ seconds, host, agent, all float64 }

// meter follows the memory of Gangway's processes, and kills one that passes the cap. The local
// backend's distros descend from this process, so /proc shows both sides.
type meter struct {
	capMB   float64
	stopped chan struct{}

	mu     sync.Mutex
	began  time.Time
	peaks  figures
	breach error
}

func startMeter(capMB float64) *meter {
	m := &meter{capMB: capMB, stopped: make(chan struct{}), began: time.Now()}
	go func() {
		for {
			began := time.Now()
			m.read()
			// The kernel keeps each peak, so with thousands of processes the meter can look less often.
			select {
			case <-m.stopped:
				return
			case <-time.After(min(20*time.Since(began), time.Second)):
			}
		}
	}()
	return m
}

func (m *meter) restartClock() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.began = time.Now()
}

func (m *meter) stop() error {
	close(m.stopped)
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.breach
}

// read looks once more, and gives the figures so far.
func (m *meter) read() figures {
	processes := descendants()
	m.mu.Lock()
	defer m.mu.Unlock()
	all := 0.0
	for _, p := range processes {
		switch {
		case p.name == "gangway":
			m.peaks.host = max(m.peaks.host, p.peakMB)
		case strings.HasPrefix(p.name, "agent-") || p.name == "exe": // a shim is started as /proc/self/exe
			m.peaks.agent = max(m.peaks.agent, p.peakMB)
		default:
			continue
		}
		if all += p.ownMB; p.peakMB > m.capMB {
			m.breach = fmt.Errorf("%s held %.0f MB, and was ended at the cap of %.0f MB", p.name, p.peakMB, m.capMB)
			_ = syscall.Kill(p.pid, syscall.SIGKILL)
		}
	}
	m.peaks.all, m.peaks.seconds = max(m.peaks.all, all), time.Since(m.began).Seconds()
	return m.peaks
}

type process struct {
	pid, parent   int
	name          string
	peakMB, ownMB float64
}

func descendants() []process {
	entries, _ := os.ReadDir("/proc")
	children := map[int][]process{}
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			found := describe(pid)
			children[found.parent] = append(children[found.parent], found)
		}
	}
	found := children[os.Getpid()]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i].pid]...)
	}
	return found
}

// describe gives no name or parent for a process that has just gone.
func describe(pid int) process {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	field := func(name string) string {
		_, rest, _ := strings.Cut(string(status), name+":")
		value, _, _ := strings.Cut(rest, "\n")
		return strings.TrimSuffix(strings.TrimSpace(value), " kB")
	}
	number := func(name string) int {
		value, _ := strconv.Atoi(field(name))
		return value
	}
	const mbPerKiB = 1024 / 1e6
	return process{pid, number("PPid"), field("Name"), float64(number("VmHWM")) * mbPerKiB, float64(number("RssAnon")) * mbPerKiB}
}
