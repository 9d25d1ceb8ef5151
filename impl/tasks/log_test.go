package tasks_test

import (
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/gangway-wsl/gangway/impl/tasks"
)

func TestTasks(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "tasks")
}

var _ = Describe("Log", func() {
	It("gives the same text however the writes and reads cut it", func() {
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			raw := []byte("é漢\x1b[1;32mok\x1b[0m\r\n\x1b]0;title\a$ \x1b(Bend\r\r\n")
			var log tasks.Log
			var text strings.Builder
			for cursor := int64(0); len(raw) > 0; {
				size := rapid.IntRange(1, min(6, len(raw))).Draw(t, "size")
				Expect(log.Write(raw[:size])).To(Equal(size))
				page, err := log.Read(cursor)
				Expect(err).NotTo(HaveOccurred())
				text.WriteString(page.Text)
				raw, cursor = raw[size:], page.Next
			}
			Expect(text.String()).To(Equal("é漢ok\n$ end\n"))
		})
	})

	It("keeps exactly the last MiB of a flood, and counts the rest", func() {
		var log tasks.Log
		for range 50 {
			Expect(log.Write([]byte(strings.Repeat("é", 50_000)))).To(Equal(100_000))
		}
		var dropped int64
		var text strings.Builder
		for page, err := (tasks.Page{More: true}), error(nil); page.More; {
			page, err = log.Read(page.Next)
			Expect(err).NotTo(HaveOccurred())
			dropped += page.Dropped
			text.WriteString(page.Text)
		}
		Expect(dropped).To(BeEquivalentTo(5_000_000 - tasks.KeptBytes))
		Expect(strings.Count(text.String(), "é")).To(Equal(tasks.KeptBytes / 2))
	})

	DescribeTable("draws what was meant for a larger terminal", func(output, end string) {
		var log tasks.Log
		Expect(log.Write([]byte(output))).To(Equal(len(output)))
		Expect(log.Screen()).To(HaveSuffix(end))
	},
		Entry("scrolling in 60 rows", "\x1b[1;60ra\r\x1bMb", "b\na"),
		Entry("a line feed in the last of them", "\x1b[1;60r\x1b[60Ha\r\nb", "a\nb"),
		Entry("scrolling in 200 columns", "\x1b[?69h\x1b[1;200sa\r\x1bMb", "b\na"),
		Entry("a character that is repeated without end", "a\x1b[2000000000b\r\nb", "a\nb"),
	)

	It("draws a screen for a program that queries its terminal", func() {
		var log tasks.Log
		Expect(log.Write([]byte("old\x1b[6n\x1b[c\x1b[2J\x1b[2;3Hnew"))).To(BeNumerically(">", 0))
		Expect(log.Screen()).To(Equal("\n  new"))
	})
})
