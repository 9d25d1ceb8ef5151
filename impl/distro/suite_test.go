package distro_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestDistro(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "impl/distro")
}
