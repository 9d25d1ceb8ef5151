package distro_test

import (
	"context"
	"time"

	"github.com/golang/mock/gomock"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/fakes/mocks"
	"github.com/gangway-wsl/gangway/impl/distro"
	"github.com/gangway-wsl/gangway/impl/launcher"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const header = "  NAME              STATE           VERSION\n"

var _ = Describe("the catalog", func() {
	var wsl *mocks.MockLauncher
	var catalog *distro.Catalog
	listing := func() *gomock.Call { return wsl.EXPECT().Run(gomock.Any(), "--list", "--verbose") }
	status := func() *gomock.Call { return wsl.EXPECT().Run(gomock.Any(), "--status") }

	BeforeEach(func() {
		wsl = mocks.NewMockLauncher(gomock.NewController(GinkgoT()))
		catalog = distro.NewCatalog(wsl, time.Hour)
	})

	It("gives up on Windows' stub without waiting for its prompt", func(ctx context.Context) {
		listing().DoAndReturn(func(ctx context.Context, _ ...string) (string, error) { <-ctx.Done(); return "", ctx.Err() })
		status().Return("", &launcher.ExitError{Status: 50, Text: "not installed"})
		_, err := catalog.List(ctx)
		Expect(protocol.CodeOf(err)).To(Equal(protocol.WSLUnavailable))
		Expect(err).To(MatchError(ContainSubstring("not installed")))
	})

	Context("with a working WSL", func() {
		BeforeEach(func() { status().AnyTimes() })

		It("launches once, until a distro that it has as stopped is known to run", func(ctx context.Context) {
			gomock.InOrder(
				listing().Return(header+"* Ubuntu    Running    2\n  Debian    Stopped    2\n", nil),
				listing().Return(header+"* Ubuntu    Running    2\n  Debian    Running    2\n", nil))
			Expect(catalog.Find(ctx, "debian")).To(HaveField("State", protocol.Stopped))
			catalog.NoteRunning("Ubuntu")
			Expect(catalog.Find(ctx, "debian")).To(HaveField("State", protocol.Stopped))
			catalog.NoteRunning("Debian")
			Expect(catalog.Find(ctx, "debian")).To(HaveField("State", protocol.Running))
		})

		It("does not keep a listing that was under way when it was told to forget", func(ctx context.Context) {
			gomock.InOrder(
				listing().DoAndReturn(func(context.Context, ...string) (string, error) {
					catalog.Forget()
					return header + "* Old    Running    2\n", nil
				}),
				listing().Return(header+"* New    Running    2\n", nil))
			Expect(catalog.Default(ctx)).To(HaveField("Name", "Old"))
			Expect(catalog.Default(ctx)).To(HaveField("Name", "New"))
		})

		It("tells no distros from a broken service", func(ctx context.Context) {
			listing().Return("", &launcher.ExitError{Status: -1}).Times(2)
			quiet := func() *gomock.Call { return wsl.EXPECT().Run(gomock.Any(), "--list", "--quiet", "--all") }
			gomock.InOrder(quiet().Return("", &launcher.ExitError{Status: -1}), quiet().Return("", nil))
			_, err := catalog.List(ctx)
			Expect(protocol.CodeOf(err)).To(Equal(protocol.WSLUnavailable))
			Expect(catalog.List(ctx)).To(BeEmpty())
		})

		It("does not guess among several when the default is a tool's", func(ctx context.Context) {
			listing().Return(header+"* docker-desktop  Stopped  2\n  A  Stopped  2\n  B  Stopped  2\n", nil)
			Expect(catalog.Default(ctx)).Error().To(MatchError(ContainSubstring("docker-desktop, A, B")))
		})
	})
})
