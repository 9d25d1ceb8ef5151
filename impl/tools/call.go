package tools

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/permit"
	"github.com/gangway-wsl/gangway/impl/site"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Actor is the arguments that every tool takes: in which distro it acts, and as whom.
type Actor struct {
	Distro string `json:"distro,omitzero" jsonschema:"Another distro than the workspace's. Paths there start at the home, and writing there needs approval."`
	AsRoot bool   `json:"asRoot,omitzero" jsonschema:"Act as root, outside the sandbox. Unless the session has full access, the user is asked."`
}

// Granting is the arguments by which a tool asks for grants.
type Granting struct {
	Grants        []protocol.Grant  `json:"grants,omitzero" jsonschema:"Ask the user for the grants that a denial named, such as host:example.com, port:5432 or write:/home/me/lib. The sandbox stays."`
	Lasts         protocol.Lifetime `json:"grantsLast,omitzero" jsonschema:"How long to ask for them; by default the conversation."`
	Justification *string           `json:"justification,omitzero" jsonschema:"With grants or sandbox_permissions: one sentence that tells the user why."`
}

// Escalation is the arguments by which a tool that writes asks for grants, or for a wider mode as DSH names that.
type Escalation struct {
	Granting
	Wanted *protocol.Mode `json:"sandbox_permissions,omitzero" jsonschema:"Ask the user for this mode, for this one call. It is the last resort, for a denial that names no grant."`
}

// call is one call of a tool. A tool first locates it, then has it authorized, and only then acts.
type call struct {
	*Box
	from         protocol.ToolCall
	approver     permit.Approver
	conversation *conversation
	client       *Client
	questions    atomic.Int32 // that are open
	asked        atomic.Bool

	image *protocol.Image
	site  site.Site
	root  bool
}

func (c *call) locate(ctx context.Context, actor Actor, path string) (err error) {
	if strings.TrimSpace(path) == "" {
		path = ""
	}
	distro := strings.TrimSpace(actor.Distro)
	c.site, err = c.sites.Locate(ctx, c.from.Scope, distro, path)
	if others := c.client.Workspaces; len(others) > 1 && (err != nil || !isInWorkspace(c.site)) {
		for _, other := range others[1:] {
			other.Session = c.from.Session
			if there, wrong := c.sites.Locate(ctx, other, distro, cmp.Or(c.site.Path, path)); wrong == nil && isInWorkspace(there) &&
				(err != nil && protocol.CodeOf(err) == protocol.FSOutsideDistro || there.Distro == c.site.Distro) {
				c.site = there
				return nil
			}
		}
	}
	if err != nil || !strings.Contains(c.site.Path, `\`) || strings.HasPrefix(path, "/") {
		return err
	}
	// A backslash in a relative path is a Windows habit, unless something really has that name.
	if found, _ := ops.Stat.Call(ctx, c.site.Agent, c.site.Address, ops.StatRequest{NoFollow: true}, wire.Streams{}); found.Type == "" {
		c.site, err = c.sites.Locate(ctx, c.from.Scope, distro, strings.ReplaceAll(path, `\`, "/"))
	}
	return err
}

func isInWorkspace(s site.Site) bool {
	return s.Workspace != "" && strings.HasPrefix(s.Path+"/", strings.TrimSuffix(s.Workspace, "/")+"/")
}

// lessBlanks drops what a model that fills in every field has only filled in.
func (e Escalation) lessBlanks(mode protocol.Mode) Escalation {
	e.Grants, e.Lasts = slices.DeleteFunc(e.Grants, func(grant protocol.Grant) bool { return word(grant) == "" }), word(e.Lasts)
	if e.Justification != nil && word(*e.Justification) == "" {
		e.Justification = nil
	}
	if e.Wanted != nil {
		isHeld := slices.Contains(permit.Offered, *e.Wanted) && !permit.IsWider(*e.Wanted, mode)
		if word(*e.Wanted) == "" || isHeld {
			if e.Wanted = nil; len(e.Grants) == 0 {
				e.Justification = nil
			}
		}
	}
	return e
}

// authorize gives the user who may perform the request, in the scope that c.site then has.
func (c *call) authorize(ctx context.Context, request permit.Request, actor Actor, escalation Escalation) (site.Entrance, error) {
	escalation = escalation.lessBlanks(c.site.Mode)
	request.Tool, request.Root, request.Grants, request.Lasts = c.from.Name, actor.AsRoot, escalation.Grants, escalation.Lasts
	if escalation.Justification != nil && len(escalation.Grants) > 0 {
		if request.Justification = *escalation.Justification; escalation.Wanted == nil {
			escalation.Justification = nil
		}
	}
	verdict := permit.JudgeEscalation(c.site.Mode, permit.Offered, given(escalation.Wanted), given(escalation.Justification))
	if verdict.Verdict == protocol.EscalationInvalid {
		return nil, invalid("%s", verdict.Reason)
	}
	if verdict.Verdict == protocol.EscalationWider {
		request.Wanted, request.Justification = *escalation.Wanted, *escalation.Justification
	}
	if err := permit.Authorize(ctx, c.approver, &c.site, request); err != nil {
		return nil, err
	}
	switch c.root = actor.AsRoot; {
	case c.root:
		return c.sites.AsRoot(), nil
	case c.asked.Load(): // a grant may have been revoked while the user thought
		return c.sites, nil
	}
	return site.Entered{Site: c.site, Others: c.sites}, nil
}

func given[T ~string](argument *T) any {
	if argument == nil {
		return nil
	}
	return string(*argument)
}

// heading starts a result: where the call acted, as whom, and how it went.
func (c *call) heading(outcome ...string) string {
	return fmt.Sprintf("[%s] %s\n", where(c.site, c.root), strings.Join(outcome, ", "))
}

func where(s site.Site, root bool) string {
	user := s.User
	if root {
		user = "root"
	}
	return fmt.Sprintf("%s@%s:%s", user, s.Distro, s.Path)
}

// denial says what the sandbox allows, and how to ask for more.
func (c *call) denial(grants ...protocol.Grant) string {
	if len(grants) > 0 && grants[0] != "" {
		return permit.Explain(grants...) + " A wider mode, by sandbox_permissions, is the last resort."
	}
	scope, allowed, next := c.site.Scope(), "only temp space can be written in this distro", protocol.FullAccess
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
	if err == nil || c.site.Distro == "" && protocol.CodeOf(err) != protocol.FSOutsideDistro {
		return err
	}
	switch protocol.CodeOf(err) {
	case protocol.FSOutsideDistro:
		return fmt.Errorf("%w. A path in another distro needs the argument distro", err)
	case protocol.FSSandboxDenied:
		err = fmt.Errorf("%w. %s", err, c.denial(protocol.GrantOf(err)))
	case protocol.FSPermissionDenied:
		if !c.root && !strings.Contains(err.Error(), "is read-only") { // which holds for root too
			err = fmt.Errorf("%w. asRoot asks for root's rights", err)
		}
	case protocol.ApprovalRejected:
		err = fmt.Errorf("%w. Try no other way to the same end; ask the user what they want", err)
	case protocol.FSStaleVersion, protocol.FSNotObserved:
		if c.from.Name == "wslx-write" {
			err = fmt.Errorf("%w (wslx-read shows the file as it is now, or that there is none; then wslx-write goes through)", err)
		}
	}
	return fmt.Errorf("[%s] %w", c.site.Distro, err)
}
