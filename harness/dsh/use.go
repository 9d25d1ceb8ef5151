package dsh

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// family gives the codes of one kind of call for failures that DSH's tools leave without their own.
type family struct{ aborted, uncoded protocol.Code }

var (
	fileFamily    = family{protocol.FSAborted, protocol.FSIOError}
	searchFamily  = family{protocol.SearchAborted, protocol.SearchFailed}
	commandFamily = family{protocol.Aborted, protocol.AgentUnavailable}
)

func (f family) errorOf(failed *failure) error {
	if failed == nil {
		return nil
	}
	code := failed.Code
	switch {
	case strings.HasPrefix(string(code), string(protocol.Aborted)):
		code = f.aborted
	case code == "INVALID_ARGS":
		code = protocol.InvalidParams
	case code == "":
		code = f.uncoded
	}
	return &protocol.Error{Code: code, Message: failed.Message}
}

// use calls the plugin's tool for a role. The arguments are named as DSH's own tool names them, and nil ones are left out.
func (c call) use(r role, at site, arguments object, guarded *guard) (ToolOutcome, error) {
	tools := c.plugin.toolset.Load()
	played := tools.byRole[r]
	attempt := ToolCall{Session: at.Session, Name: played.Name, Arguments: object{}, Guard: guarded}
	for name, value := range arguments {
		switch own := played.nameFor(name); {
		case value == nil:
		case own != "":
			attempt.Arguments[own] = value
		case name != "description":
			return ToolOutcome{}, c.lacking("a way to give %s to the tool %s", name, played.Name)
		}
	}
	var outcome ToolOutcome
	if err := c.drive(request{op: "call", params: attempt}, &outcome); err != nil {
		return outcome, err
	}
	if outcome.Failure != nil && outcome.Failure.Code == "" && tools.renamed(r) {
		_ = c.lacking("a code for the failure of the tool %s (%s)", played.Name, outcome.Failure.Message)
	}
	codes := map[role]family{bash: commandFamily, glob: searchFamily, grep: searchFamily}[r]
	return outcome, cmp.Or(codes, fileFamily).errorOf(outcome.Failure)
}

// valueOf reads a tool's value, which must have the member that matters and otherwise DSH's own shape.
func valueOf[V any](c call, outcome ToolOutcome, member string) (value V, err error) {
	var members object
	if json.Unmarshal(outcome.Value, &members) == nil {
		if _, has := members[member]; has && json.Unmarshal(outcome.Value, &value) == nil {
			return value, nil
		}
	}
	return value, c.lacking("a reader for the tool's result, which has no %s in the shape that DSH gives it: %.200s", member, outcome.Value)
}

// lacking records what keeps the harness from judging the scenario, and gives it as an error.
func (b *bridge) lacking(format string, args ...any) error {
	what := fmt.Sprintf(format, args...)
	b.plugin.lacks.LoadOrStore(b.machine.Dir, what)
	return protocol.Errorf(protocol.Internal, "the harness lacks %s", what)
}

// given is an argument, or nil for one that was not set.
func given[T comparable](value T) any {
	var unset T
	if value == unset {
		return nil
	}
	return value
}
