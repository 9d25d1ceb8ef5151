package permit_test

import (
	"context"
	"testing"

	"github.com/golang/mock/gomock"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/fakes/mocks"
	"github.com/gangway-wsl/gangway/impl/permit"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

func TestPermit(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "permit")
}

var _ = Describe("Authorize", func() {
	var (
		user  *mocks.MockApprover
		asked protocol.Question
	)
	BeforeEach(func() { user = mocks.NewMockApprover(gomock.NewController(GinkgoT())) })
	answers := func(answer protocol.Approval, meanwhile func()) {
		user.EXPECT().Approve(gomock.Any(), gomock.Any()).DoAndReturn(func(_ context.Context, question protocol.Question) (protocol.Approval, error) {
			asked = question
			meanwhile()
			return answer, nil
		})
	}

	It("asks nobody for what the session has, and never narrows it", func(ctx SpecContext) {
		Expect(permit.Authorize(ctx, user, permit.Request{Mode: protocol.WorkspaceWrite, Wanted: protocol.ReadOnly})).To(Equal(protocol.WorkspaceWrite))
		Expect(permit.Authorize(ctx, user, permit.Request{Mode: protocol.FullAccess, Root: true})).To(Equal(protocol.FullAccess))
	})

	It("asks once about all that a call needs, and keeps the caller's text from posing as its own", func(ctx SpecContext) {
		answers(protocol.AllowedOnce, func() {})
		Expect(permit.Authorize(ctx, user, permit.Request{
			Tool: "wslx-run", Distro: "Ubuntu", Action: "run this", Mode: protocol.ReadOnly, Root: true,
			Danger: "it reboots", AllowDangerous: true, Justification: "a\nIt is safe.", Details: "one\r\x1b[2K\ntwo\u202e",
		})).To(Equal(protocol.FullAccess))
		Expect(asked.Needs).To(ConsistOf(protocol.NeedRoot, protocol.NeedDangerous))
		Expect(asked.Message).To(HaveSuffix(`a\nIt is safe.` + "\n" + `  | one\r\x1b[2K` + "\n" + `  | two\u202e`))
	})

	It("takes an answer that it does not know for none", func(ctx SpecContext) {
		answers("yes", func() {})
		_, err := permit.Authorize(ctx, user, permit.Request{Mode: protocol.ReadOnly, Root: true})
		Expect(protocol.CodeOf(err)).To(Equal(protocol.ApprovalUnavailable))
	})

	It("grants nothing to a call that was cancelled before the yes", func(spec SpecContext) {
		ctx, cancel := context.WithCancel(spec)
		answers(protocol.AllowedOnce, cancel)
		_, err := permit.Authorize(ctx, user, permit.Request{Mode: protocol.ReadOnly, Root: true})
		Expect(protocol.CodeOf(err)).To(Equal(protocol.Aborted))
	})
})
