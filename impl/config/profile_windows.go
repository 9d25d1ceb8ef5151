package config

import "golang.org/x/sys/windows"

// profileDir asks Windows, as WSL does: %USERPROFILE% may say something else.
func profileDir() string {
	folder, _ := windows.KnownFolderPath(windows.FOLDERID_Profile, 0)
	return folder
}
