//go:build dsh

// These specs boot real DSH, and need the programs and the tarball in bin/: `make test-dsh` runs them.
package dsh_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/dsh"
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

func (v verdict) count(outcome reports.Outcome) (n int) {
	for _, scenario := range v.report.Scenarios {
		if scenario.Outcome == outcome {
			n++
		}
	}
	return n
}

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

var _ = It("shows LIM-26 in a plugin that leaves DSH's file service alone", func() {
	const manifest = `{"platform": "linux", "config": {"gangway": {"tools": false}}, "settings": ["*"], "profiles": ["plugin"], "limitations": ["LIM-26"]}`
	v := judge(tarball, "--dsh-manifest", fileWith("m.json", manifest), "--id", "LIM-26")
	Expect(v.status).To(BeZero())
	Expect(v.count(reports.Passed)).To(Equal(1))
})

var _ = Describe("Gangway's plugin", func() {
	var profile *dsh.Profile

	BeforeEach(func(ctx context.Context) {
		var err error
		profile, err = dsh.NewProfile(ctx, dsh.Options{Plugin: tarball, Log: GinkgoWriter})
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(profile.Close)
	})

	start := func(ctx context.Context) *dsh.Host {
		GinkgoHelper()
		host, err := profile.Start(ctx, dsh.Machine{Env: []string{"PATH=/usr/bin:/bin"}, Dir: GinkgoT().TempDir()})
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(host.Close)
		return host
	}
	get := func(address string) string {
		GinkgoHelper()
		response, err := http.Get(address)
		Expect(err).NotTo(HaveOccurred())
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		Expect(err).NotTo(HaveOccurred())
		return string(body)
	}
	inWSL := dsh.Session{Folder: `\\wsl.localhost\Ubuntu\home\dev`}

	It("leaves DSH running and says what to do when its program is missing", func(ctx context.Context) {
		Expect(os.RemoveAll(filepath.Join(profile.Web(), "node_modules", profile.Name, "bin"))).To(Succeed())
		host := start(ctx)
		var outcome dsh.ToolOutcome
		Expect(host.Ask(ctx, "call", dsh.ToolCall{Session: inWSL, Name: "read", Arguments: map[string]any{"file_path": "a"}}, &outcome)).Error().NotTo(HaveOccurred())
		Expect(outcome.Text).To(ContainSubstring("install the plugin again"))
		Expect(get(host.URL + "gangway/")).To(ContainSubstring("install the plugin again"))
	})

	It("leaves DSH running when a browser goes before its answer comes", func(ctx context.Context) {
		host := start(ctx)
		address := strings.Trim(strings.TrimPrefix(host.URL, "http:"), "/")
		for range 20 {
			browser, err := net.Dial("tcp", address)
			Expect(err).NotTo(HaveOccurred())
			fmt.Fprintf(browser, "GET /gangway/ HTTP/1.1\r\nHost: %s\r\n\r\n", address)
			Expect(browser.Close()).To(Succeed())
			Expect(get(host.URL + "gangway/")).To(ContainSubstring("WSL"))
		}
	})

	It("leaves nothing in DSH once it is removed", func(ctx context.Context) {
		added := func(host *dsh.Host) (tools []string) {
			Expect(host.Ask(ctx, "added", map[string]any{"session": inWSL}, &tools)).Error().NotTo(HaveOccurred())
			return tools
		}
		before := start(ctx)
		Expect(added(before)).To(ContainElements("bash", "wslx-run"))
		Expect(get(before.URL)).To(ContainSubstring("gangway"))
		before.Close()

		Expect(profile.Manage(ctx, "remove", profile.Name)).To(Succeed())
		after := start(ctx)
		Expect(added(after)).To(BeEmpty())
		Expect(get(after.URL)).NotTo(ContainSubstring("gangway"))
		Expect(get(after.URL + "gangway/")).To(Equal(get(after.URL)))
		Expect(os.ReadFile(filepath.Join(profile.Web(), "package.json"))).NotTo(ContainSubstring("gangway"))
		Expect(filepath.WalkDir(profile.Web(), func(file string, _ fs.DirEntry, err error) error {
			Expect(strings.TrimPrefix(file, profile.Web())).NotTo(ContainSubstring("gangway"))
			return err
		})).To(Succeed())
	})
})
