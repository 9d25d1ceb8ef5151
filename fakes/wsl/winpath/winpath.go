// Package winpath translates paths between Windows and a distro, as wslpath does.
package winpath

import (
	"path"
	"strings"
)

// escapeBase starts the private-use characters that stand for those which Windows forbids in a name.
const escapeBase = 0xF000

// Mount is a folder of a drive, seen in a distro.
type Mount struct {
	// Windows is such as `C:` or `C:\Users`.
	Windows string
	Linux   string
}

// Table is one distro's view of Windows.
type Table struct {
	Distro string
	Mounts []Mount
}

// CutDrive splits an absolute drive path into its upper-case letter and the rest, with forward slashes.
func CutDrive(windows string) (letter, rest string, ok bool) {
	slashed := strings.ReplaceAll(windows, `\`, "/")
	if len(slashed) < 2 || slashed[1] != ':' || len(slashed) > 2 && slashed[2] != '/' {
		return "", "", false
	}
	letter = strings.ToUpper(slashed[:1])
	return letter, slashed[2:], letter >= "A" && letter <= "Z"
}

// IsAbsolute tells a drive or UNC path from any other.
func IsAbsolute(windows string) bool {
	_, _, onDrive := CutDrive(windows)
	return onDrive || strings.HasPrefix(strings.ReplaceAll(windows, `\`, "/"), "//")
}

// ToLinux translates an absolute path on a mounted drive or on this distro's share.
func (t Table) ToLinux(windows string) (string, bool) {
	slashed := strings.ReplaceAll(windows, `\`, "/")
	for _, host := range []string{"//wsl.localhost/", "//wsl$/"} {
		if rest, ok := cutFolder(slashed, host+t.Distro, strings.EqualFold); ok {
			return "/" + strings.Map(unescape, strings.TrimPrefix(rest, "/")), true
		}
	}
	for _, mount := range t.Mounts {
		if rest, ok := cutFolder(slashed, strings.ReplaceAll(mount.Windows, `\`, "/"), strings.EqualFold); ok {
			return mount.Linux + rest, true
		}
	}
	return "", false
}

// ToWindows translates an absolute Linux path. Whatever is not on a drive is on the share.
func (t Table) ToWindows(linux string) string {
	linux = path.Clean(linux)
	root, rest := `\\wsl.localhost\`+t.Distro, linux
	for _, mount := range t.Mounts {
		below, ok := cutFolder(linux, mount.Linux, func(a, b string) bool { return a == b })
		if ok && len(below) < len(rest) {
			root, rest = mount.Windows, below
		}
	}
	if rest == "" && strings.HasSuffix(root, ":") {
		rest = "/"
	}
	return root + EscapeRelative(rest)
}

// EscapeRelative respells Linux names, and the slashes between them, for Windows.
func EscapeRelative(linux string) string {
	return strings.ReplaceAll(strings.Map(escape, linux), "/", `\`)
}

func cutFolder(full, folder string, equal func(a, b string) bool) (string, bool) {
	if len(full) < len(folder) || !equal(full[:len(folder)], folder) {
		return "", false
	}
	rest := full[len(folder):]
	return rest, rest == "" || rest[0] == '/'
}

func forbidden(c rune) bool {
	return c > 0 && c < ' ' || strings.ContainsRune(`"*:<>?\|`, c)
}

func escape(c rune) rune {
	if forbidden(c) {
		return escapeBase + c
	}
	return c
}

func unescape(c rune) rune {
	if c > escapeBase && forbidden(c-escapeBase) {
		return c - escapeBase
	}
	return c
}
