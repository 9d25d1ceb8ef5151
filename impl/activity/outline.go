package activity

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gangway-wsl/gangway/agent/script"
)

const (
	omitted = "…"

	maxOutlineBytes = 400
	maxParsedBytes  = 8 << 10
)

// withVerbs is the programs whose first words are verbs, and not data.
var withVerbs = strings.Fields("apt apt-get bun cargo conda deno dnf docker dotnet gem gh git go gradle kubectl make mvn " +
	"npm npx pip pip3 pnpm podman poetry rustup sudo systemctl uv yarn")

// Outline gives a command without whatever could be a secret. No rule tells a password from any other
// word, so it keeps only what it knows: programs, their verbs, the names of flags and variables, paths,
// and the hosts of URLs.
func Outline(command string) string {
	cut := len(command) > maxParsedBytes
	var calls []string
	for statement, err := range script.Statements(command[:min(len(command), maxParsedBytes)]) {
		if err != nil {
			cut = true
			break
		}
		syntax.Walk(statement, func(node syntax.Node) bool {
			if each, is := node.(*syntax.Stmt); is {
				if words := outlineOf(each); len(words) > 0 {
					calls = append(calls, strings.Join(slices.Compact(words), " "))
				}
			}
			return true
		})
	}
	if cut {
		calls = append(calls, omitted)
	}
	text := strings.Join(calls, "; ")
	if len(text) > maxOutlineBytes {
		text = strings.ToValidUTF8(text[:maxOutlineBytes], "") + omitted
	}
	return text
}

func outlineOf(statement *syntax.Stmt) (words []string) {
	switch command := statement.Cmd.(type) {
	case *syntax.DeclClause:
		words = append([]string{command.Variant.Value}, assigned(command.Args)...)
	case *syntax.CallExpr:
		words = append(assigned(command.Assigns), called(command.Args)...)
	}
	for _, redirect := range statement.Redirs {
		if target := redirect.Word.Lit(); redirect.Op == syntax.RdrOut || redirect.Op == syntax.AppOut {
			words = append(words, redirect.Op.String()+keptIf(isTame(target), target))
		}
	}
	return words
}

func assigned(assignments []*syntax.Assign) (words []string) {
	for _, each := range assignments {
		if each.Name != nil {
			words = append(words, each.Name.Value+"="+omitted)
		}
	}
	return words
}

func called(arguments []*syntax.Word) (words []string) {
	verbs, isValue := 0, false
	for i, argument := range arguments {
		word := literal(argument)
		name, _, hasValue := strings.Cut(word, "=")
		shown := omitted
		switch {
		case i == 0:
			if shown = keptIf(isTame(word), word); slices.Contains(withVerbs, path.Base(word)) {
				verbs = 2
			}
		case strings.HasPrefix(word, "--") && isLowerCase(name[2:]):
			if shown = name; hasValue {
				shown += "=" + omitted
			}
		case strings.HasPrefix(word, "-"): // a value may be joined to it, as in -psecret
			shown = keptIf(len(word) <= 4 && isLowerCase(strings.ToLower(word)) && !strings.HasPrefix(word, "-p") || word == "-p", word)
		case isValue:
		case strings.Contains(word, "://"):
			if address, err := url.Parse(word); err == nil && isTame(address.Hostname()) {
				shown = address.Scheme + "://" + address.Hostname() + "/" + omitted
			}
		case i <= verbs && isLowerCase(word) || isPath(word):
			shown = word
		}
		words, isValue = append(words, shown), !hasValue && announcesSecret(word)
	}
	return words
}

// literal gives a word that needs no expansion, and otherwise "".
func literal(word *syntax.Word) string {
	if len(word.Parts) == 1 {
		switch quoted := word.Parts[0].(type) {
		case *syntax.SglQuoted:
			return quoted.Value
		case *syntax.DblQuoted:
			return (&syntax.Word{Parts: quoted.Parts}).Lit()
		}
	}
	return word.Lit()
}

func announcesSecret(word string) bool {
	word = strings.ToLower(word)
	return word == "-p" || word == "-u" || word == "-a" || slices.ContainsFunc([]string{"pass", "secret", "token", "key", "auth", "login"},
		func(mark string) bool { return strings.Contains(word, mark) })
}

func isLowerCase(word string) bool {
	return len(word) <= 24 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz-") == ""
}

func isPath(word string) bool {
	extension := path.Ext(word)
	rooted := slices.ContainsFunc([]string{"/", "./", "../", "~/"}, func(start string) bool { return strings.HasPrefix(word, start) })
	return isTame(word) && (rooted || word == "." || len(extension) > 1 && len(extension) <= 5 && isLowerCase(extension[1:]))
}

// isTame reports whether a word is made of short pieces, as names are and as keys are not.
func isTame(word string) bool {
	pieces := strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune("/.-_~*+[", r) })
	return word != "" && len(word) <= 120 && !slices.ContainsFunc(pieces, func(piece string) bool {
		mixed := strings.ContainsFunc(piece, unicode.IsDigit) && strings.ContainsFunc(piece, unicode.IsLetter)
		odd := strings.ContainsFunc(piece, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		return odd || len(piece) > 20 || mixed && len(piece) > 8
	})
}

func keptIf(known bool, word string) string {
	if known {
		return word
	}
	return omitted
}
