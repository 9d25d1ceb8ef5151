package permit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Offered is the modes that Gangway's own tools let a model ask for, as DSH's do.
var Offered = []protocol.Mode{protocol.WorkspaceWrite, protocol.FullAccess}

// JudgeEscalation says what a call's sandbox_permissions and justification amount to under a mode.
// They are as JSON gave them, and nil where absent.
func JudgeEscalation(mode protocol.Mode, offered []protocol.Mode, requested, justification any) protocol.EscalationResult {
	invalid := func(reason string) protocol.EscalationResult {
		return protocol.EscalationResult{Verdict: protocol.EscalationInvalid, Reason: reason}
	}
	name, _ := requested.(string)
	why, _ := justification.(string)
	switch wanted := protocol.Mode(name); {
	case requested == nil && justification == nil:
		return protocol.EscalationResult{Verdict: protocol.EscalationAbsent}
	case requested == nil:
		return invalid("justification goes with sandbox_permissions; give both or neither")
	case !slices.Contains(offered, wanted) || !slices.Contains(protocol.Modes, wanted):
		return invalid(fmt.Sprintf("sandbox_permissions must be one of %v", offered))
	case strings.TrimSpace(why) == "":
		return invalid("sandbox_permissions needs a justification that is not blank, for the user to read")
	case IsWider(wanted, mode):
		return protocol.EscalationResult{Verdict: protocol.EscalationWider}
	}
	return protocol.EscalationResult{Verdict: protocol.EscalationRedundant}
}

// IsWider reports whether a mode allows more than another.
func IsWider(mode, than protocol.Mode) bool {
	return slices.Index(protocol.Modes, mode) > slices.Index(protocol.Modes, than)
}
