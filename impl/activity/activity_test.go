package activity_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/impl/activity"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = DescribeTable("an outline keeps the program and no secret",
	func(command, kept string) {
		Expect(activity.Outline(command)).To(SatisfyAll(ContainSubstring(kept), Not(ContainSubstring("hunter"))))
	},
	Entry(nil, "TOKEN=hunter npm publish", "TOKEN=… npm publish"),
	Entry(nil, "export A=hunter", "export A=…"),
	Entry(nil, "mysql -phunter db", "mysql"),
	Entry(nil, "docker login -u me -p hunter", "docker login"),
	Entry(nil, "tool --password hunter.two --key=hunter", "--password"),
	Entry(nil, "git clone https://me:hunter@g.test/hunter?hunter", "git clone https://g.test/"),
	Entry(nil, "curl -H 'Authorization: hunter' a", "curl"),
	Entry(nil, "cat > .env <<E\nhunter\nE", "cat >.env"),
	Entry(nil, "echo hunter | tool; echo 'hunter", "tool"),
	Entry("of a long here-document, which the cut leaves open", "cat <<E &\n"+strings.Repeat("hunter\n", 2000)+"E", "…"),
)

var _ = It("a log stays within two files' size, and keeps its newest events", func() {
	const events = 4000
	folder := GinkgoT().TempDir()
	log := activity.Log(folder)
	for i := range events {
		Expect(log.Add(protocol.Event{Kind: protocol.EventRan, Session: strconv.Itoa(i), Text: strings.Repeat("a", 400)})).To(Succeed())
	}
	files, _ := filepath.Glob(filepath.Join(folder, "*"))
	var size int64
	for _, file := range files {
		info, err := os.Stat(file)
		Expect(err).NotTo(HaveOccurred())
		size += info.Size()
	}
	Expect(size).To(BeNumerically("<", 2*activity.MaxFileBytes+1024))
	Expect(log.Latest(2)).To(HaveExactElements(HaveField("Session", "3998"), HaveField("Session", "3999")))
})
