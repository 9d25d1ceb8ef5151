package winpath_test

import (
	"flag"
	"strconv"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestWinpath(t *testing.T) {
	RegisterFailHandler(Fail)
	_ = flag.Set("rapid.seed", strconv.FormatInt(GinkgoRandomSeed(), 10))
	_ = flag.Set("rapid.nofailfile", "true")
	RunSpecs(t, "winpath")
}
