package files

import (
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// versionOf makes the token that changes whenever the file does. It leaves out the device, which is another
// where the sandbox shows a file through its filter.
func versionOf(stat *unix.Stat_t) string {
	token := make([]byte, 0, 64)
	for _, part := range [...]uint64{stat.Ino, uint64(stat.Size), uint64(stat.Mtim.Nano())} {
		token = append(strconv.AppendUint(token, part, 36), '-')
	}
	return string(strconv.AppendInt(token, stat.Ctim.Nano(), 36))
}

// outlastTick waits until the file system's clock has moved on from a file's last write. Until
// then, a rewrite of the same size would get the same timestamps, and so the same version. What is
// read afterwards is therefore either what the version names, or newer with the version stale.
//
// Only a file that was written within the current tick waits. One that Gangway published never
// does: see stamp.
func outlastTick(stat *unix.Stat_t) {
	if stat.Mtim != stat.Ctim || stat.Mode&unix.S_IFMT != unix.S_IFREG {
		return
	}
	tick := tickOf(stat.Mtim)
	// A timestamp far in the future comes from another clock, and waiting would not help.
	if wait := time.Until(time.Unix(stat.Mtim.Unix())) + tick; wait > 0 && wait <= 2*tick {
		time.Sleep(wait)
	}
}

// tickOf bounds the step of the clock that made a timestamp, by how round the timestamp is.
func tickOf(stamp unix.Timespec) time.Duration {
	switch {
	case stamp.Nsec == 0:
		return 2 * time.Second // FAT
	case stamp.Nsec%100 == 0:
		return 20 * time.Millisecond // NTFS, on Windows' 64 Hz clock
	default:
		return kernelTick
	}
}

// kernelTick is two steps of the kernel's coarse clock, which can lag by nearly a step itself.
var kernelTick = func() time.Duration {
	step := unix.Timespec{Nsec: int64(10 * time.Millisecond)}
	_ = unix.ClockGetres(unix.CLOCK_REALTIME_COARSE, &step) // the slowest there is stands if this fails
	return 2 * time.Duration(step.Nano())
}()

// stamp gives a staged file an mtime from the precise clock. No later write by anyone can repeat
// it, so its version is safe at once. It is not for a drive, which drops the fraction of a second:
// the file would look older than a build that was made just before it (microsoft/WSL#7581).
func stamp(fd int) {
	now := unix.NsecToTimespec(time.Now().UnixNano())
	_ = unix.UtimesNanoAt(fd, "", []unix.Timespec{now, now}, unix.AT_EMPTY_PATH) // if this is refused, the file system's own clock stands
}
