//go:build load

package load_test

import (
	"fmt"
	"hash/crc32"
	"io"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// content is a text of any size that both the distro and a case can make.
type content struct{ unit, source string }

var (
	// lines has characters that JSON escapes, and ones that a piece of a stream can end inside.
	lines   = content{line + "\n", "yes '" + line + "'"}
	oneLine = content{"x", `tr '\0' x </dev/zero`}
)

const line = "\tif err := step(\"a line of the usual length, in 项目\"); err != nil {"

// fit gives the largest size up to this one that is of whole units.
func (c content) fit(size int) int { return size - size%len(c.unit) }

func (c content) command(size int) string {
	return fmt.Sprintf("%s | head -c %d", c.source, c.fit(size))
}

func (c content) reader(size int) io.Reader {
	return io.LimitReader(&repeater{block: strings.Repeat(c.unit, mib/len(c.unit))}, int64(c.fit(size)))
}

type repeater struct {
	block string
	at    int
}

func (r *repeater) Read(buffer []byte) (int, error) {
	n := copy(buffer, r.block[r.at:])
	r.at = (r.at + n) % len(r.block)
	return n, nil
}

// digest stands for bytes that are too many to keep.
type digest struct {
	Bytes int
	CRC   uint32
}

func (d *digest) Write(data []byte) (int, error) {
	d.Bytes, d.CRC = d.Bytes+len(data), crc32.Update(d.CRC, crc32.IEEETable, data)
	return len(data), nil
}

func digestOf(source io.Reader) (d digest) {
	GinkgoHelper()
	Expect(io.Copy(&d, source)).Error().NotTo(HaveOccurred())
	return d
}
