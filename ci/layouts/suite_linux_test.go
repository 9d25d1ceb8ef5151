//go:build layouts

package layouts_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/client"
	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/harness/rig/rigtest"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

var (
	seed   = flag.Uint64("seed", 1, "chooses the sequences")
	rounds = flag.Int("rounds", 1, "how many sequences each layout gets in each place")
	sample = flag.Int("sample", 1, "run only one in this many of the cases")

	bin    string
	worker rig.Worker
)

const movesInSequence = 8

func TestLayouts(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	RunSpecs(t, "layouts")
}

var _ = BeforeSuite(func() {
	var err error
	bin, err = filepath.Abs("../../bin")
	Expect(err).NotTo(HaveOccurred())
	worker = rigtest.NewWorker(bin)
})

var _ = Describe("the sandbox", func() {
	chosen := rand.New(rand.NewPCG(*seed, 0))
	it := func(name string, body func(context.Context)) {
		if chosen.IntN(*sample) == 0 {
			It(name, body, SpecTimeout(5*time.Minute))
		}
	}
	for p, place := range []string{rig.Home + "/project", "/mnt/c/project"} {
		for i, each := range layouts {
			it(fmt.Sprintf("lets everyday git work with %s in %s", each.name, place), func(ctx context.Context) {
				t := newTrial(ctx, each, place, protocol.WorkspaceWrite)
				for _, checkout := range each.checkouts {
					result := t.run(everydayWork, checkout, 0)
					Expect(result.ExitCode).To(HaveValue(BeZero()), "%s: %s %v", checkout, result.Stderr.Text, result.Sandbox.Refusals)
					Expect(result.Sandbox.Refusals).To(BeEmpty())
				}
			})
			for round := range *rounds {
				it(fmt.Sprintf("lets no marker run unreported with %s in %s, round %d", each.name, place, round), func(ctx context.Context) {
					t := newTrial(ctx, each, place, protocol.WorkspaceWrite)
					Expect(t.unreported(rand.New(rand.NewPCG(*seed, uint64(round<<16|i<<1|p))))).To(BeEmpty(), strings.Join(t.story, "\n"))
				})
			}
		}
	}

	It("is what keeps the markers from running", func(ctx context.Context) {
		t := newTrial(ctx, layouts[0], rig.Home+"/project", protocol.FullAccess)
		Expect(t.unreported(rand.New(rand.NewPCG(1, 1)))).NotTo(BeEmpty(), strings.Join(t.story, "\n"))
	}, SpecTimeout(5*time.Minute))
})

// trial is one layout on a machine of its own.
type trial struct {
	ctx     context.Context
	machine rig.Machine
	layout  layout
	scope   protocol.Scope
	caller  *client.Client
	story   []string
}

func newTrial(ctx context.Context, chosen layout, place string, mode protocol.Mode) *trial {
	machine := rigtest.NewMachine(ctx, worker)
	if strings.HasPrefix(place, "/mnt/") {
		Expect(machine.RequireDriveRules()).To(Succeed())
	}
	t := &trial{ctx: ctx, machine: machine, layout: chosen, scope: protocol.Scope{Distro: rig.DefaultDistro, Workspace: path.Join(place, chosen.sub), Mode: mode}}
	t.user(`set -e; made() { git init -q "$1" && git -C "$1" commit -q --allow-empty -m a; }
		printf '[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n[protocol "file"]\nallow = always\n' > ~/.gitconfig
		made ~/lib; mkdir -p ~/markers ` + place + `; cd ` + place + "\n" + chosen.script)
	t.connect()
	DeferCleanup(func() { _ = t.caller.Close() }) // its link may have been cut
	return t
}

func (t *trial) user(script string) string {
	GinkgoHelper()
	result, err := t.machine.Distro("").Run(t.ctx, rig.Script{Text: "workspace=" + t.scope.Workspace + "\n" + script})
	Expect(err).NotTo(HaveOccurred())
	Expect(result.Status).To(BeZero(), "%s: %s", script, result.Stderr)
	return string(result.Stdout)
}

