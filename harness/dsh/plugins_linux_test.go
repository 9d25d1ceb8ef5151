//go:build dsh

// These specs boot real DSH, and need the programs and the tarball in bin/: `make test-dsh` runs them.
package dsh_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/reports"
)

const (
	tarball = "../../bin/dist/gangway-dsh.tgz"
	perCall = "../../fakes/plugins/per-call"
	// oneCommand selects a scenario that runs a command in the workspace.
	oneCommand = "@RUN-01 and @smoke"
)

type verdict struct {
	status int
	said   string
	report reports.Report
}

func judge(plugin string, args ...string) (v verdict) {
	GinkgoHelper()
	out := GinkgoT().TempDir()
	cmd := exec.Command("../../bin/gangway-conform", append([]string{"run", "--dsh-plugin", plugin, "--target", "local", "--jobs", "2", "--timeout", "3m", "--out", out}, args...)...)
	said, err := cmd.CombinedOutput()
	if !errors.As(err, new(*exec.ExitError)) {
		Expect(err).NotTo(HaveOccurred())
	}
	GinkgoWriter.Println(string(said))
	saved, err := os.ReadFile(filepath.Join(out, "report.json"))
	Expect(err).NotTo(HaveOccurred())
	Expect(json.Unmarshal(saved, &v.report)).To(Succeed())
	v.status, v.said = cmd.ProcessState.ExitCode(), string(said)
	return v
}

func (v verdict) with(outcome reports.Outcome) []reports.Scenario {
	return slices.DeleteFunc(slices.Clone(v.report.Scenarios), func(s reports.Scenario) bool { return s.Outcome != outcome })
}

func (v verdict) count(outcome reports.Outcome) int { return len(v.with(outcome)) }

func fileWith(name, content string) string {
	GinkgoHelper()
	file := filepath.Join(GinkgoT().TempDir(), name)
	Expect(os.WriteFile(file, []byte(content), 0o644)).To(Succeed())
	return file
}

// pluginWith is the fixture's package with other code in it.
func pluginWith(code string) string {
	GinkgoHelper()
	folder := filepath.Join(GinkgoT().TempDir(), "plugin")
	Expect(os.CopyFS(folder, os.DirFS(perCall))).To(Succeed())
	Expect(os.WriteFile(filepath.Join(folder, "index.js"), []byte(code), 0o644)).To(Succeed())
	return folder
}

// pluginWithTool adds one global tool, wsl_exec, that has this body.
func pluginWithTool(body string) string {
	return pluginWith(`import { spawnSync } from 'node:child_process'
		import { readFileSync } from 'node:fs'
		export const inject = ['tools']
		export const apply = (ctx) => { ctx.tools.register({
			name: 'wsl_exec', description: 'Run in WSL', parameters: { type: 'object', properties: { cmd: { type: 'string' } } },
			output: { schema: {}, render: () => [] },
			async execute({ cmd }, { agent }) { const folder = agent.session.header.cwd; ` + body + ` },
		}) }`)
}

var _ = Describe("a plugin that knows nothing of the harness", func() {
	It("fails the scenarios of its real faults, and no others", func() {
		v := judge(perCall, "--dsh-manifest", fileWith("m.json", "\uFEFF{\"reloads\": true}\r\n"), "--tags", "@documented",
			"--id", "FS-03,FS-05,FS-10,RUN-01,RUN-02,RUN-03,RUN-06,RUN-08", "--known-failing", perCall+"-faults.txt")
		Expect(v.status).To(BeZero())
		Expect(v.count(reports.Passed)).To(BeNumerically(">", 20))
		Expect(v.count(reports.ExpectedFailure)).To(BeNumerically(">", 5))
	})

	It("needs no manifest for a tool under its own name, and is announced first", func() {
		v := judge(pluginWithTool(`const ran = spawnSync('wsl.exe', ['--cd', folder, '-e', 'bash', '-lc', cmd], { encoding: 'utf8' })
			return { exitCode: ran.status, stdout: ran.stdout, stderr: ran.stderr }`), "--tags", oneCommand)
		Expect(v.status).To(BeZero())
		Expect(v.said).To(HavePrefix("The code of "), "the warning")
		Expect(v.count(reports.Passed)).To(Equal(1))
	})

	It("is not blamed for needing the share", func() {
		v := judge(pluginWithTool(`return readFileSync(folder + '\\a', 'utf8')`), "--tags", oneCommand)
		Expect(v.status).To(Equal(2))
		Expect(v.count(reports.CouldNotRun)).To(Equal(1))
		Expect(v.said).To(ContainSubstring("wsl.localhost"))
	})

	DescribeTable("gets no verdict, and the cause, if it",
		func(plugin func() string, cause string) {
			v := judge(plugin(), "--tags", oneCommand)
			Expect(v.status).To(Equal(2))
			Expect(v.said).To(ContainSubstring(cause))
		},
		Entry("does not install", func() string { return fileWith("broken.tgz", "no archive") }, "pnpm failed"),
		Entry("throws as it loads", func() string { return pluginWith(`export function apply() { throw new Error('out of ' + 'order') }`) }, "out of order"),
		Entry("registers nothing", func() string { return pluginWith(`export function apply() {}`) }, "registers no tool"),
	)
})
