package boundary

import (
	"bytes"
	"context"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gangway-wsl/gangway/agent/allowed"
	"github.com/gangway-wsl/gangway/agent/covers"
	"github.com/gangway-wsl/gangway/agent/ledger"
	"github.com/gangway-wsl/gangway/agent/network"
	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/procs"
	"github.com/gangway-wsl/gangway/agent/sandbox"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/agent/witness"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// yard is the boundary of one workspace.
type yard struct {
	*Boundary
	workspace string // its real path
	ledger    *ledger.Ledger
	remotes   *allowed.Remotes

	mu    sync.Mutex
	rooms map[*sandbox.Room]*fittings
	views map[*sandbox.Box]*view
}

// fittings is what the sandboxes of one Room share.
type fittings struct {
	rules   *allowed.Rules
	network *network.Network // nil under openNetwork
	sockets *network.Sockets
	decoys  *decoys
}

func (y *yard) open(room *sandbox.Room) (shut func(), _ error) {
	f := &fittings{rules: &allowed.Rules{Remotes: y.remotes, Login: y.scout, Writable: y.writable}}
	if !y.settings.OpenNetwork {
		f.network = network.Open(room.Keeper, y.ledger, f.rules)
	}
	folder, err := room.Keeper.NewFolder()
	if err != nil {
		f.network.Close()
		return nil, err
	}
	f.sockets, f.decoys = network.OpenSockets(folder, y.ledger, f.rules.SSHAgent), &decoys{folder: folder}
	life, end := context.WithCancel(context.Background())
	go y.patrol(life)
	y.mu.Lock()
	defer y.mu.Unlock()
	if y.rooms == nil {
		y.rooms, y.views = map[*sandbox.Room]*fittings{}, map[*sandbox.Box]*view{}
	}
	y.rooms[room] = f
	return func() {
		end()
		f.network.Close()
		f.sockets.Close()
		f.decoys.close()
		y.mu.Lock()
		defer y.mu.Unlock()
		delete(y.rooms, room)
	}, nil
}

// admit starts to take a new sandbox in, and gives what finishes that once it runs.
func (y *yard) admit(box *sandbox.Box) (finish func() error) {
	y.mu.Lock()
	v := &view{yard: y, fittings: y.rooms[box.Room], box: box, covers: covers.Set{Box: box}}
	y.mu.Unlock()
	prepared := sync.OnceValue(v.prepareDrives)
	go func() {
		_ = prepared() // finish reports it
		<-box.Done()
		y.mu.Lock()
		delete(y.views, box)
		y.mu.Unlock()
		v.release()
	}()
	return func() error {
		if err := prepared(); err != nil {
			return err
		}
		y.mu.Lock()
		defer y.mu.Unlock()
		select {
		case <-box.Done():
			return protocol.Errorf(wire.NotSent, "the sandbox has ended")
		default:
			y.views[box] = v
		}
		v.mu.Lock()
		defer v.mu.Unlock()
		for _, each := range v.facades {
			if err := each.put(box); err != nil {
				return err
			}
		}
		return nil
	}
}

func (y *yard) viewOf(box *sandbox.Box) *view {
	y.mu.Lock()
	defer y.mu.Unlock()
	return y.views[box]
}

func (y *yard) allViews() []*view {
	y.mu.Lock()
	defer y.mu.Unlock()
	return slices.Collect(maps.Values(y.views))
}

// prepare brings a sandbox up to date for a call.
func (y *yard) prepare(box *sandbox.Box, call wire.Call) error {
	v := y.viewOf(box)
	if v == nil {
		return protocol.Errorf(wire.NotSent, "the sandbox has ended")
	}
	atHome := y.credentials.lieIn(y.workspace)
	if call.Path != "" && within(call.Workspace, call.Path) && !atHome && v.settled() {
		return nil // Call has seen to a link that leads out
	}
	drives := atHome || call.Path != "" || y.settings.Profile != "" && bytes.Contains(call.Body, []byte(y.settings.Profile[:len(y.settings.MountRoot)+1]))
	return v.update(y.credentials.current(drives), drives)
}

// attend is around each command.
func (y *yard) attend(box *sandbox.Box) (after func(*ops.RunReply), _ error) {
	v := y.viewOf(box)
	if v == nil {
		return nil, protocol.Errorf(wire.NotSent, "the sandbox has ended")
	}
	workDone, err := y.remotes.Work()
	if err != nil {
		return nil, err
	}
	v.decoys.report(func(secret) {}) // those were opened before this command
	ended := v.network.Attend()
	v.running.Add(1)
	return func(reply *ops.RunReply) {
		v.running.Add(-1)
		v.decoys.report(func(opened secret) {
			y.ledger.Suspect(ledger.Suspect{Refusal: opened.refusal(), Partly: opened.Redact != nil})
		})
		if trouble := v.network.Trouble(); trouble != "" && reply.ExitCode != 0 {
			y.ledger.Remark(trouble)
		}
		for i, refusal := range reply.Sandbox.Refusals {
			reply.Sandbox.Refusals[i].Grant = v.ifUseful(refusal.Grant)
		}
		v.leftBehind(reply.Lingering, workDone)
		ended(slices.ContainsFunc(y.allViews(), (*view).isBusy))
	}, nil
}

// patrolPace is how soon a credential that is new, or was replaced, is hidden from what already runs.
const patrolPace = 200 * time.Millisecond

func (y *yard) patrol(life context.Context) {
	for ticks := time.Tick(patrolPace); ; {
		select {
		case <-life.Done():
			return
		case <-ticks:
			for _, v := range y.allViews() {
				if v.isBusy() {
					_ = v.update(y.credentials.current(false), false) // the next call tries again, and says why not
				}
			}
		}
	}
}

// followGrants opens what has been granted, and shuts what no longer is, also for what already runs.
func (y *yard) followGrants() {
	for _, v := range y.allViews() {
		v.network.FollowGrants()
		v.sockets.FollowGrants()
		if v.settled() {
			_ = v.update(y.credentials.current(false), false) // as for the patrol
		}
	}
}

// roots gives the folders that commands can write, other than the sandbox's own.
func (y *yard) roots() (roots []string) {
	for _, root := range slices.Concat([]string{y.workspace}, y.settings.WritableRoots, y.ledger.Held(protocol.GrantWrite)) {
		if root != "" {
			roots = append(roots, realPath(root))
		}
	}
	return roots
}

func (y *yard) writable(path string) bool {
	return slices.ContainsFunc(y.roots(), func(root string) bool { return within(root, path) })
}

// scout gives the variables that the user's rc files set, or failing that those that WSL has.
func (y *yard) scout() []string {
	views := y.allViews()
	if len(views) == 0 {
		return os.Environ()
	}
	// A connection that an rc file made would wait for this very answer. So the login has the network only
	// if it seems to take Windows' address from the routes.
	box, networked := views[0].box, slices.ContainsFunc(procs.RCFiles(), func(path string) bool {
		text := witness.Files{}.Read(path)
		return strings.Contains(text, "ip r") || strings.Contains(text, "route -n")
	})
	variables := box.Scout(y.roots(), networked, y.settings.LoginTimeout)
	if !networked && slices.ContainsFunc(variables, func(entry string) bool { return strings.Contains(entry, "://:") }) {
		variables = box.Scout(y.roots(), true, y.settings.LoginTimeout)
	}
	if variables == nil {
		return os.Environ()
	}
	return variables
}
