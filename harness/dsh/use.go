package dsh

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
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
	return c.useIn(c.plugin.toolset.Load(), r, at, arguments, guarded)
}

func (c call) useIn(tools *toolset, r role, at site, arguments object, guarded *guard) (ToolOutcome, error) {
	played := tools.byRole[r]
	if tools.renamed(r) {
		arguments = maps.Clone(arguments)
		tools.aim(r, at, arguments)
	}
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
	// DSH makes an error of every cancelled call, but keeps the one that a tool throws, such as Node's own.
	if outcome.Failure != nil && outcome.Failure.Code == "" && c.wasCancelled() {
		outcome.Failure.Code = protocol.Aborted
	}
	if tools.renamed(r) {
		c.noteUnreadable(played, outcome)
	}
	codes := map[role]family{bash: commandFamily, glob: searchFamily, grep: searchFamily}[r]
	return outcome, cmp.Or(codes, fileFamily).errorOf(outcome.Failure)
}

// valueOf reads a tool's value, which must have the members that matter and otherwise DSH's own shape.
func valueOf[V any](c call, outcome ToolOutcome, wanted ...string) (value V, err error) {
	var members object
	_ = json.Unmarshal(outcome.Value, &members) // any other value has none
	missing := func(member string) bool { return keyFor(members, member) == "" }
	if !slices.ContainsFunc(wanted, missing) && json.Unmarshal(outcome.Value, &value, json.MatchCaseInsensitiveNames(true)) == nil {
		return value, nil
	}
	return value, c.lacking("a reader for the tool's result, which should have %s in the shape that DSH gives: %.200s", strings.Join(wanted, ", "), outcome.Value)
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
