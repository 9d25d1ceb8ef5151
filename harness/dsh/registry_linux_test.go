package dsh_test

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/dsh"
)

var _ = Describe("reg.exe", func() {
	const lxss = `HKCU\Software\Microsoft\Windows\CurrentVersion\Lxss`

	query := func(args ...string) (string, error) {
		var out strings.Builder
		err := dsh.QueryRegistry(context.Background(), append([]string{"query"}, args...), &out)
		return out.String(), err
	}

	BeforeEach(func() {
		folder := GinkgoT().TempDir()
		const listing = `printf '  NAME STATE VERSION\r\n  Ubuntu Stopped 2\r\n* Debian Running 2\r\n'`
		Expect(os.WriteFile(filepath.Join(folder, "wsl.exe"), []byte("#!/bin/sh\n"+listing), 0o755)).To(Succeed())
		GinkgoT().Setenv("PATH", folder)
	})

	It("leads from the default's ID to its name", func() {
		answer, err := query(lxss, "/v", "DefaultDistribution")
		Expect(err).NotTo(HaveOccurred())
		id := regexp.MustCompile(`\{.*\}`).FindString(answer)
		Expect(query(lxss+`\`+id, "/V", "distributionname")).To(HaveSuffix("    DistributionName    REG_SZ    Debian\r\n\r\n"))
	})

	It("gives the values of the keys below only with /s", func() {
		Expect(query(lxss)).NotTo(ContainSubstring("Ubuntu"))
		Expect(query(lxss, "/s")).To(And(ContainSubstring("Ubuntu"), ContainSubstring("Debian")))
	})

	It("fails for another key", func() {
		Expect(query(`HKLM\Software`)).Error().To(MatchError(ContainSubstring("unable to find")))
	})
})
