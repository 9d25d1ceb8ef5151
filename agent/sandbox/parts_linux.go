package sandbox

import (
	"context"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/sandbox/keeper"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Part is one concern of a sandbox that is built on top of its frame, such as its network or its
// caches. Any member may be left out. An error from one fails the call: nothing runs half confined.
type Part struct {
	// OwnNetwork gives each Room a network namespace, which holds only a loopback that is down.
	OwnNetwork bool
	// Open is called for a new Room, before it has a Box.
	Open func(*Room) (shut func(), err error)
	// Prepare is called for a new Box while bubblewrap is starting. It may only begin what needs no resident.
	// The rest is for furnish, if given, which is called before the Box's first call.
	Prepare func(*Box) (furnish func() error)
	// Enter is called before each call in a Box, and leave, if given, after it.
	Enter func(context.Context, *Box, wire.Call) (leave func(), err error)
	// Command is called before each command, after Enter. It may change the request, and after the reply.
	Command func(context.Context, *Box, *ops.RunRequest) (after func(*ops.RunReply), err error)
	// Outdated reports, before a call, whether the Box's whole Room must be made anew.
	Outdated func(*Box) bool
	// Replaces reports whether the part may make a Box show something else than the distro's own
	// file at a real path. Other reads are spared the trip to the resident.
	Replaces func(wire.Address) bool
}

// Room is what all the sandboxes of one workspace share: the namespaces of their keeper.
type Room struct {
	Workspace string // as calls name it
	Keeper    *keeper.Keeper

	shut []func()
}

func openRoom(workspace string, parts []Part) (_ *Room, err error) {
	room := &Room{Workspace: workspace}
	if room.Keeper, err = keeper.Start(slices.ContainsFunc(parts, func(part Part) bool { return part.OwnNetwork })); err != nil {
		return nil, err
	}
	for _, part := range parts {
		if part.Open == nil {
			continue
		}
		shut, err := part.Open(room)
		if err != nil {
			room.close()
			return nil, err
		}
		if shut != nil {
			room.shut = append(room.shut, shut)
		}
	}
	return room, nil
}

func (r *Room) close() {
	for _, shut := range slices.Backward(r.shut) {
		shut()
	}
	r.Keeper.Close()
}

// Box is one running sandbox. A Room has one for each mode in use, and for a while those that have
// been replaced but still run something.
type Box struct {
	*Room
	Mode protocol.Mode
	// Layout is the frame that bubblewrap made. Later mounts are not in it.
	Layout *Layout
	Folders

	retired   atomic.Bool
	done      chan struct{}
	mounted   sync.Map // the paths of later mounts
	furnish   []func() error
	plan      *plan
	resident  *wire.Client
	namespace *os.File
}

// Mount changes the sandbox's file tree, for the commands that already run in it too.
func (b *Box) Mount(mounts ...keeper.Mount) ([]*keeper.Mounted, error) {
	mounts = slices.Clone(mounts)
	for i, m := range mounts {
		mounts[i].MakePoint = m.MakePoint || m.Kind != keeper.Open && b.Layout.Replaces(m.Path)
		b.mounted.Store(m.Path, nil)
	}
	return b.Keeper.Mount(b.namespace, mounts)
}

// Done is closed when the sandbox has ended.
func (b *Box) Done() <-chan struct{} { return b.done }

// Retire gives the sandbox no more calls, so that the next one gets a new sandbox.
func (b *Box) Retire() { b.retired.Store(true) }

// HasMountIn reports whether a part has mounted anything at a real path or below it.
func (b *Box) HasMountIn(folder string) bool {
	for path := range b.mounted.Range {
		if Within(folder, path.(string)) {
			return true
		}
	}
	return false
}

// Lingers reports whether a process that some command left behind may still be running.
func (b *Box) Lingers(ctx context.Context) bool {
	lingers, err := ops.Lingers.Call(ctx, b.resident.Handle, wire.Address{}, wire.None{}, wire.Streams{})
	return lingers || err != nil
}

// Variables gives the values that the user's login has, in the sandbox, for some variables.
func (b *Box) Variables(ctx context.Context, names ...string) (map[string]string, error) {
	return ops.Variables.Call(ctx, b.resident.Handle, wire.Address{}, names, wire.Streams{})
}

// handle serves a call in the sandbox, with each part around it.
func (b *Box) handle(ctx context.Context, parts []Part, call wire.Call) ([]byte, error) {
	for _, part := range parts {
		if part.Enter == nil {
			continue
		}
		leave, err := part.Enter(ctx, b, call)
		if err != nil {
			return nil, err
		}
		if leave != nil {
			defer leave()
		}
	}
	if call.Op != ops.Run.Code {
		return b.resident.Handle(ctx, call)
	}
	commands := wire.Mux{}
	ops.Run.Serve(commands, func(ctx context.Context, call wire.Call, request ops.RunRequest) (reply ops.RunReply, err error) {
		for _, part := range parts {
			if part.Command == nil {
				continue
			}
			after, err := part.Command(ctx, b, &request)
			if err != nil {
				return reply, err
			}
			if after != nil {
				defer after(&reply)
			}
		}
		return ops.Run.Call(ctx, b.resident.Handle, call.Address, request, call.Streams)
	})
	return commands.Handle(ctx, call)
}
