// Package prose is all that wsl.exe says of its own: its messages in three languages, and their encoding.
package prose

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/gangway-wsl/gangway/fakes/wsl"
)

// Message is one format string in each language.
type Message struct {
	english, chinese, german string
}

// Text is a message with its arguments.
type Text struct {
	message Message
	args    []any
}

// With fills a message in.
func (m Message) With(args ...any) Text {
	return Text{m, args}
}

// In spells the text in a language.
func (t Text) In(language wsl.Language) string {
	format := t.message.english
	switch language {
	case wsl.Chinese:
		format = t.message.chinese
	case wsl.German:
		format = t.message.german
	case wsl.English:
	}
	return fmt.Sprintf(format, t.args...)
}

// LauncherError is a failure of wsl.exe itself. It goes to stdout, with exit status -1.
type LauncherError struct {
	Text Text
	// Code is such as "Wsl/Service/WSL_E_DISTRO_NOT_FOUND". Some failures have none.
	Code string
}

// Fail makes a failure that has a code line.
func (m Message) Fail(code string, args ...any) *LauncherError {
	return &LauncherError{m.With(args...), code}
}

// Refuse makes a failure that has no code line.
func (m Message) Refuse(args ...any) *LauncherError {
	return m.Fail("", args...)
}

// In spells the failure in a language.
func (f *LauncherError) In(language wsl.Language) string {
	if f.Code == "" {
		return f.Text.In(language)
	}
	return f.Text.In(language) + "\n" + codeLine.With(f.Code).In(language)
}

func (f *LauncherError) Error() string {
	return f.In(wsl.English)
}

// Encode ends each line with CRLF, and gives UTF-16LE with no BOM unless UTF-8 is asked for.
func Encode(utf8 bool, lines ...string) []byte {
	if len(lines) == 0 {
		return nil
	}
	text := []byte(strings.ReplaceAll(strings.Join(lines, "\n")+"\n", "\n", "\r\n"))
	if utf8 {
		return text
	}
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().Bytes(text) // It replaces what it cannot encode.
	return encoded
}
