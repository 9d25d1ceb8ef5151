package lines_test

import (
	"bytes"
	"context"
	"io"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/gangway-wsl/gangway/agent/charset"
	"github.com/gangway-wsl/gangway/agent/lines"
)

func TestLines(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "agent/lines")
}

var _ = It("finds the start of every line, wherever the stretches of the index fall", func(ctx context.Context) {
	// In UTF-16, ਊ holds the byte of a line feed. The long lines end within a few bytes of a stretch's end.
	line := rapid.Custom(func(t *rapid.T) string {
		length := rapid.OneOf(rapid.IntRange(0, 3), rapid.IntRange(32<<10-3, 32<<10), rapid.IntRange(64<<10-5, 64<<10))
		return strings.Repeat("a", length.Draw(t, "length")) + rapid.SampledFrom([]string{"\n", "\r\n", "ਊ😀\n"}).Draw(t, "end")
	})
	rapid.Check(GinkgoT(), func(t *rapid.T) {
		g := NewWithT(t)
		set, _ := charset.ByBOM([]byte(rapid.SampledFrom([]string{"", "\uFEFF", "\xff\xfe", "\xfe\xff"}).Draw(t, "mark")))
		content := bytes.NewBufferString(set.BOM)
		starts := []int64{int64(content.Len())}
		for _, text := range rapid.SliceOfN(line, 1, 6).Draw(t, "lines") {
			encoder := set.Encoding(content)
			g.Expect(io.WriteString(encoder, text)).To(Equal(len(text)))
			g.Expect(encoder.Close()).To(Succeed())
			starts = append(starts, int64(content.Len()))
		}
		file := bytes.NewReader(content.Bytes())
		index, err := lines.Of(ctx, file, set)
		g.Expect(index, err).To(HaveField("Lines", len(starts)-1))
		for i, start := range starts {
			g.Expect(index.Start(file, i+1)).To(Equal(start), "line %d", i+1)
		}
	})
})
