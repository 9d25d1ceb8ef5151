package backend

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
)

//go:embed keeper.sh
var keeperScript []byte

// keeper is a process that owns a backend's folder and engine, so that they go even if we are killed.
type keeper struct {
	folder string
	orders io.Writer
	close  func() error
}

func startKeeper() (*keeper, error) {
	// Not /tmp, which may be in memory: fsync in a distro must be real.
	parent, err := filepath.EvalSymlinks(cmp.Or(os.Getenv("FAKEWSL_TMPDIR"), "/var/tmp"))
	if err != nil {
		return nil, fmt.Errorf("set FAKEWSL_TMPDIR to a folder on a disk: %w", err)
	}
	folder, err := os.MkdirTemp(parent, "fakewsl-")
	if err == nil {
		folder, err = filepath.Abs(folder)
	}
	if err != nil {
		return nil, fmt.Errorf("set FAKEWSL_TMPDIR to a writable folder on a disk: %w", err)
	}
	script := filepath.Join(folder, "keeper.sh")
	command := exec.Command("/bin/sh", script) // It must outlive us.
	var output bytes.Buffer
	command.Dir, command.Stderr, command.SysProcAttr = "/", &output, &syscall.SysProcAttr{Setsid: true}
	orders, err := command.StdinPipe()
	if err = errors.Join(err, os.WriteFile(script, keeperScript, 0o600)); err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	return &keeper{folder: folder, orders: orders, close: sync.OnceValue(func() error {
		if err := errors.Join(orders.Close(), command.Wait()); err != nil {
			return fmt.Errorf("removing %s: %w: %s", folder, err, strings.TrimSpace(output.String()))
		}
		return nil
	})}, nil
}

// order calls a function of the keeper's script.
func (k *keeper) order(function, argument string) error {
	_, err := fmt.Fprintln(k.orders, function, argument)
	return err
}
