package reports

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Indent puts a prefix before each line.
func Indent(text, prefix string) string {
	return prefix + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n"+prefix)
}

// Printable spells out control characters, so that what an implementation printed cannot steer a terminal.
func Printable(text string) string {
	var safe strings.Builder
	for _, char := range text {
		if unicode.IsControl(char) && char != '\n' && char != '\t' {
			safe.WriteString(strings.Trim(strconv.QuoteRune(char), "'"))
		} else {
			safe.WriteRune(char)
		}
	}
	return safe.String()
}

// Shorten keeps both ends of a long text, since a script's arguments and what came instead of a value are at its end.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	short := fmt.Sprintf("%s … (%d bytes) … %s", text[:limit/2], len(text)-limit, text[len(text)-limit/2:])
	return strings.ToValidUTF8(short, "")
}

const maxLineRunes = 240

// oneLine keeps both ends of a long text, since what came instead is at its end.
func oneLine(text string) string {
	line := []rune(strings.ReplaceAll(strings.TrimSpace(text), "\n", " "))
	if len(line) <= maxLineRunes {
		return string(line)
	}
	return string(line[:maxLineRunes/2]) + " … " + string(line[len(line)-maxLineRunes/2:])
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
