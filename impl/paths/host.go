// Package paths converts between Windows' and Linux's spellings of a place. It is pure, and follows
// Windows' rules on any OS.
package paths

import (
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Host says where the Windows side lies.
type Host struct {
	ShareRoots []string          // besides Windows' own
	Drives     map[string]string // the host folder of a letter, where it is not the drive itself
}

// Anchor is what a path starts from.
type Anchor int

// The anchors.
const (
	Relative Anchor = iota
	Root
	Home
	Drive
	Share
)

// Ref is a path as a caller wrote it, taken apart.
type Ref struct {
	Anchor Anchor
	Distro string // of a Share
	Letter byte   // of a Drive, in lower case
	Rest   string // from the anchor on, as Linux spells it
}

// Parse takes a path apart. A backslash separates only in a path that starts as Windows' do;
// anywhere else it is part of a Linux name.
func (h Host) Parse(text string) (Ref, error) {
	if strings.ContainsRune(text, 0) {
		return Ref{}, protocol.Errorf(protocol.InvalidParams, "the path %q has a NUL character", text)
	}
	slashed := withoutDevicePrefix(strings.ReplaceAll(text, `\`, "/"))
	if ref, ok := h.parseWindows(slashed); ok {
		return ref, nil
	}
	switch {
	case strings.HasPrefix(text, `\\`):
		return Ref{}, protocol.Errorf(protocol.FSOutsideDistro, "%s is neither in a distro nor on a drive; give a Linux, drive or distro share path", text)
	case strings.HasPrefix(text, `\`): // a Linux path that has been through Windows' path functions
		return Ref{Anchor: Root, Rest: unescape(slashed)}, nil
	case strings.HasPrefix(text, "/"):
		return Ref{Anchor: Root, Rest: text}, nil
	case text == "~" || strings.HasPrefix(text, "~/"):
		return Ref{Anchor: Home, Rest: text[1:]}, nil
	case strings.HasPrefix(text, `~\`):
		return Ref{Anchor: Home, Rest: unescape(slashed[1:])}, nil
	}
	return Ref{Anchor: Relative, Rest: text}, nil
}

// IsWindows reports whether a path starts at a drive or a share.
func (h Host) IsWindows(text string) bool {
	ref, err := h.Parse(text)
	return err == nil && (ref.Anchor == Drive || ref.Anchor == Share)
}

func withoutDevicePrefix(slashed string) string {
	if rest, ok := below(slashed, "//?/UNC"); ok {
		return "/" + rest
	}
	if rest, ok := below(slashed, "//?"); ok && rest != "" {
		return rest[1:]
	}
	return slashed
}

func (h Host) parseWindows(slashed string) (Ref, bool) {
	for _, roots := range [][]string{h.ShareRoots, {"//wsl.localhost", "//wsl$"}} {
		for _, root := range roots {
			if rest, ok := below(slashed, root); ok {
				distro, rest, _ := strings.Cut(strings.TrimLeft(rest, "/"), "/")
				return Ref{Anchor: Share, Distro: distro, Rest: unescape(rest)}, distro != ""
			}
		}
	}
	for letter, folder := range h.Drives {
		if rest, ok := below(slashed, folder); ok {
			return Ref{Anchor: Drive, Letter: letter[0] | 0x20, Rest: unescape(rest)}, true
		}
	}
	if len(slashed) >= 2 && isLetter(slashed[0]|0x20) && slashed[1] == ':' && (len(slashed) == 2 || slashed[2] == '/') {
		return Ref{Anchor: Drive, Letter: slashed[0] | 0x20, Rest: unescape(slashed[2:])}, true
	}
	return Ref{}, false
}

func isLetter(lower byte) bool { return lower >= 'a' && lower <= 'z' }

// below gives the rest of a path that starts with a Windows folder, whose letter case is no matter.
func below(slashed, folder string) (rest string, ok bool) {
	folder = strings.TrimRight(strings.ReplaceAll(folder, `\`, "/"), "/")
	if len(slashed) < len(folder) || !strings.EqualFold(slashed[:len(folder)], folder) {
		return "", false
	}
	rest = slashed[len(folder):]
	return rest, rest == "" || rest[0] == '/'
}

// Folder gives the path by which the host itself opens a place on a drive.
func (h Host) Folder(place Ref) (string, error) {
	for letter, folder := range h.Drives {
		if letter[0]|0x20 == place.Letter {
			return join(folder, place.Rest)
		}
	}
	return place.DrivePath()
}

// DrivePath spells a place on a drive as Windows does.
func (r Ref) DrivePath() (string, error) {
	return join(string(r.Letter&^0x20)+`:\`, r.Rest)
}

// join appends a Linux path to a host folder, with that folder's kind of slash.
func join(folder, linux string) (string, error) {
	linux = strings.Trim(linux, "/")
	if linux == "" {
		return folder, nil
	}
	if strings.HasPrefix(folder, "/") {
		return strings.TrimRight(folder, "/") + "/" + linux, nil
	}
	escaped, err := escape(linux)
	return strings.TrimRight(folder, `\/`) + `\` + strings.ReplaceAll(escaped, "/", `\`), err
}
