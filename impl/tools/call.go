package tools

import (
	"context"
	"fmt"
	"strings"

	"github.com/gangway-wsl/gangway/impl/permit"
	"github.com/gangway-wsl/gangway/impl/workspace"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Target is the arguments that every tool takes.
type Target struct {
	Distro string `json:"distro,omitzero" jsonschema:"Another distro than the workspace's. Paths there start at the home, and writing there needs approval."`
	AsRoot bool   `json:"asRoot,omitzero" jsonschema:"Act as root, outside the sandbox. Unless the session has full access, the user is asked."`
}

// Escalation is the arguments by which a tool that writes asks for a wider mode, named as in DSH.
type Escalation struct {
	Wanted        *protocol.Mode `json:"sandbox_permissions,omitzero" jsonschema:"Ask the user for this mode, for this one call. Use it only after the sandbox has denied something."`
	Justification *string        `json:"justification,omitzero"       jsonschema:"With sandbox_permissions: one sentence that tells the user why."`
}

// call is one call of a tool. A tool first locates it, then has it authorized, and only then acts.
type call struct {
	*Box
	from     protocol.ToolCall
	approver permit.Approver

	place workspace.Place
	root  bool
}

func (c *call) locate(ctx context.Context, target Target, path string) (err error) {
	c.place, err = c.core.Locate(ctx, c.from.Scope, target.Distro, path)
	return err
}

// authorize gives the core that may perform the request, in the scope that c.place then has.
func (c *call) authorize(ctx context.Context, request permit.Request, target Target, escalation Escalation) (*workspace.Core, error) {
	request.Tool, request.Distro, request.Mode, request.Root = c.from.Name, c.place.Distro, c.place.Scope.Mode, target.AsRoot
	verdict := permit.JudgeEscalation(request.Mode, permit.Offered, given(escalation.Wanted), given(escalation.Justification))
	if verdict.Verdict == protocol.EscalationInvalid {
		return nil, invalid("%s", verdict.Reason)
	}
	if verdict.Verdict == protocol.EscalationWider {
		request.Wanted, request.Justification = *escalation.Wanted, *escalation.Justification
	}
	mode, err := permit.Authorize(ctx, c.approver, request)
	if err != nil {
		return nil, err
	}
	if c.place.Scope.Mode, c.root = mode, target.AsRoot; c.root {
		return c.core.AsRoot(), nil
	}
	return c.core, nil
}

func given[T ~string](argument *T) any {
	if argument == nil {
		return nil
	}
	return string(*argument)
}

func (c *call) file() protocol.PathParams {
	return protocol.PathParams{Scope: c.place.Scope, Path: c.place.Path}
}

// heading starts a result: where the call acted, as whom, and how it went.
func (c *call) heading(outcome ...string) string {
	return fmt.Sprintf("[%s] %s\n", where(c.place, c.root), strings.Join(outcome, ", "))
}

func where(place workspace.Place, root bool) string {
	user := place.User
	if root {
		user = "root"
	}
	return fmt.Sprintf("%s@%s:%s", user, place.Distro, place.Path)
}

// denial says what the sandbox allows, and how to ask for more.
func (c *call) denial() string {
	scope, allowed, next := c.place.Scope, "only temp space can be written in this distro", protocol.FullAccess
	switch {
	case scope.Mode == protocol.ReadOnly:
		allowed, next = "nothing can be written", protocol.WorkspaceWrite
	case scope.Workspace != "":
		allowed = "writes are confined to " + scope.Workspace + " and temp space"
	}
	return fmt.Sprintf("Under %s, %s. If more is needed, repeat the call with sandbox_permissions=%q and a justification, for the user to approve.",
		scope.Mode, allowed, next)
}

// explain adds to an error what a model needs in order to go on.
func (c *call) explain(err error) error {
	if err == nil || c.place.Distro == "" && protocol.CodeOf(err) != protocol.FSOutsideDistro {
		return err
	}
	switch protocol.CodeOf(err) {
	case protocol.FSOutsideDistro:
		return fmt.Errorf("%w. A path in another distro needs the argument distro", err)
	case protocol.FSSandboxDenied:
		err = fmt.Errorf("%w. %s", err, c.denial())
	case protocol.FSPermissionDenied:
		if !c.root {
			err = fmt.Errorf("%w. asRoot asks for root's rights", err)
		}
	case protocol.ApprovalRejected:
		err = fmt.Errorf("%w. Try no other way to the same end; ask the user what they want", err)
	case protocol.FSStaleVersion: // no tool passes a version, so the file is not there, or changed during the edit
		err = fmt.Errorf("%w. wslx-read shows the file as it is, and wslx-write creates one", err)
	}
	return fmt.Errorf("[%s] %w", c.place.Distro, err)
}
