// Package conf reads /etc/wsl.conf and .wslconfig by WSL's own rules, which are not those of INI files.
package conf

import (
	"fmt"
	"strings"

	"github.com/gangway-wsl/gangway/fakes/wsl/prose"
)

const blanks = " \t"

var escapes = map[byte]string{'\\': `\`, '"': `"`, 'b': "\b", 'n': "\n", 't': "\t", '\r': "", '\n': ""}

// parser walks a file, and hands each setting to its key.
type parser struct {
	file, rest, section string
	line                int
	keys                map[string]*key
	warnings            []prose.Text
}

// parse returns the warnings. A syntax error costs its line if the file is forgiving, and otherwise all the rest.
func parse(file, text string, keys map[string]*key, forgiving bool) []prose.Text {
	p := parser{file: file, rest: text, line: 1, keys: keys}
	for p.rest != "" {
		sound := p.statement()
		if !sound && !forgiving {
			break
		}
		// A lone CR ends a statement too, but neither a comment nor a broken line.
		if sound && !strings.HasPrefix(p.rest, "\r\n") && p.accept("\r") {
			continue
		}
		_, p.rest, _ = strings.Cut(p.rest, "\n")
		p.line++
	}
	return p.warnings
}

func (p *parser) place() string {
	return fmt.Sprintf("%s:%d", p.file, p.line)
}

// warn returns false, for a caller that has met a syntax error.
func (p *parser) warn(message prose.Message, args ...any) bool {
	p.warnings = append(p.warnings, message.With(append(args, p.place())...))
	return false
}

func (p *parser) accept(token string) bool {
	rest, found := strings.CutPrefix(p.rest, token)
	p.rest = rest
	return found
}

func (p *parser) skipBlanks() {
	p.rest = strings.TrimLeft(p.rest, blanks)
}

func (p *parser) atLineEnd() bool {
	p.skipBlanks()
	return p.rest == "" || strings.ContainsAny(p.rest[:1], "#\r\n")
}

// name takes an ASCII letter, then letters and digits.
func (p *parser) name() string {
	const letters, digits = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	name := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, letters+digits))]
	if name == "" || strings.Contains(digits, name[:1]) {
		return ""
	}
	p.accept(name)
	return name
}

func (p *parser) statement() bool {
	switch {
	case p.atLineEnd():
		return true
	case p.accept("["):
		return p.sectionHeader()
	default:
		return p.setting()
	}
}

func (p *parser) sectionHeader() bool {
	name := p.name()
	if name == "" {
		return p.warn(prose.InvalidSection)
	}
	// WSL stores the name at once, and its length only if the line proves sound.
	if length := len(p.section) - len("."); length > 0 {
		p.section = (name + strings.Repeat("\x00", length))[:length] + "."
	}
	if !p.accept("]") {
		return p.warn(prose.Expected, "']'")
	}
	if !p.atLineEnd() {
		return p.warn(prose.Expected, `' ' or '\n'`)
	}
	p.section = name + "."
	if strings.HasPrefix(p.rest, "\r") {
		p.line++ // WSL counts the CR of such a line as a line.
	}
	return true
}

func (p *parser) setting() bool {
	name := p.name()
	if name == "" {
		return p.warn(prose.InvalidKey)
	}
	if p.skipBlanks(); !p.accept("=") {
		return p.warn(prose.Expected, "'='")
	}
	p.skipBlanks()
	value, ok := p.value()
	if ok {
		p.assign(asInC(p.section+name), asInC(value))
	}
	return ok
}

// asInC ends a text at its first NUL.
func asInC(text string) string {
	text, _, _ = strings.Cut(text, "\x00")
	return text
}

func (p *parser) value() (string, bool) {
	var value strings.Builder
	quoted, trimmedLength := false, 0
	for p.rest != "" && p.rest[0] != '\n' && p.rest[0] != '\r' && (quoted || p.rest[0] != '#') {
		c := p.rest[0]
		switch p.rest = p.rest[1:]; c {
		case '"':
			quoted = !quoted
		case '\\':
			if !p.escape(&value) {
				return "", false
			}
		default:
			value.WriteByte(c)
		}
		if c != ' ' && c != '\t' {
			trimmedLength = value.Len()
		}
	}
	if quoted {
		return "", p.warn(prose.Expected, `"`)
	}
	return value.String()[:trimmedLength], true
}

func (p *parser) escape(value *strings.Builder) bool {
	if p.rest == "" {
		return p.warn(prose.InvalidEscape, "")
	}
	c := p.rest[0]
	plain, known := escapes[c]
	if !known {
		return p.warn(prose.InvalidEscape, string(rune(c)))
	}
	if p.rest = p.rest[1:]; c == '\n' {
		p.line++
	}
	value.WriteString(plain)
	return true
}

// assign lets the first mention of a key win, even if its value is invalid.
func (p *parser) assign(name, value string) {
	key := p.keys[strings.ToLower(name)]
	switch {
	case key == nil:
		p.warn(prose.UnknownKey, name)
	case key.firstName != "":
		p.warn(prose.DuplicateKey, name, key.firstName, key.firstPlace)
	default:
		key.firstName, key.firstPlace = name, p.place()
		if !key.set(value) {
			p.warn(key.invalid, append([]any{value, name}, key.hints...)...)
		}
	}
}