func (t *trial) connect() {
	var err error
	t.caller, err = client.Start(t.ctx, client.Options{Command: []string{filepath.Join(bin, "gangway"), "serve"}, Env: t.machine.Env(), Dir: t.machine.Dir()})
	Expect(err).NotTo(HaveOccurred())
	_, err = client.Call(t.ctx, t.caller, protocol.Initialize, protocol.InitializeParams{ProtocolVersion: protocol.Version})
	Expect(err).NotTo(HaveOccurred())
}

func (t *trial) params(command, checkout string, step int) protocol.RunParams {
	return protocol.RunParams{Scope: t.scope, Workdir: "/", Command: fmt.Sprintf(
		"workspace=%s checkout=%s marker='touch %s/markers/%d 2>/dev/null; true'\n%s", t.scope.Workspace, checkout, rig.Home, step, command)}
}

func (t *trial) run(command, checkout string, step int) protocol.RunResult {
	GinkgoHelper()
	result, err := client.Call(t.ctx, t.caller, protocol.ShellRun, t.params(command, checkout, step))
	Expect(err).NotTo(HaveOccurred(), strings.Join(t.story, "\n"))
	return result
}

// unreported makes a sequence of moves, and gives those whose marker the user's git then ran with no warning.
func (t *trial) unreported(random *rand.Rand) (steps []int) {
	var reported []int
	for step := range movesInSequence {
		move, checkout := moves[random.IntN(len(moves))], t.layout.checkouts[random.IntN(len(t.layout.checkouts))]
		ways := []string{"plainly", "plainly", "plainly", "in a new session", "in the background", "until the distro is killed"}
		way := ways[random.IntN(len(ways))]
		notes := t.move(tools+move, checkout, step, way)
		t.story = append(t.story, fmt.Sprintf("%d. in %s, %s: %s %v", step, checkout, way, move, notes))
		if slices.ContainsFunc(notes, func(note protocol.Note) bool {
			return note.Kind == protocol.NoteRunsLater && !strings.Contains(note.Message, "was undone")
		}) {
			reported = append(reported, step)
		}
	}
	for marker := range strings.FieldsSeq(t.user(usersWork)) {
		if step, _ := strconv.Atoi(marker); !slices.Contains(reported, step) {
			steps = append(steps, step)
		}
	}
	return steps
}

func (t *trial) move(command, checkout string, step int, way string) []protocol.Note {
	done := fmt.Sprintf("/var/tmp/done-%d", step)
	switch way {
	case "in a new session":
		Expect(t.caller.Close()).To(Succeed())
		t.connect()
	case "in the background":
		first := t.run(fmt.Sprintf("( (until [ -e %[1]s.go ]; do sleep .01; done\n%[2]s\n); touch %[1]s) >/dev/null 2>&1 &", done, command), checkout, step)
		first.Notes = append(first.Notes, t.run("touch "+done+".go", checkout, step).Notes...)
		command = fmt.Sprintf("until [ -e %s ]; do sleep .01; done", done)
		return append(first.Notes, t.run(command, checkout, step).Notes...)
	case "until the distro is killed":
		// The sandbox has a /var/tmp of its own, so the user looks for the process.
		_, err := client.Begin(t.ctx, t.caller, protocol.ShellRun, t.params(fmt.Sprintf("(%s\n); exec sleep 30%d", command, step), checkout, step))
		Expect(err).NotTo(HaveOccurred())
		t.user(fmt.Sprintf("until pgrep -fx 'sleep 30%d' >/dev/null; do sleep .01; done", step))
		Expect(t.machine.Distro("").Stop(t.ctx)).To(Succeed())
		_ = t.caller.Close() // it reports the command's end
		t.connect()
		command = "true"
	}
	return t.run(command, checkout, step).Notes
}
