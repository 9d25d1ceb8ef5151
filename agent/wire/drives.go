package wire

import "strings"

// CutDrive takes apart a clean Linux path that lies on a Windows drive under the automount root.
func CutDrive(linux, mountRoot string) (letter byte, rest string, onDrive bool) {
	rest, under := strings.CutPrefix(linux, strings.TrimSuffix(mountRoot, "/")+"/")
	name, rest, _ := strings.Cut(rest, "/")
	if !under || len(name) != 1 || name < "a" || name > "z" {
		return 0, "", false
	}
	return name[0], "/" + rest, true
}

// IsOnDrive is CutDrive's test alone.
func IsOnDrive(linux, mountRoot string) bool {
	_, _, onDrive := CutDrive(linux, mountRoot)
	return onDrive
}
