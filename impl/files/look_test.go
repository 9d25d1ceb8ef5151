package files_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/impl/site/sitetest"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = Describe("a look", func() {
	type stat = sitetest.Answer[ops.StatReply]
	var (
		current = stat{Reply: ops.StatReply{Type: protocol.File, Size: 4, Version: "v2"}}
		denied  = protocol.Errorf(protocol.FSPermissionDenied, "it is hidden")
		params  = protocol.LookParams{PathParams: at("a"), Text: true}
	)
	textOf := func(version string) read {
		return read{Out: "te", Reply: ops.ReadReply{Version: version, Rest: []byte("xt")}}
	}

	DescribeTable("gives only the parts that hold", func(ctx context.Context, found stat, content read, hasStat bool, text *string) {
		sitetest.Script(agent, ops.Resolve, sitetest.Answer[string]{Reply: "/real"})
		sitetest.Script(agent, ops.Stat, found)
		sitetest.Script(agent, ops.Read, content)
		look, err := service.Look(ctx, params)
		Expect(look, err).To(HaveField("RealPath", "/real"))
		Expect(look.Stat != nil).To(Equal(hasStat))
		Expect(look.Text).To(Equal(text))
	},
		Entry("all of them", current, textOf("v2"), true, new("text")),
		Entry("no text of another version", current, textOf("v1"), true, nil),
		Entry("no text from a read that failed on the way", current, read{Out: "te", Failure: denied}, true, nil),
		Entry("no text of a file that has gone", stat{}, textOf("v1"), true, nil),
		Entry("neither if the stat fails", stat{Failure: denied}, textOf("v2"), false, nil),
	)

	It("fails if the path does not resolve", func(ctx context.Context) {
		sitetest.Script(agent, ops.Resolve, sitetest.Answer[string]{Failure: denied})
		sitetest.Script(agent, ops.Stat, current)
		sitetest.Script(agent, ops.Read, textOf("v2"))
		Expect(codeOf(service.Look(ctx, params))).To(Equal(protocol.FSPermissionDenied))
	})
})
