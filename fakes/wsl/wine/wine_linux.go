package wine

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/gangway-wsl/gangway/fakes/wsl"
)

const launcherProgram = "fakewsl-launcher.exe"

// Wine is this machine's Wine, with a template from which prefixes are cheap to make.
type Wine struct {
	loader, server string
	launcher       string
	template       string
}

// Open finds Wine, and makes the template if it is not cached. The folder binDir holds
// fakewsl-launcher.exe; by default it is the running executable's.
func Open(ctx context.Context, binDir string, log io.Writer) (*Wine, error) {
	// Debian keeps the programs themselves off PATH, behind scripts that print advice.
	w := &Wine{
		loader: firstProgram("/usr/lib/wine/wine64", "/usr/lib/wine/wine", "wine64", "wine"),
		server: firstProgram("/usr/lib/wine/wineserver64", "wineserver"),
	}
	if w.loader == "" || w.server == "" {
		return nil, &wsl.LackError{What: "Wine", Remedy: "run `ci/setup.sh --wine`"}
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if binDir == "" {
		binDir = filepath.Dir(self)
	}
	if w.launcher, err = filepath.Abs(filepath.Join(binDir, launcherProgram)); err != nil {
		return nil, err
	}
	if _, err := os.Stat(w.launcher); err != nil {
		return nil, fmt.Errorf("%s is not in %s: run `make build-windows`", launcherProgram, binDir)
	}
	if err := w.findTemplate(ctx, log); err != nil {
		return nil, fmt.Errorf("setting up Wine: %w", err)
	}
	return w, nil
}

func firstProgram(names ...string) string {
	for _, name := range names {
		if program, err := exec.LookPath(name); err == nil {
			return program
		}
	}
	return ""
}

func (w *Wine) findTemplate(ctx context.Context, log io.Writer) error {
	version, versionErr := exec.CommandContext(ctx, w.loader, "--version").Output()
	cache, err := os.UserCacheDir()
	if err = errors.Join(err, versionErr); err != nil {
		return err
	}
	w.template = filepath.Join(cache, "gangway", "wine", fmt.Sprintf("%.6x", sha256.Sum256(version)))
	if _, err := os.Stat(w.template); err == nil {
		return nil
	}
	fmt.Fprintln(log, "Making a Wine prefix, once, in", w.template)
	if err := os.MkdirAll(filepath.Dir(w.template), 0o755); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(w.template), "draft-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := w.fill(ctx, draft); err != nil {
		return err
	}
	if err := os.Rename(draft, w.template); !errors.Is(err, os.ErrExist) { // Another run may have been quicker.
		return err
	}
	return nil
}

// words runs a Windows program. Addresses are not randomised, since Debian's Wine has no preloader, and exits at
// once if the heap lands where Windows has a fixed page.
func (w *Wine) words(program ...string) []string {
	return append([]string{"setarch", "--addr-no-randomize", w.loader}, program...)
}

func (w *Wine) command(ctx context.Context, program ...string) *exec.Cmd {
	words := w.words(program...)
	return exec.CommandContext(ctx, words[0], words[1:]...)
}

func (w *Wine) fill(ctx context.Context, prefix string) error {
	boot := w.command(ctx, "wineboot", "--init")
	boot.Env = append(os.Environ(), w.variables(prefix, "")...)
	// The registry is on disk only once the server has gone.
	settle := exec.Command(w.server, "--wait")
	settle.Env = boot.Env
	if err := errors.Join(boot.Run(), settle.Run()); err != nil {
		return fmt.Errorf("wineboot: %w", err)
	}
	// Go's runtime needs this function, which Wine has only from version 8.15.
	const random = "bcryptprimitives.dll"
	file := filepath.Join(prefix, "drive_c", "windows", "system32", random)
	if _, err := os.Stat(file); err == nil {
		return nil
	}
	return os.WriteFile(file, forwarder(random, "ProcessPrng", "advapi32.SystemFunction036"), 0o644)
}

// variables keep Wine quiet, off the desktop and inside its prefix.
func (w *Wine) variables(prefix, alsoDisabled string) []string {
	return []string{
		"WINEPREFIX=" + prefix, "WINESERVER=" + w.server, "WINEDEBUG=-all", "TMPDIR=" + prefix,
		"WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe" + alsoDisabled + "=",
		"DISPLAY=", "WAYLAND_DISPLAY=", "LC_ALL=C.UTF-8", "USER=" + wsl.User,
	}
}
