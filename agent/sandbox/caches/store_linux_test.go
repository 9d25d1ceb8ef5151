package caches

import (
	"os"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/agent/state"
)

var _ = Describe("the limit on a store", func() {
	var own state.Folder
	var folder, entry string

	open := func() *store {
		s, err := openStore(own, own.Path)
		Expect(err).NotTo(HaveOccurred())
		return s
	}
	// oneCommand stands for an agent that ends after a single command, as on the command line.
	oneCommand := func() bool {
		s := open()
		defer s.close()
		return s.dropIfFull()
	}
	fillLongAgo := func(size int64) {
		s := open()
		defer s.close()
		folder, entry = s.folder, s.folder+"/entry"
		Expect(os.WriteFile(entry, nil, 0o600)).To(Succeed())
		Expect(os.Truncate(entry, size)).To(Succeed())
		Expect(os.Chtimes(s.folder+currentMark, time.Time{}, time.Now().Add(-2*measureEvery))).To(Succeed())
	}

	BeforeEach(func() { own = state.Folder{Path: GinkgoT().TempDir()} })

	It("drops a store that is over it, although no agent runs a second command", func() {
		fillLongAgo(MaxBytes + 1)
		Expect(oneCommand()).To(BeFalse())
		Eventually(folder+fullMark, time.Minute).Should(BeAnExistingFile())
		Expect(oneCommand()).To(BeTrue())
		Expect(oneCommand()).To(BeFalse())
		Expect(entry).NotTo(BeAnExistingFile())
	})

	It("keeps a store that is under it", func() {
		fillLongAgo(MaxBytes - 1<<20)
		Expect(oneCommand()).To(BeFalse())
		Eventually(func() (os.FileInfo, error) { return os.Stat(folder + currentMark) }, time.Minute).
			Should(HaveField("ModTime()", BeTemporally(">", time.Now().Add(-measureEvery))))
		Expect(oneCommand()).To(BeFalse())
		Expect(entry).To(BeAnExistingFile())
	})
})
