package prose_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/fakes/wsl"
	"github.com/gangway-wsl/gangway/fakes/wsl/prose"
)

var _ = Describe("A listing", func() {
	distros := []wsl.DistroStatus{
		{Name: "a", State: wsl.Stopped, Version: 1, Default: true},
		{Name: "b", State: wsl.Running, Version: 2},
		{Name: "c", State: wsl.Converting, Version: 2},
	}

	DescribeTable("shows",
		func(listing prose.Listing, lines ...string) {
			Expect(listing.Lines(distros, wsl.German)).To(Equal(lines))
		},
		Entry("no busy distro", prose.Listing{}, "Windows Subsystem für Linux-Distributionen:", "a (Standard)", "b"),
		Entry("all", prose.Listing{Quiet: true, All: true}, "a", "b", "c"),
		Entry("the running ones", prose.Listing{Quiet: true, Running: true}, "b"),
		Entry("a table at least as wide as its header", prose.Listing{Verbose: true, Running: true},
			"  NAME    STATE           VERSION",
			"* a       Stopped         1",
			"  b       Running         2",
			"  c       Converting      2"),
	)

	DescribeTable("of nothing fails",
		func(listing prose.Listing, message string) {
			Expect(listing.Lines(nil, wsl.English)).Error().To(MatchError(HavePrefix(message)))
		},
		Entry("as a list", prose.Listing{}, "Windows Subsystem for Linux has no"),
		Entry("as a table", prose.Listing{Verbose: true, Running: true}, "Windows Subsystem for Linux has no"),
		Entry("of running ones", prose.Listing{Running: true}, "There are no running"),
	)
})

var _ = Describe("Encode", func() {
	It("ends every line with CRLF, and writes no BOM", func() {
		Expect(prose.Encode(true, "a\n分", "b")).To(Equal([]byte("a\r\n分\r\nb\r\n")))
		Expect(prose.Encode(false, "a分")).To(Equal([]byte("a\x00\x06\x52\r\x00\n\x00")))
	})
})
