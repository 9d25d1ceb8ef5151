package main

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

func TestMutants(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Mutants")
}

var _ = Describe("the mutants", func() {
	It("are at least two for each profile but plugin", func() {
		count := map[protocol.Profile]int{}
		for _, m := range mutants {
			count[m.profile]++
		}
		for _, profile := range protocol.Profiles {
			if profile != protocol.ProfilePlugin {
				Expect(count[profile]).To(BeNumerically(">=", 2), "the mutants of %s", profile)
			}
		}
	})

	It("each have a name of their own, and spoil a method of the protocol", func() {
		names := map[string]bool{faithful.name: true, nullName: true}
		for _, m := range mutants {
			Expect(names).NotTo(HaveKey(m.name))
			names[m.name] = true
			Expect(protocol.Signatures()).To(ContainElement(HaveField("Name", m.method)), m.name)
		}
	})
})
