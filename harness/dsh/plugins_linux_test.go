//go:build dsh

package dsh_test

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/reports"
)

var _ = Describe("a plugin that knows nothing of the harness", func() {
	DescribeTable("fails the scenarios of its real faults, and no others",
		func(selection []string, passes, faults int) {
			v := judge(perCall, reloading(append(selection, "--known-failing", perCall+"-faults.txt")...)...)
			Expect(v.status).To(BeZero())
			Expect(v.count(reports.Passed)).To(BeNumerically(">=", passes))
			Expect(v.count(reports.ExpectedFailure)).To(BeNumerically(">=", faults))
		},
		Entry("in a sample", []string{"--tags", "@documented", "--id", "FS-05,FS-10,RUN-01,RUN-02,RUN-05/70d75b,RUN-08"}, 10, 5),
		// Several of the faults show only when a wait runs out.
		Entry("in all that tools reach", full, []string{"--tags", "not @launcher", "--jobs", "4", "--timeout", "90s"}, 90, 80),
	)

	It("is judged through DSH's tools if it replaces the services for all, and only on Windows", full, func() {
		before, err := os.ReadFile(filepath.Join(global, "cordis.patch.yml"))
		Expect(err).NotTo(HaveOccurred())
		v := judge(global, "--tags", "@smoke", "--id", "RUN-01,FS-07")
		Expect(v.status).To(BeZero())
		Expect(v.count(reports.Passed)).To(Equal(2))
		Expect(os.ReadFile(filepath.Join(global, "cordis.patch.yml"))).To(Equal(before), "the author's own patch")
	})

	It("needs no manifest for a tool under its own name", func() {
		v := judge(pluginWithTool(`const ran = spawnSync('wsl.exe', ['--cd', folder, '-e', 'bash', '-lc', cmd], { encoding: 'utf8' })
			return { exitCode: ran.status, stdout: ran.stdout, stderr: ran.stderr }`), "--tags", oneCommand)
		Expect(v.status).To(BeZero())
		Expect(v.count(reports.Passed)).To(Equal(1))
	})

	// Each later load of the plugin would wait for such a request.
	It("leaves no request under way once a callback of the share's has been called", func() {
		v := judge(pluginWithTool(`const { stat } = await import('node:fs')
			await new Promise((done) => stat(folder, done))
			while (process.getActiveResourcesInfo().includes('FSReqCallback')) await new Promise((done) => setTimeout(done, 5))
			const ran = spawnSync('wsl.exe', ['--cd', folder, '-e', 'bash', '-lc', cmd], { encoding: 'utf8' })
			return { exitCode: ran.status, stdout: ran.stdout, stderr: ran.stderr }`), reloading("--tags", oneCommand)...)
		Expect(v.count(reports.Passed)).To(Equal(1))
	})

	It("is told the distro and the folder, if its own tools take no notice of the session", full, func() {
		v := judge(ownTools, reloading("--tags", "@documented and not @launcher", "--known-failing", ownTools+"-faults.txt")...)
		Expect(v.count(reports.Failed) + v.count(reports.UnexpectedPass) + v.count(reports.HarnessError)).To(BeZero())
		Expect(v.count(reports.Passed)).To(BeNumerically(">=", 10))
		Expect(v.with(reports.CouldNotRun)).To(HaveEach(HaveField("Failure.Message", MatchRegexp("a (reader|code|way) "))))
	})

	DescribeTable("is not blamed for needing",
		func(body, cause string) {
			v := judge(pluginWithTool(body), "--tags", oneCommand)
			Expect(v.status).To(Equal(2))
			Expect(v.said).To(MatchRegexp("a part of Windows.*" + cause))
		},
		Entry("PowerShell", full, `throw spawnSync('powershell.exe', ['wsl', cmd]).error`, "powershell.exe"),
	)

	DescribeTable("gets no verdict, and the cause, if it",
		func(plugin func() string, cause string) {
			v := judge(plugin(), "--tags", oneCommand)
			Expect(v.status).To(Equal(2))
			Expect(v.said).To(ContainSubstring(cause))
			Expect(v.count(reports.Failed)).To(BeZero())
		},
		Entry("does not install", func() string { return fileWith("broken.tgz", "no archive") }, "pnpm failed"),
		Entry("throws as it loads", func() string { return pluginWith(`export function apply() { throw new Error('out of ' + 'order') }`) }, "out of order"),
		Entry("registers nothing", full, func() string { return pluginWith(`export function apply() {}`) }, "none of its tools works"),
		Entry("needs PowerShell to load", full, func() string {
			return pluginWith(`import { execSync } from 'node:child_process'; export function apply() { execSync('powershell.exe wsl -l') }`)
		}, "lacks a part of Windows"),
	)
})
