package permit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gangway-wsl/gangway/impl/site"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// question words the request, and gives the mode that a yes grants. Gangway's own lines come first,
// and the caller's text is marked, so that it cannot pose as one of them.
func (r Request) question(s site.Site) (protocol.Question, protocol.Mode) {
	question, mode := protocol.Question{Tool: r.Tool}, s.Mode
	var rights []string
	need := func(need protocol.Need, format string, args ...any) {
		question.Needs, rights = append(question.Needs, need), append(rights, fmt.Sprintf(format, args...))
	}
	switch {
	case r.Root:
		mode = protocol.FullAccess
		need(protocol.NeedRoot, "It would act as root, outside the sandbox.")
	case IsWider(r.Wanted, s.Mode):
		mode = r.Wanted
		need(protocol.NeedWiderMode, "It would act under %s instead of %s.", r.Wanted, s.Mode)
	}
	if r.Danger != "" {
		need(protocol.NeedDangerous, "This is dangerous: %s.", inline(r.Danger))
	}
	lasting := "A yes lasts for this one call."
	if len(r.Grants) > 0 && mode != protocol.FullAccess {
		question.Grants, question.Lasts, question.Choices = r.Grants, cmp.Or(r.Lasts, usualLifetime(r.Grants)), protocol.Lifetimes
		if lasting = "A yes lasts " + Spoken(question.Lasts) + "."; len(rights) > 0 {
			lasting = "After a yes, a grant lasts " + Spoken(question.Lasts) + ", and the rest for this one call."
		}
		question.Needs = append(question.Needs, protocol.NeedGrant)
		for _, grant := range r.Grants {
			rights = append(rights, fmt.Sprintf("The grant %s lets commands %s.", code(string(grant)), meaning(grant)))
		}
	}
	if len(rights) == 0 || s.Mode == protocol.FullAccess {
		return question, mode
	}
	lines := slices.Concat([]string{fmt.Sprintf("In %s, %s wants to %s.", s.Distro, r.Tool, inline(r.Action))}, rights, []string{lasting})
	if r.Justification != "" {
		lines = append(lines, "The reason given: "+code(r.Justification))
	}
	question.Message = strings.Join(append(lines, numbered(r.Details)...), "\n")
	return question, mode
}

// usualLifetime is how long a plain yes lasts. Leave to plant a program, or to destroy, is not kept.
func usualLifetime(grants []protocol.Grant) protocol.Lifetime {
	for _, grant := range grants {
		if kind := grant.Kind(); kind == protocol.GrantGit || kind == protocol.GrantProtected || kind == protocol.GrantHistory {
			return protocol.ForCall
		}
	}
	return protocol.ForConversation
}

// Spoken gives a lifetime as it completes "A yes lasts".
func Spoken(lasts protocol.Lifetime) string {
	return map[protocol.Lifetime]string{
		protocol.ForCall:         "for this one call",
		protocol.ForConversation: "for this conversation",
		protocol.ForWorkspace:    "always in this workspace",
	}[lasts]
}

// meaning completes "The grant lets commands".
func meaning(grant protocol.Grant) string {
	if grant == protocol.SSHAgent {
		return "sign and log in with the keys in your ssh-agent, without seeing them"
	}
	return map[protocol.GrantKind]string{
		protocol.GrantHost:      "connect to that host, and send it whatever they can read",
		protocol.GrantPort:      "use the service on that port of localhost, which acts with its own rights",
		protocol.GrantRead:      "read that path, which the sandbox hides",
		protocol.GrantWrite:     "change and delete all that is at that path",
		protocol.GrantSocket:    "use the service at that socket, which acts with its own rights",
		protocol.GrantVariable:  "see that secret variable",
		protocol.GrantGit:       "set that key, by which your own git would run a program outside the sandbox",
		protocol.GrantProtected: "change that path, which your own tools run outside the sandbox",
		protocol.GrantHistory:   "remove that repository's history",
	}[grant.Kind()]
}

const lineEnd = '↵'

// numbered shows a script so that its lines stay apart where a renderer joins them, as DSH's does, and
// so that Markdown hides no part of it. Only Gangway can write the mark that ends a line.
func numbered(text string) []string {
	lines := slices.Collect(strings.Lines(text))
	for i, line := range lines {
		lines[i] = fmt.Sprintf("[line %d of %d] %s %c", i+1, len(lines), code(strings.TrimSuffix(line, "\n")), lineEnd)
	}
	return lines
}

// code marks one line of a caller's text as a Markdown code span, which also reads well as it is.
func code(text string) string {
	text, fence := visible(text, ""), "`"
	for strings.Contains(text, fence) {
		fence += fence
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// inline makes a caller's text safe inside one of Gangway's sentences.
func inline(text string) string { return visible(text, "<`[") }

// visible spells out the characters that would move a cursor, reorder text or not be seen.
func visible(text, also string) string {
	var shown strings.Builder
	for _, r := range text {
		switch {
		case r == lineEnd || strings.ContainsRune(also, r):
			fmt.Fprintf(&shown, `\u%04x`, r)
		case unicode.IsGraphic(r) || r == '\t':
			shown.WriteRune(r)
		default:
			shown.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return shown.String()
}

// withoutAsking says what the user can do about a question that cannot be put to them.
func withoutAsking(s site.Site, question protocol.Question) string {
	if slices.Equal(question.Needs, []protocol.Need{protocol.NeedGrant}) {
		return "The user can allow it with: " + AddLine(s, question.Grants)
	}
	return "The user can do it themselves, or choose the mode " + string(protocol.FullAccess)
}

// AddLine is the command by which the user adds grants to a site's workspace.
func AddLine(s site.Site, grants []protocol.Grant) string {
	words := []string{"gangway", "grants", "add", "-d", s.Distro, "-w", s.Workspace}
	for _, grant := range grants {
		words = append(words, string(grant))
	}
	for i, word := range words {
		if strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz0123456789-_./:") != "" || word == "" {
			// PowerShell's quoting, which also takes curved quotes for straight ones.
			words[i] = "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace(visible(word, "")) + "'"
		}
	}
	return strings.Join(words, " ")
}
