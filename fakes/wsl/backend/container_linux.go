package backend

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strconv"
	"sync"

	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/client"
	"github.com/testcontainers/testcontainers-go"
	tclog "github.com/testcontainers/testcontainers-go/log"

	"github.com/gangway-wsl/gangway/fakes/wsl/batch"
	"github.com/gangway-wsl/gangway/fakes/wsl/images"
	"github.com/gangway-wsl/gangway/fakes/wsl/link"
)

// ownerLabel marks a container with the folder of the backend that started it.
const ownerLabel = "fakewsl.folder"

// fuseDevice serves the drives, and whatever a distro's user mounts.
const fuseDevice = "/dev/fuse"

// Where a container has the files of this machine.
const (
	containerInit   = "/fakewsl-init"
	containerGoRoot = "/goroot"
)

type containers struct {
	engine   *engine
	provider *testcontainers.DockerProvider
	owner    string
}

func openContainers(ctx context.Context, keeper *keeper, progress io.Writer) (starter, string, error) {
	engine, err := findEngine(ctx, keeper)
	if err != nil {
		return nil, "", err
	}
	c := containers{engine: engine, owner: keeper.folder}
	if c.provider, err = newProvider(engine); err != nil {
		return nil, "", fmt.Errorf("%s does not work: %w", engine.name, err)
	}
	if err := c.ensureImage(ctx, progress); err != nil {
		return nil, "", fmt.Errorf("the distro image could not be built: %w", err)
	}
	return c.start, engine.name, nil
}

var providerSetup sync.Mutex

// newProvider lends testcontainers the variables that are its only way to be configured.
// Its reaper is off because that needs a registry, and the keeper does its job.
func newProvider(engine *engine) (*testcontainers.DockerProvider, error) {
	providerSetup.Lock()
	defer providerSetup.Unlock()
	for name, value := range map[string]string{"DOCKER_HOST": engine.address, "TESTCONTAINERS_RYUK_DISABLED": "true"} {
		if old, wasSet := os.LookupEnv(name); wasSet {
			defer os.Setenv(name, old)
		} else {
			defer os.Unsetenv(name)
		}
		if err := os.Setenv(name, value); err != nil {
			return nil, err
		}
	}
	tclog.SetDefault(log.New(io.Discard, "", 0))
	provider, err := testcontainers.NewDockerProvider()
	if err == nil {
		provider.SetClient(engine.client) // It would keep to the first address that this process gave it.
	}
	return provider, err
}

func (c containers) start(ctx context.Context, init, folder, goRoot string) (func() string, error) {
	binds := []string{init + ":" + containerInit + ":ro", folder + ":" + folder}
	if goRoot != "" {
		binds, goRoot = append(binds, goRoot+":"+containerGoRoot+":ro"), containerGoRoot
	}
	started, err := c.provider.RunContainer(ctx, testcontainers.ContainerRequest{
		Image:      images.Name(),
		Entrypoint: []string{containerInit, folder, goRoot},
		Env:        map[string]string{link.RoleVariable: link.RoleHost, link.BatchVariable: strconv.FormatBool(batch.Entered())},
		Labels:     map[string]string{ownerLabel: c.owner},
		HostConfigModifier: func(config *container.HostConfig) {
			config.Binds, config.NetworkMode, config.AutoRemove, config.Init = binds, "none", true, new(false)
			// What it takes to make namespaces and mounts, and for bwrap to work in them.
			config.CapAdd = []string{"SYS_ADMIN"}
			config.SecurityOpt = []string{"seccomp=unconfined", "apparmor=unconfined", "label=disable"}
			if _, err := os.Stat(fuseDevice); err == nil {
				config.Devices = []container.DeviceMapping{{PathOnHost: fuseDevice, PathInContainer: fuseDevice, CgroupPermissions: "rwm"}}
				config.CapAdd = append(config.CapAdd, "MKNOD")
			}
			config.PidsLimit = new(int64(-1))
		},
	})
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s could not start a container: %w", c.engine.name, err), testcontainers.TerminateContainer(started))
	}
	// The wait ends with the start, because podman spends a core on it.
	return func() string {
		ended := c.engine.client.ContainerWait(ctx, started.GetContainerID(), client.ContainerWaitOptions{Condition: container.WaitConditionNotRunning})
		select {
		case result := <-ended.Result:
			return fmt.Sprintf("its container exited with status %d; the engine must run on this machine, and see %s", result.StatusCode, folder)
		case err := <-ended.Error:
			return err.Error()
		}
	}, nil
}
