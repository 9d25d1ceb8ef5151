package main

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/spec"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

func TestSchema(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "spec/protocol")
}

var _ = Describe("the contract", func() {
	It("has the schema that the types give", func() {
		Expect(render()).To(MatchJSON(spec.ProtocolSchema), "run `go generate ./spec/...`")
	})

	It("describes every method and notification on some page", func() {
		pages, err := spec.Pages.ReadDir(".")
		Expect(err).NotTo(HaveOccurred())
		var manual []byte
		for _, page := range pages {
			text, err := spec.Pages.ReadFile(page.Name())
			Expect(err).NotTo(HaveOccurred())
			manual = append(manual, text...)
		}
		for _, signature := range protocol.Signatures() {
			Expect(string(manual)).To(ContainSubstring("`"+signature.Name), signature.Name)
		}
	})
})
