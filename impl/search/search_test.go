package search_test

import (
	"context"
	"os"

	"github.com/golang/mock/gomock"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/fakes/mocks"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/search"
	"github.com/gangway-wsl/gangway/impl/site/sitetest"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = Describe("a search", func() {
	type ran = sitetest.Answer[ops.RunReply]
	var agent wire.Mux
	var service search.Service

	exits := func(status int, stderr string) ran { return ran{Err: stderr, Reply: ops.RunReply{ExitCode: status}} }
	grep := func(pattern string) protocol.GrepParams { return protocol.GrepParams{Pattern: pattern, Path: "/app"} }
	line := func(path string, number int, text string) search.Line {
		return search.Line{Match: protocol.Match{Path: path, Line: number, Text: text}}
	}

	BeforeEach(func() {
		sites, settings := mocks.NewMockLookout(gomock.NewController(GinkgoT())), config.Defaults()
		agent, service = wire.Mux{}, search.Service{Sites: sites, Settings: &settings}
		sites.EXPECT().Enter(gomock.Any(), gomock.Any(), gomock.Any()).DoAndReturn(sitetest.Entering(agent)).AnyTimes()
		ops.Stat.Serve(agent, func(context.Context, wire.Call, ops.StatRequest) (ops.StatReply, error) {
			return ops.StatReply{Type: protocol.Directory}, nil
		})
		sitetest.Script(agent, ops.InstallPlan, sitetest.Answer[ops.Installation]{Reply: ops.Installation{Line: "the install line"}})
	})

	It("reads rg's lines wherever the stream is cut, whatever the files are named", func(ctx context.Context) {
		sitetest.Script(agent, ops.Inspect, ran{Out: "./a:1:b\x002:x:y\r\n./two\nlines\x0010:z\n"})
		Expect(service.Grep(ctx, grep("."))).To(HaveField("Matches", []protocol.Match{
			{Path: "/app/a:1:b", Line: 2, Text: "x:y"}, {Path: "/app/two\nlines", Line: 10, Text: "z"},
		}))
	})

	It("never lets a pattern be a flag", func(ctx context.Context) {
		asked := sitetest.Script(agent, ops.Inspect, exits(1, ""))
		Expect(service.Grep(ctx, grep("--pre=marker"))).To(HaveField("Matches", BeEmpty()))
		Expect((*asked)[0].Request.Args).To(And(ContainElements("--regexp=--pre=marker", "--no-config"), Not(ContainElement("--pre=marker"))))
	})

	DescribeTable("is truncated only if more was found", func(ctx context.Context, limit int, truncated bool) {
		sitetest.Script(agent, ops.Inspect, ran{Out: "./a\x001:x\n./a\x002:x\n"})
		params := grep("x")
		params.Limit = limit
		Expect(service.Grep(ctx, params)).To(And(HaveField("Matches", HaveLen(limit)), HaveField("Truncated", truncated)))
	}, Entry("past the limit", 1, true), Entry("at the limit", 2, false))

	DescribeTable("tells apart how rg ended", func(ctx context.Context, answer ran, want protocol.Code) {
		sitetest.Script(agent, ops.Inspect, answer)
		_, err := service.Grep(ctx, grep("x"))
		Expect(protocol.CodeOf(err)).To(Equal(want))
	},
		Entry("a file that it could not read", exits(2, ""), protocol.Code("")),
		Entry("a bad pattern", exits(2, "regex parse error"), protocol.SearchInvalidPattern),
		Entry("a kill, which is not the same as no match", exits(137, ""), protocol.SearchFailed),
		Entry("a deadline", ran{Failure: context.DeadlineExceeded}, protocol.SearchAborted),
	)

	It("takes rg's advice about look-around", func(ctx context.Context) {
		asked := sitetest.Script(agent, ops.Inspect, exits(2, "regex parse error; try --pcre2"), ran{Out: "./a\x001:ab\n"})
		Expect(service.Search(ctx, search.Query{GrepParams: grep("a(?=b)")})).To(HaveField("Lines", HaveLen(1)))
		Expect((*asked)[1].Request.Args).To(ContainElement("--pcre2"))
	})

	It("looks for Chinese in the legacy encoding too, and gives each line once, in order", func(ctx context.Context) {
		service.Settings.LegacyEncoding = "gbk"
		asked := sitetest.Script(agent, ops.Inspect, ran{Out: "./utf8\x001:你好\n./bom\x001:你好\n"}, ran{Out: "./gbk\x003:你好\n./bom\x001:你好\n"})
		Expect(service.Search(ctx, search.Query{GrepParams: grep("你好")})).To(HaveField("Lines", []search.Line{
			line("/app/bom", 1, "你好"), line("/app/gbk", 3, "你好"), line("/app/utf8", 1, "你好"),
		}))
		Expect((*asked)[1].Request.Args).To(ContainElement("--encoding=gbk"))
	})

	It("keeps a match in the legacy encoding that the first search gave as context", func(ctx context.Context) {
		service.Settings.LegacyEncoding = "gbk"
		sitetest.Script(agent, ops.Inspect, ran{Out: "./a\x001:TODO\n./a\x002-\xc4\xe3\n"}, ran{Out: "./a\x001:TODO\n./a\x002:你\n"})
		Expect(service.Search(ctx, search.Query{GrepParams: grep("TODO|你"), Context: 1})).To(HaveField("Lines", []search.Line{
			line("/app/a", 1, "TODO"), line("/app/a", 2, "你"),
		}))
	})

	Context("without rg", func() {
		It("falls back on grep, with rg's meaning of a glob", func(ctx context.Context) {
			sitetest.Script(agent, ops.Inspect, exits(127, ""), ran{Out: "/app/./src/a.go\x001:x\n/app/./a.md\x001:x\n"})
			query := search.Query{GrepParams: grep("x")}
			query.Include = "*.{go,rs}"
			Expect(service.Search(ctx, query)).To(And(HaveField("ByGrep", true), HaveField("Lines", []search.Line{line("/app/src/a.go", 1, "x")})))
		})

		It("says how to install it where grep would answer another question", func(ctx context.Context) {
			sitetest.Script(agent, ops.Inspect, exits(127, ""))
			Expect(service.Search(ctx, search.Query{GrepParams: grep("a.b"), Multiline: true})).Error().To(MatchError(ContainSubstring("the install line")))
		})
	})

	Context("on a drive, where the host has an rg that nothing confines", func() {
		onDrive := protocol.Scope{Workspace: "/mnt/c"}

		BeforeEach(func() {
			// This test's own program stands in for it, and would refuse rg's flags.
			self, err := os.Executable()
			Expect(err).NotTo(HaveOccurred())
			service.Settings.HostRg, service.Settings.Drives = self, map[string]string{"C": GinkgoT().TempDir()}
		})

		It("uses that one", func(ctx context.Context) {
			Expect(service.Rg(ctx, protocol.RgParams{Scope: onDrive, Args: []string{"--files"}})).To(HaveField("Stderr", ContainSubstring("-files")))
		})

		It("runs in the sandbox, as a command, if it would start a program", func(ctx context.Context) {
			sitetest.Script(agent, ops.Run, ran{Out: "confined"})
			Expect(service.Rg(ctx, protocol.RgParams{Scope: onDrive, Args: []string{"--pre=marker"}})).To(HaveField("Stdout", "confined"))
		})

		It("runs in the sandbox if that hides the drives", func(ctx context.Context) {
			service.Settings.MaskWindowsDrive = true
			sitetest.Script(agent, ops.Inspect, ran{Out: "confined"})
			Expect(service.Rg(ctx, protocol.RgParams{Scope: onDrive, Args: []string{"--files"}})).To(HaveField("Stdout", "confined"))
		})
	})
})
