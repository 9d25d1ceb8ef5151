package backend

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/moby/moby/client"

	"github.com/gangway-wsl/gangway/fakes/wsl"
)

const (
	pingTimeout        = 5 * time.Second
	podmanStartTimeout = 30 * time.Second
)

// engine is a container engine that answers.
type engine struct {
	name, address string
	client        *client.Client
}

// findEngine uses the engine that runs on this machine, or else starts podman.
func findEngine(ctx context.Context, keeper *keeper) (*engine, error) {
	for _, address := range engineAddresses() {
		found, err := connect(ctx, "the container engine at "+address, address)
		if err == nil {
			return found, keeper.order("use_engine", address)
		}
	}
	if _, err := exec.LookPath("podman"); err != nil {
		return nil, &wsl.LackError{What: "a container engine", Remedy: "start Docker, or install podman"}
	}
	return startPodman(ctx, keeper)
}

// engineAddresses has only Unix sockets: a container shares folders and descriptors with us, so its engine cannot be remote.
func engineAddresses() []string {
	if address := os.Getenv("DOCKER_HOST"); strings.HasPrefix(address, "unix://") {
		return []string{address}
	}
	addresses := []string{client.DefaultDockerHost}
	if runtime := os.Getenv("XDG_RUNTIME_DIR"); runtime != "" {
		addresses = append(addresses, "unix://"+runtime+"/docker.sock")
	}
	return addresses
}

func connect(ctx context.Context, name, address string) (*engine, error) {
	api, err := client.New(client.WithHost(address))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	if _, err := api.Ping(ctx, client.PingOptions{NegotiateAPIVersion: true}); err != nil {
		return nil, errors.Join(err, api.Close())
	}
	return &engine{name: name, address: address, client: api}, nil
}

// startPodman has the keeper run a service with settings and storage of its own, so the user's are left alone.
func startPodman(ctx context.Context, keeper *keeper) (found *engine, err error) {
	home, err := writePodmanSettings()
	if err == nil {
		err = keeper.order("start_podman", home)
	}
	if err != nil {
		return nil, fmt.Errorf("podman could not be set up: %w", err)
	}
	pause := backoff.NewExponentialBackOff(backoff.WithInitialInterval(10*time.Millisecond),
		backoff.WithMaxInterval(50*time.Millisecond), backoff.WithMaxElapsedTime(podmanStartTimeout))
	err = backoff.Retry(func() error {
		if transcript, err := os.ReadFile(filepath.Join(keeper.folder, "podman.failed")); err == nil {
			return backoff.Permanent(errors.New(lastLines(string(transcript))))
		}
		found, err = connect(ctx, "a podman service of its own", "unix://"+filepath.Join(keeper.folder, "podman.sock"))
		return err
	}, backoff.WithContext(pause, ctx))
	if err != nil {
		return nil, fmt.Errorf("podman did not start: %w", err)
	}
	return found, nil
}

// podmanSettings need no systemd, no network set-up, and no limits that a user may lack. HOME stands for their folder.
var podmanSettings = map[string]string{
	"containers.conf": `[containers]
default_ulimits = []
netns = "none"

[engine]
cgroup_manager = "cgroupfs"
events_logger = "file"
lock_type = "file"
tmp_dir = "HOME/run/libpod/tmp"

[network]
network_config_dir = "HOME/networks"
`,
	"storage.conf": `[storage]
driver = "overlay"
graphroot = "HOME/storage"
rootless_storage_path = "HOME/storage"
runroot = "HOME/run/containers"

[storage.options.overlay]
skip_mount_home = "true"
`,
}

func writePodmanSettings() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	home := filepath.Join(cache, "gangway", "podman")
	err = os.MkdirAll(filepath.Join(home, "run"), 0o700)
	for name, template := range podmanSettings {
		// Left alone if it is right, since another run may be reading it.
		file, settings := filepath.Join(home, name), strings.ReplaceAll(template, "HOME", home)
		if _, missing := exec.LookPath("runc"); missing == nil {
			settings = strings.Replace(settings, "[engine]\n", "[engine]\nruntime = \"runc\"\n", 1)
		}
		if current, _ := os.ReadFile(file); string(current) != settings {
			err = errors.Join(err, os.WriteFile(file, []byte(settings), 0o600))
		}
	}
	return home, err
}
