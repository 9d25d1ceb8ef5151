// Package workspace is Gangway's core: everything that can be done in a workspace, in the
// protocol's own terms. The command line, the RPC server and every other face call it.
package workspace

import (
	"context"
	"path/filepath"
	"sync"

	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/distro"
	"github.com/gangway-wsl/gangway/impl/launcher"
	"github.com/gangway-wsl/gangway/impl/paths"
	"github.com/gangway-wsl/gangway/impl/resident"
)

// Core serves any number of workspaces, in any distros, at once.
type Core struct {
	config     config.Config
	host       paths.Host
	launcher   launcher.Launcher
	catalog    *distro.Catalog
	residents  *resident.Pool
	records    records
	shareRoots *sync.Map // the root that answered, by distro
	user       string    // empty for each distro's default one
}

// New makes a core from checked settings. It starts nothing until it is called.
func New(settings config.Config) *Core {
	c := &Core{
		config: settings, host: settings.Host(),
		launcher: launcher.Launcher{Path: settings.Launcher, Timeout: config.Duration(settings.ExecTimeoutMs)},
		records:  records(filepath.Join(settings.Folder(), "workspaces")), shareRoots: &sync.Map{},
	}
	c.catalog = distro.NewCatalog(c.launcher, config.Duration(settings.DistroCacheMs))
	c.residents = resident.NewPool(&c.config, c.launcher, c.catalog)
	return c
}

// AsRoot gives a view of the core whose calls are made by each distro's root, for whom ~ is root's
// own home. The caller must have seen to it that this is allowed.
func (c *Core) AsRoot() *Core {
	root := *c
	root.user = "root"
	return &root
}

// Close ends every agent, and waits for them until ctx ends.
func (c *Core) Close(ctx context.Context) { c.residents.Close(ctx) }
