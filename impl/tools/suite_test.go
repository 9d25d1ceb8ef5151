package tools_test

import (
	"cmp"
	"context"
	"path"
	"sync"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/golang/mock/gomock"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/fakes/mocks"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/permit"
	"github.com/gangway-wsl/gangway/impl/site"
	"github.com/gangway-wsl/gangway/impl/tools"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

func TestTools(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "tools")
}

// desk is a box of tools whose sites are mocked, and whose agent has only the operations that a spec serves.
type desk struct {
	box      *tools.Box
	sites    *mocks.MockSites
	agent    wire.Mux
	approver permit.Approver
	scope    protocol.Scope
	logged   []protocol.Event

	mu   sync.Mutex
	sent []wire.Call
}

// clerk takes grants as they are written, and keeps the log in the desk.
type clerk struct {
	site.Clerk
	desk *desk
}

func (clerk) Spell(_ site.Site, written []protocol.Grant) ([]protocol.Grant, error) {
	return written, nil
}

func (c clerk) Note(event protocol.Event) { c.desk.logged = append(c.desk.logged, event) }

func newDesk(controller *gomock.Controller) *desk {
	d := &desk{sites: mocks.NewMockSites(controller), agent: wire.Mux{}, scope: protocol.Scope{Workspace: "/app"}}
	settings := config.Defaults()
	d.box = tools.New(d.sites, &settings)
	every := gomock.Any()
	d.sites.EXPECT().Enter(every, every, every).AnyTimes().DoAndReturn(d.enter)
	d.sites.EXPECT().Locate(every, every, "", every).AnyTimes().DoAndReturn(func(ctx context.Context, scope protocol.Scope, _, file string) (site.Site, error) {
		return d.enter(ctx, scope, file)
	})
	return d
}

func (d *desk) enter(_ context.Context, scope protocol.Scope, file string) (site.Site, error) {
	if !path.IsAbs(file) {
		file = path.Join(scope.Workspace, file)
	}
	return site.Site{
		Identity: protocol.Identity{Distro: "Ubuntu", User: "dev", Home: "/home/dev", MountRoot: "/mnt"},
		Address:  wire.Address{Mode: cmp.Or(scope.Mode, protocol.WorkspaceWrite), Workspace: scope.Workspace, Path: file},
		Clerk:    clerk{desk: d},
		Agent: func(ctx context.Context, call wire.Call) ([]byte, error) {
			d.mu.Lock()
			d.sent = append(d.sent, call)
			d.mu.Unlock()
			return d.agent.Handle(ctx, call)
		},
	}, nil
}

func (d *desk) use(ctx context.Context, tool, arguments string) (string, error) {
	result, err := d.box.Call(ctx, protocol.ToolCall{Scope: d.scope, Name: "wslx-" + tool}, jsontext.Value(arguments), d.approver)
	return result.Text, err
}

// answer has the agent give one reply to an operation, and collects the requests.
func answer[Q, R any](d *desk, op wire.Op[Q, R], reply R, err error) *[]Q {
	var requests []Q
	op.Serve(d.agent, func(_ context.Context, _ wire.Call, request Q) (R, error) {
		requests = append(requests, request)
		return reply, err
	})
	return &requests
}

func failWith(code protocol.Code, words string) OmegaMatcher {
	return And(WithTransform(protocol.CodeOf, Equal(code)), MatchError(ContainSubstring(words)))
}

var d *desk

var _ = BeforeEach(func() {
	d = newDesk(gomock.NewController(GinkgoT()))
	DeferCleanup(d.box.Close)
})
