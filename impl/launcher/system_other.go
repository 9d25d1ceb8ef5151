//go:build !windows

package launcher

import "os/exec"

func systemLauncher() (string, error) { return exec.LookPath("wsl.exe") }
