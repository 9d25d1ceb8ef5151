package paths

import (
	"strings"
	"unicode/utf8"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// escapeBase is added by WSL to each character that a Windows name cannot hold.
const escapeBase = 0xF000

func isForbidden(character rune) bool {
	return character > 0 && character < 0x20 || strings.ContainsRune(`"*:<>?\|`, character)
}

func isEscape(character rune) bool { return isForbidden(character - escapeBase) }

// escape refuses a path that Windows would take for another file's.
func escape(linux string) (string, error) {
	if strings.ContainsFunc(linux, isEscape) || !utf8.ValidString(linux) {
		return "", protocol.Errorf(protocol.FSIOError,
			"%+q has no Windows spelling of its own: it holds a character that WSL uses as an escape, or bytes that are not UTF-8; rename it", "/"+linux)
	}
	return strings.Map(func(character rune) rune {
		if isForbidden(character) {
			return character + escapeBase
		}
		return character
	}, linux), nil
}

func unescape(windows string) string {
	return strings.Map(func(character rune) rune {
		if isEscape(character) {
			return character - escapeBase
		}
		return character
	}, windows)
}
