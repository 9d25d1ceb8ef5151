package files

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"
)

var _ = Describe("the wait for a file's timestamp to be past", func() {
	It("lasts for as long as the clock that stamps files stands still", func() {
		written := time.Now().Truncate(time.Microsecond).Add(-time.Nanosecond)
		const stalled = 30
		looks := 0
		outlast(unix.NsecToTimespec(written.UnixNano()), func() time.Time {
			if looks++; looks <= stalled {
				return written
			}
			return time.Now()
		})
		Expect(looks).To(BeNumerically(">", stalled), "a rewrite could still get the same timestamp")
	})

	It("ends at once for a timestamp from a clock that runs ahead", func() {
		looks := 0
		outlast(unix.NsecToTimespec(time.Now().Add(5*time.Second).UnixNano()), func() time.Time {
			looks++
			return coarseNow()
		})
		Expect(looks).To(Equal(1))
	})
})
