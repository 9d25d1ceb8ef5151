//go:build !linux

package main

import (
	"errors"
	"os"

	"github.com/gangway-wsl/gangway/fakes/wsl/cmdline"
	"github.com/gangway-wsl/gangway/fakes/wsl/link"
)

func commandLine() string {
	return cmdline.Join(os.Args[1:])
}

func launch(string, link.Invocation) (int, error) {
	return statusLostLink, errors.New("the fake service can be reached only from Linux")
}
