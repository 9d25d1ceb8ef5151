// Package permit is the one path by which a call gets more than its session allows: root, a wider
// mode or a dangerous command. Each face supplies only the way to ask the user.
package permit

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

//go:generate go tool mockgen -destination ../../fakes/mocks/approver.go -package mocks . Approver

// Approver puts a question to the user.
type Approver interface {
	Approve(ctx context.Context, question protocol.Question) (protocol.Approval, error)
}

// Request is what one call is about to do.
type Request struct {
	Tool    string
	Distro  string
	Action  string // completes "TOOL wants to"
	Details string // the command or the text concerned

	Mode           protocol.Mode // the session's
	Wanted         protocol.Mode // a mode that was asked for, if any
	Justification  string
	Root           bool
	Danger         string // the guard's reason
	AllowDangerous bool
	AllowFlag      string // how the caller says AllowDangerous, if not by that name
}

// Authorize gives the mode in which a call may go on, after asking at most once. A nil approver
// means that there is nobody to ask. Root is never confined: it could undo any sandbox.
func Authorize(ctx context.Context, approver Approver, request Request) (protocol.Mode, error) {
	if request.Danger != "" && !request.AllowDangerous {
		return "", protocol.Errorf(protocol.DangerousCommand,
			"the command was not run, because %s. If that is really meant, repeat it with %s", request.Danger, cmp.Or(request.AllowFlag, "allowDangerous"))
	}
	question, mode := request.question()
	if request.Mode == protocol.FullAccess || len(question.Needs) == 0 {
		return request.Mode, nil
	}
	answer := protocol.Unavailable
	if approver != nil {
		var err error
		if answer, err = approver.Approve(ctx, question); err != nil && ctx.Err() == nil {
			return "", err
		}
	}
	switch {
	case ctx.Err() != nil:
		return "", protocol.Errorf(protocol.Aborted, "the call was cancelled while it waited for approval, and nothing ran")
	case answer == protocol.AllowedOnce:
		return mode, nil
	case answer == protocol.Rejected || answer == protocol.Cancelled:
		return "", protocol.Errorf(protocol.ApprovalRejected, "the user did not approve this call, so nothing ran")
	}
	return "", protocol.Errorf(protocol.ApprovalUnavailable,
		"this call needs the user's approval %v, and there is no way to ask here, so nothing ran. The user can do it themselves, or choose the mode %s",
		question.Needs, protocol.FullAccess)
}

// question words the request, and gives the mode that a yes grants. Gangway's own lines come first,
// and the caller's text is marked, so that it cannot pose as one of them.
func (r Request) question() (protocol.Question, protocol.Mode) {
	question, mode := protocol.Question{Tool: r.Tool}, r.Mode
	var rights []string
	need := func(need protocol.Need, format string, args ...any) {
		question.Needs, rights = append(question.Needs, need), append(rights, fmt.Sprintf(format, args...))
	}
	switch {
	case r.Root:
		mode = protocol.FullAccess
		need(protocol.NeedRoot, "It would act as root, outside the sandbox.")
	case wider(r.Wanted, r.Mode):
		mode = r.Wanted
		need(protocol.NeedWiderMode, "It would act under %s instead of %s.", r.Wanted, r.Mode)
	}
	if r.Danger != "" {
		need(protocol.NeedDangerous, "This is dangerous: %s.", visible(r.Danger))
	}
	if len(rights) == 0 || r.Mode == protocol.FullAccess {
		return question, mode
	}
	lines := append([]string{fmt.Sprintf("In %s, %s wants to %s.", r.Distro, r.Tool, visible(r.Action))}, rights...)
	if r.Justification != "" {
		lines = append(lines, "The reason given: "+visible(r.Justification))
	}
	for line := range strings.Lines(r.Details) {
		lines = append(lines, "  | "+visible(strings.TrimSuffix(line, "\n")))
	}
	question.Message = strings.Join(lines, "\n")
	return question, mode
}

// visible spells out the characters that would move a cursor, reorder text or not be seen.
func visible(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) || r == '\t' {
			shown.WriteRune(r)
		} else {
			shown.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return shown.String()
}
