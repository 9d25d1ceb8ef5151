package dsh

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gangway-wsl/gangway/fakes/wsl/share"
	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/harness/steps"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// visit is the plugin's stay on one machine, and what kept it from being judged there.
type visit struct {
	rig rig.Machine
	dir string
	// starting counts the instances of DSH that have not come up.
	starting atomic.Int32

	end            context.CancelCauseFunc
	harmless       []string
	longestSilence time.Duration
	onlyWaits      func()

	mu      sync.Mutex
	calls   int
	silence *time.Timer
	lull    *time.Timer
	// lacks spoil any outcome. A doubt only means that a failure may not be the plugin's.
	lacks []string
	doubt string
}

func newVisit(machine rig.Machine) *visit {
	dir, _ := filepath.EvalSymlinks(machine.Dir()) // as a relay that starts there sees it
	return &visit{rig: machine, dir: dir, end: func(error) {}, onlyWaits: func() {}}
}

const (
	// leastPatience is above the grace that plugins give a process before they kill it.
	leastPatience = 7 * time.Second
	// lullTime, with no call that begins or ends, shows a scenario to be waiting. It is about what a DSH for another costs.
	lullTime = time.Second
)

// patience is how long a condition is waited for, or 0 to leave that to the run.
func (p *Plugin) patience() time.Duration {
	if !p.profile.options.Paced {
		return 0
	}
	return max(leastPatience, 2*p.bootTime).Round(time.Second)
}

// Tune fits the steps to what the plugin's tools show, and to this machine's speed.
func (p *Plugin) Tune(env *steps.Env) {
	env.Inexact = p.tools.byRole[bash].inexact
	env.Patience = min(env.Patience, cmp.Or(p.patience(), env.Patience))
}

// Attend readies the plugin for a scenario's machine. The context ends at the first lack, or once the plugin has been
// silent for too long. leave ends the stay, and gives the *rig.LackError that spoilt the scenario's outcome, or nil.
func (p *Plugin) Attend(ctx context.Context, machine rig.Machine, onlyWaits func()) (_ context.Context, leave func(failed bool) error) {
	v := newVisit(machine)
	ctx, v.end = context.WithCancelCause(ctx)
	v.harmless, v.longestSilence, v.onlyWaits = p.harmless, 3*p.patience(), onlyWaits
	p.visits.Store(v.dir, v)
	return ctx, func(failed bool) error {
		v.end(nil)
		p.visits.Delete(v.dir)
		switch lacks, doubt := v.takeLacks(); {
		case len(lacks) > 0:
			return &rig.LackError{What: lacks[0]}
		case v.starting.Load() > 0:
			return &rig.LackError{What: "a DSH that starts before the scenario's deadline"}
		case failed && doubt != "":
			return &rig.LackError{What: doubt}
		}
		return nil
	}
}

// countCall takes 1 as a call begins and -1 as it ends, and restarts the clock of a lull, and that of silence if any is open.
func (v *visit) countCall(change int) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, clock := range []*time.Timer{v.lull, v.silence} {
		if clock != nil {
			clock.Stop()
		}
	}
	v.lull = time.AfterFunc(lullTime, v.onlyWaits)
	if v.calls += change; v.calls > 0 && v.longestSilence > 0 {
		v.silence = time.AfterFunc(v.longestSilence, func() { v.end(fmt.Errorf("the plugin was silent for its limit of %s", v.longestSilence)) })
	}
}

func (v *visit) takeLacks() (lacks []string, doubt string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	lacks, doubt, v.lacks, v.doubt = v.lacks, v.doubt, nil, ""
	return lacks, doubt
}

// lacking records what keeps the harness from judging the scenario, and gives it as an error.
func (v *visit) lacking(format string, args ...any) error {
	what := fmt.Sprintf(format, args...)
	v.mu.Lock()
	defer v.mu.Unlock()
	if !slices.Contains(v.lacks, what) && !slices.Contains(v.harmless, what) {
		v.lacks = append(v.lacks, what)
		v.end(nil)
	}
	return protocol.Errorf(protocol.Internal, "the harness lacks %s", what)
}

// doubting records what the harness would need in order to blame the plugin, should the scenario fail.
func (v *visit) doubting(format string, args ...any) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.doubt == "" {
		v.doubt = fmt.Sprintf(format, args...)
	}
}

const lackOfWindows = "a part of Windows that the plugin uses (%s)"

// windowsLibrary finds, in an error, native code that only Windows can load.
var windowsLibrary = regexp.MustCompile(`(?i)\S+\.node: invalid ELF header|\S+\.dll\b`)

func (v *visit) noteLibrary(message string) {
	if need := windowsLibrary.FindString(message); need != "" {
		_ = v.lacking(lackOfWindows, need)
	}
}

// windows is the machine as a DSH gets it. Its share answers until the context ends.
func (v *visit) windows(ctx context.Context, env []string) Machine {
	redirector := share.NewRedirector(ctx, func(ctx context.Context, distro string) (io.WriteCloser, io.ReadCloser, error) {
		fake, hasShare := v.rig.(interface {
			DialShare(context.Context, string) (io.WriteCloser, io.ReadCloser, error)
		})
		if !hasShare {
			return nil, nil, v.lacking(lackOfWindows, "the share")
		}
		return fake.DialShare(ctx, distro)
	})
	// The driver reports a lack on the same line, as a request of this kind.
	const lackOp = "lack"
	wine, _ := v.rig.(wineHost)
	return Machine{Env: env, Dir: v.dir, wine: wine, profileDir: v.rig.ProfileDir(), machinesDir: machinesDir(v.rig), share: func(request share.Request) share.Reply {
		if request.Op == lackOp {
			_ = v.lacking(lackOfWindows, request.Path)
			return share.Reply{ID: request.ID}
		}
		reply := redirector.Do(request)
		if reply.Unknown != "" {
			_ = v.lacking("a record of how the real share treats %s", reply.Unknown)
		}
		return reply
	}}
}

// machinesDir holds the Windows side of every machine of this one's target.
func machinesDir(machine rig.Machine) string {
	if fake, ok := machine.(interface{ Folder() string }); ok {
		return filepath.Dir(fake.Folder())
	}
	return machine.ProfileDir()
}
