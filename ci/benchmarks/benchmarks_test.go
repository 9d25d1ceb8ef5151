package main

import (
	"context"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestBenchmarks(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "benchmarks")
}

var _ = Describe("the instrument", func() {
	DescribeTable("judges a goal from the right side", func(g goal, ours, theirs, ratio float64, met bool) {
		Expect(g.row("work", "ms", ours, theirs)).To(And(HaveField("Ratio", ratio), HaveField("Met", met)))
	},
		Entry(nil, speedOf("peer", 2), 1.0, 2.0, 2.0, true),
		Entry(nil, speedOf("peer", 2), 2.0, 1.0, 0.5, false),
		Entry(nil, within("floor", 2), 2.0, 1.0, 2.0, true),
		Entry(nil, within("floor", 2), 3.0, 1.0, 3.0, false),
	)

	It("takes turns, changes who goes first, and leaves out the warm-up and an outlier", func() {
		var order strings.Builder
		giving := func(name string, values ...float64) sampler {
			return func() (value float64) {
				order.WriteString(name)
				value, values = values[0], values[1:]
				return value
			}
		}
		l := &lab{ctx: context.Background(), options: options{scale: 1}}
		Expect(l.medians(3, giving("a", 99, 1, 2, 99), giving("b", 0, 7, 0, 8))).To(Equal([]float64{2, 7}))
		Expect(order.String()).To(Equal("ab" + "ab" + "ba" + "ab"))
	})

	It("chooses experiments by parts of their names, and refuses a part that fits none", func() {
		Expect(choose(experiments(), "core-list,search-50k")).To(HaveLen(2))
		Expect(choose(experiments(), "stat,nope")).Error().To(MatchError(ContainSubstring(`"nope"`)))
	})

	It("makes text of the size that it says", func() { Expect(text(smallBytes)).To(HaveLen(smallBytes)) })
})
