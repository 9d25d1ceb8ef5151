package dsh_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestDSH(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "DSH")
}
