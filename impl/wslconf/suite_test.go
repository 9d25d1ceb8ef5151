package wslconf_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestWslconf(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "wslconf")
}
