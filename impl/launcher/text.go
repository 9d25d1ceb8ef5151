package launcher

import (
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// Decode turns what a launch printed into text with LF line ends.
//
// A launcher that predates WSL_UTF8 writes UTF-16LE with no BOM, and Linux's UTF-8 lines can share
// the stream. Chinese has few zero bytes to go by, but every UTF-16 line ends in the same four.
func Decode(printed string) string {
	const wideLineEnd = "\r\x00\n\x00"
	var text strings.Builder
	for printed != "" {
		end := strings.Index(printed, wideLineEnd)
		if end < 0 {
			text.WriteString(printed)
			break
		}
		narrow := linuxLines.FindString(printed[:end])
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().String(printed[len(narrow):end])
		text.WriteString(narrow + wide + "\n")
		printed = printed[end+len(wideLineEnd):]
	}
	return strings.ToValidUTF8(strings.ReplaceAll(text.String(), "\r\n", "\n"), "\uFFFD")
}

// Linux's lines begin with "wsl: " or "<3>WSL" in single bytes.
var linuxLines = regexp.MustCompile(`^((wsl: |<\d>WSL)[^\n]*\n)*`)

// ExitError is a launch that did not do its job.
type ExitError struct {
	Status int
	Text   string
}

func newFailure(status int, stdout, stderr string) *ExitError {
	const mostQuoted = 2000
	text := strings.Join(strings.Fields(Decode(stderr)+" "+Decode(stdout)), " ")
	if len(text) > mostQuoted {
		text = "…" + strings.ToValidUTF8(text[len(text)-mostQuoted:], "")
	}
	return &ExitError{Status: status, Text: text}
}

func (f *ExitError) Error() string {
	if f.Text == "" {
		return fmt.Sprintf("wsl.exe exited with status %d and no message", f.Status)
	}
	return fmt.Sprintf("wsl.exe said %q", f.Text)
}
