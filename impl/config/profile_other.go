//go:build !windows

package config

import "os"

func profileDir() string {
	folder, _ := os.UserHomeDir()
	return folder
}
