package launcher

import (
	"path/filepath"

	"golang.org/x/sys/windows"
)

// systemLauncher never searches PATH or the working folder, where a project could plant a wsl.exe.
func systemLauncher() (string, error) {
	system32, err := windows.GetSystemDirectory()
	return filepath.Join(system32, "wsl.exe"), err
}
