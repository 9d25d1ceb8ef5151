package wslconf

import (
	"slices"
	"strings"
)

// commandKeys hold command lines, where a ; is meant as it is.
var commandKeys = []string{"boot.command", "wsl2.kernelCommandLine"}

// hasINIComment reports whether a statement's first ; was meant to start a comment, as in other INI files.
func (d Document) hasINIComment(s statement) bool {
	if s.semicolon < 0 {
		return false
	}
	if s.name == "" { // it starts the line, or follows a section's header
		return true
	}
	key, known := lookUp(s.key())
	if !known || slices.Contains(commandKeys, key.name) {
		return false
	}
	// In free text, such as a path, only a ; that stands apart looks like a comment.
	return key.rule != "" || strings.ContainsRune(" \t", rune(d.text[s.semicolon-1]))
}

// withHashComments turns the ; comments of some statements into # ones.
func (d Document) withHashComments(statements []statement) Document {
	text := []byte(d.text)
	for _, s := range statements {
		if d.hasINIComment(s) {
			text[s.semicolon] = '#'
		}
	}
	return newDocument(d.file, d.set, string(text))
}

// Mend drops a mark that WSL cannot read, and turns ; comments into # ones.
func (d Document) Mend() Document {
	// The keys under a header are known, and so are their comments, only once it is mended.
	headers := d.withHashComments(d.statements)
	return d.readable(headers.withHashComments(headers.statements).text)
}
