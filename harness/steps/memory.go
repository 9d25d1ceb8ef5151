package steps

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/onsi/gomega"
)

var _ = define(
	step("the bridge's memory is noted", func(w *World) { *stateOf[peakMemory](w) = w.peakMemory() }),
	step("one of the bridge's processes has grown by {n} MiB", func(w *World, mebibytes int) {
		most := 0
		for process, peak := range w.peakMemory() {
			most = max(most, peak-(*stateOf[peakMemory](w))[process])
		}
		// A process may have had a little room to spare already.
		w.Expect(most).To(gomega.BeNumerically(">=", mebibytes*1024*3/4), "the largest growth, in KiB")
	}),
)

// peakMemory is the most that each of the bridge's processes has held, in KiB, on both sides.
type peakMemory map[string]int

var peakLine = regexp.MustCompile(`(?ms)^Pid:\s+(\d+).*?^VmHWM:\s+(\d+)`)

func (w *World) peakMemory() peakMemory {
	peaks := peakMemory{}
	add := func(side, statuses string) {
		for _, found := range peakLine.FindAllStringSubmatch(statuses, -1) {
			peaks[side+found[1]] = w.number(found[2])
		}
	}
	const statuses = `for pid in $2; do cat /proc/$pid/status; done 2>/dev/null; true`
	add("distro ", w.inspect(at(w.workspace(), statuses, strings.Join(w.bridgePIDs(), " ")).asRoot()))

	// On the host, they are those in the folder that the bridge was started in.
	processes, err := filepath.Glob("/proc/[0-9]*")
	w.must(err)
	for _, process := range processes {
		if folder, _ := os.Readlink(process + "/cwd"); folder == w.machine.Dir() {
			status, _ := os.ReadFile(process + "/status") // It may have ended.
			add("host ", string(status))
		}
	}
	return peaks
}
