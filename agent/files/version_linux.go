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
	if stat.Mtim == stat.Ctim && stat.Mode&unix.S_IFMT == unix.S_IFREG {
		outlast(stat.Mtim, coarseNow)
	}
}

// outlast watches the clock, since no fixed time is enough: on a busy virtual machine it stands
// still for several ticks.
func outlast(stamp unix.Timespec, clock func() time.Time) {
	written, grain := time.Unix(stamp.Unix()), grainOf(stamp)
	for {
		left := written.Add(grain).Sub(clock())
		// A timestamp in the future comes from another clock, and waiting would not help.
		if left < 0 || time.Until(written) > grain {
			return
		}
		time.Sleep(max(left, time.Millisecond))
	}
}

// coarseNow reads the clock with which the kernel stamps files.
func coarseNow() time.Time {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_REALTIME_COARSE, &now) // every kernel that Go runs on has it
	return time.Unix(now.Unix())
}

// grainOf bounds how much of the time a file system has dropped, by how round the timestamp is.
func grainOf(stamp unix.Timespec) time.Duration {
	switch {
	case stamp.Nsec == 0:
		return 2 * time.Second // FAT
	case stamp.Nsec%100 == 0:
		return 20 * time.Millisecond // NTFS, on Windows' 64 Hz clock
	default:
		return 0
	}
}

// stamp gives a staged file an mtime from the precise clock. No later write by anyone can repeat
// it, so its version is safe at once. It is not for a drive, which drops the fraction of a second:
// the file would look older than a build that was made just before it (microsoft/WSL#7581).
func stamp(fd int) {
	now := unix.NsecToTimespec(time.Now().UnixNano())
	_ = unix.UtimesNanoAt(fd, "", []unix.Timespec{now, now}, unix.AT_EMPTY_PATH) // if this is refused, the file system's own clock stands
}
