package sandbox

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/gangway-wsl/gangway/agent/files"
	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/state"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Pool keeps a sandbox for each policy in use.
type Pool struct {
	settings ops.Settings
	own      state.Folder
	parts    []Part
	replaced []string

	mu    sync.Mutex
	seats map[policy]*seat
	alive map[*Box]struct{} // retired ones too

	roomsMu sync.Mutex
	rooms   map[string]*Room
}

// seat holds the sandbox that takes one policy's new calls.
type seat struct {
	mu  sync.Mutex
	box *Box
}

// NewPool makes a pool with no sandboxes.
func NewPool(settings ops.Settings, own state.Folder, parts ...Part) *Pool {
	return &Pool{
		settings: settings, own: own, parts: parts, replaced: replacedFolders(settings.MountRoot),
		seats: map[policy]*seat{}, alive: map[*Box]struct{}{}, rooms: map[string]*Room{},
	}
}

// Handle serves a call inside the sandbox of its policy.
func (p *Pool) Handle(ctx context.Context, call wire.Call) ([]byte, error) {
	var untried error
	for range 2 {
		box, err := p.Box(call.Address)
		if err != nil {
			return nil, err
		}
		reply, err := box.handle(ctx, p.parts, call)
		code := protocol.CodeOf(err)
		if code != wire.NotSent && code != protocol.AgentUnavailable {
			return reply, err
		}
		// The resident is dead, or a command has starved it of descriptors or processes.
		p.unseat(call.Address, box)
		untried = err
		if inputTaken := code != wire.NotSent && call.In != nil; inputTaken {
			break
		}
	}
	return nil, protocol.Errorf(protocol.AgentUnavailable, "the sandbox could not take the call: %v; try again", untried)
}

// Box gives a sandbox that matches the distro as it is now. Only success is kept, so a bwrap that
// has just been installed is used at once.
func (p *Pool) Box(address wire.Address) (*Box, error) {
	place := p.seatOf(address)
	place.mu.Lock()
	defer place.mu.Unlock()
	if box := place.box; box != nil && slices.ContainsFunc(p.parts, func(part Part) bool { return part.Outdated != nil && part.Outdated(box) }) {
		box.Keeper.Close()
	}
	if box := place.box; box != nil && (box.resident.Err() != nil || box.retired.Load() || !box.Keeper.Alive() || !box.plan.holds()) {
		place.vacate()
	}
	if place.box != nil {
		return place.box, nil
	}
	err := p.renew(place, address)
	if protocol.CodeOf(err) == protocol.Internal {
		err = unavailable("the sandbox could not be prepared: "+err.Error(), "Check that "+p.own.Path+" is writable and its disk has room")
	}
	return place.box, err
}

// renew gives an empty seat a sandbox.
func (p *Pool) renew(place *seat, address wire.Address) error {
	rules := policy{address.Mode, address.Workspace}
	blueprint, err := makePlan(rules, p.settings, p.own)
	if err != nil {
		return err
	}
	if place.box, err = p.launch(blueprint, rules, address.Path == ""); err != nil {
		blueprint.release()
		return err
	}
	p.follow(address, place.box)
	for _, furnish := range place.box.furnish {
		if err := furnish(); err != nil {
			place.vacate()
			return err
		}
	}
	return nil
}

func (p *Pool) roomOf(workspace string) (room *Room, err error) {
	p.roomsMu.Lock()
	defer p.roomsMu.Unlock()
	if room = p.rooms[workspace]; room != nil {
		if room.Keeper.Alive() {
			return room, nil
		}
		room.close()
		delete(p.rooms, workspace)
	}
	if room, err = openRoom(workspace, p.parts); err == nil {
		p.rooms[workspace] = room
	}
	return room, err
}

func (p *Pool) seatOf(address wire.Address) *seat {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := policy{address.Mode, address.Workspace}
	if p.seats[key] == nil {
		p.seats[key] = &seat{}
	}
	return p.seats[key]
}

// vacate lets the resident finish what it runs, and gives it no more.
func (s *seat) vacate() {
	s.box.resident.Retire()
	s.box.plan.release()
	s.box = nil
}

func (p *Pool) unseat(address wire.Address, box *Box) {
	place := p.seatOf(address)
	place.mu.Lock()
	defer place.mu.Unlock()
	if place.box == box {
		place.vacate()
	}
}

func (p *Pool) follow(address wire.Address, box *Box) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.alive[box] = struct{}{}
	go func() {
		<-box.Done()
		p.unseat(address, box)
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.alive, box)
	}()
}

func (p *Pool) boxes() []*Box {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Collect(maps.Keys(p.alive))
}

// Busy reports whether a process that some command left behind runs in any sandbox.
func (p *Pool) Busy(ctx context.Context) bool {
	return slices.ContainsFunc(p.boxes(), func(box *Box) bool { return box.resident.Busy(ctx) })
}

// Reusable reports whether there is a sandbox, and none of them holds anything that a command left running.
func (p *Pool) Reusable(ctx context.Context) bool {
	boxes := p.boxes()
	return len(boxes) > 0 && !slices.ContainsFunc(boxes, func(box *Box) bool { return box.Lingers(ctx) })
}

// Close makes every resident and keeper exit.
func (p *Pool) Close() {
	for _, box := range p.boxes() {
		box.resident.Close(errors.New("the agent is exiting"))
	}
	p.roomsMu.Lock()
	defer p.roomsMu.Unlock()
	for _, room := range p.rooms {
		room.close()
	}
	clear(p.rooms)
}

// Source gives where the distro has the file that the address's sandbox shows at its path. That is
// elsewhere for a file that exists in private temp space.
func (p *Pool) Source(address wire.Address) string {
	if !slices.ContainsFunc(tempFolders, func(temp tempFolder) bool { return Within(temp.path, address.Path) }) {
		return address.Path
	}
	blueprint, err := makePlan(policy{address.Mode, address.Workspace}, p.settings, p.own)
	if err != nil {
		return address.Path
	}
	defer blueprint.release()
	if source := blueprint.Source(address.Path); files.Exists(source) {
		return source
	}
	return address.Path
}

// SeesAlike reports whether every sandbox of a workspace shows the distro's own file at the
// address's path. Reads are not confined, so such a read can skip the trip to the resident.
func (p *Pool) SeesAlike(address wire.Address) bool {
	if address.Workspace == "" || !Within(address.Workspace, address.Path) || p.settings.MaskDrives {
		return false
	}
	// Only a workspace that holds one of these folders can have it replaced.
	if slices.ContainsFunc(p.replaced, func(folder string) bool { return Within(address.Workspace, folder) }) ||
		slices.ContainsFunc(p.parts, func(part Part) bool { return part.Replaces != nil && part.Replaces(address) }) {
		return false
	}
	return files.HasNoLink(address.Path)
}
