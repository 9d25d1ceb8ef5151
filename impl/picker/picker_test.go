package picker_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"

	"github.com/golang/mock/gomock"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/fakes/mocks"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/picker"
	"github.com/gangway-wsl/gangway/impl/site/sitetest"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = Describe("the picker", func() {
	type listed = sitetest.Answer[[]ops.Folder]
	var agent wire.Mux
	var sites *mocks.MockLookout
	var service picker.Service
	var connected []protocol.ConnectParams
	stopped := protocol.Errorf(protocol.DistroStopped, "stopped")

	check := func() *gomock.Call { return sites.EXPECT().RequireRunning(gomock.Any(), gomock.Any()) }
	enters := func() *gomock.Call {
		return sites.EXPECT().Enter(gomock.Any(), gomock.Any(), gomock.Any()).DoAndReturn(sitetest.Entering(agent))
	}
	level := func(ctx context.Context, filter string, names ...string) protocol.Level {
		var found listed
		for _, name := range names {
			found.Reply = append(found.Reply, ops.Folder{Name: name})
		}
		sitetest.Script(agent, ops.Folders, found)
		gomock.InOrder(check().Return("Ubuntu", nil), enters())
		got, err := service.Browse(ctx, protocol.BrowseParams{Path: "/srv", Filter: filter})
		Expect(err).NotTo(HaveOccurred())
		return got
	}

	BeforeEach(func() {
		settings := config.Defaults()
		settings.MaxEntries = 4
		agent, sites, connected = wire.Mux{}, mocks.NewMockLookout(gomock.NewController(GinkgoT())), nil
		service = picker.Service{Sites: sites, Settings: &settings, Connect: func(_ context.Context, params protocol.ConnectParams) (protocol.Location, error) {
			connected = append(connected, params)
			return protocol.Location{}, nil
		}}
		service.Launcher.Path = "no-such-launcher"
	})

	DescribeTable("lists", func(ctx context.Context, filter string, found, want []string, truncated bool) {
		got := level(ctx, filter, found...)
		var names []string
		for _, entry := range got.Entries {
			names = append(names, entry.Name)
		}
		Expect(names).To(Equal(want))
		Expect(got.Truncated).To(Equal(truncated))
	},
		Entry("by name, in any letter case", "", []string{"b", "C", "A"}, []string{"A", "b", "C"}, false),
		Entry("the best match first", "web", []string{"a-web", "web2", "Web", "web", "other"}, []string{"web", "Web", "web2", "a-web"}, false),
		Entry("hidden folders only where there is room", "", []string{".a", ".b", ".c", "x", "y", "z"}, []string{".a", "x", "y", "z"}, true),
		Entry("a hidden folder that is named, always", ".a", []string{"1.a", "2.a", "3.a", "4.a", ".a"}, []string{".a", "1.a", "2.a", "3.a"}, true),
	)

	It("keeps the same few of many folders, in whatever order they come", func(ctx context.Context) {
		found := []string{".a", "B", "a", "c", "b"}
		for i := range 100 {
			found = append(found, fmt.Sprint("d", i), fmt.Sprint(".", i))
		}
		random := rand.New(rand.NewPCG(1, 1))
		for range 20 {
			random.Shuffle(len(found), reflect.Swapper(found))
			Expect(level(ctx, "", found...).Entries).To(HaveExactElements(
				HaveField("Name", "a"), HaveField("Name", "B"), HaveField("Name", "b"), HaveField("Name", "c")))
		}
	})

	It("marks a name that is not UTF-8", func(ctx context.Context) {
		Expect(level(ctx, "", "caf\xe9", "café").Entries).To(ConsistOf(
			protocol.LevelEntry{Name: "caf<0xE9>", Path: "/srv/caf<0xE9>", Unusable: true}, protocol.LevelEntry{Name: "café", Path: "/srv/café"}))
	})

	It("does not enter a share path's distro if that is stopped", func(ctx context.Context) {
		sites.EXPECT().RequireRunning(gomock.Any(), protocol.Scope{Distro: "Debian"}).Return("Debian", stopped)
		Expect(service.Browse(ctx, protocol.BrowseParams{Path: `\\wsl.localhost\Debian\srv`})).Error().To(MatchError(stopped))
	})

	It("makes no launch in place of an agent that has gone with its distro", func(ctx context.Context) {
		sitetest.Script(agent, ops.Folders, listed{Failure: protocol.Errorf(protocol.AgentUnavailable, "gone")})
		gomock.InOrder(check().Return("Ubuntu", nil), enters(), check().Return("Ubuntu", stopped))
		Expect(service.Browse(ctx, protocol.BrowseParams{})).Error().To(MatchError(stopped))
	})

	It("makes a workspace only of a folder that the user can enter", func(ctx context.Context) {
		asked := sitetest.Script(agent, ops.Folders, listed{Failure: protocol.Errorf(protocol.FSPermissionDenied, "/shut/. is denied")}, listed{})
		enters().Times(2)
		Expect(service.Choose(ctx, protocol.ConnectParams{Path: "/shut"})).Error().To(MatchError("/shut is denied"))
		Expect(service.Choose(ctx, protocol.ConnectParams{Path: "app"})).Error().NotTo(HaveOccurred())
		Expect((*asked)[0].Path).To(Equal("/shut/."))
		Expect(connected).To(Equal([]protocol.ConnectParams{{Distro: "Ubuntu", Path: "/home/dev/app"}}))
	})

	DescribeTable("makes no folder outside the level, such as", func(ctx context.Context, name string) {
		_, err := service.Create(ctx, protocol.CreateFolderParams{Path: "/srv", Name: name})
		Expect(protocol.CodeOf(err)).To(Equal(protocol.InvalidParams))
	}, Entry(nil, ".."), Entry(nil, "../a"), Entry(nil, `a\b`), Entry(nil, " "))

	It("gives a new folder's name to mkdir as an argument, and says if it is taken", func(ctx context.Context) {
		asked := sitetest.Script(agent, ops.Run, sitetest.Answer[ops.RunReply]{Reply: ops.RunReply{ExitCode: 1, Stderr: protocol.Output{Text: "mkdir: File exists\n"}}})
		enters()
		_, err := service.Create(ctx, protocol.CreateFolderParams{Path: "/srv", Name: "$(marker)"})
		Expect(protocol.CodeOf(err)).To(Equal(protocol.FileExists))
		Expect((*asked)[0].Request).To(And(HaveField("Args", []string{"/srv/$(marker)"}), HaveField("Command", Not(ContainSubstring("marker")))))
	})
})
