package workspace

import (
	"context"
	"time"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Find gives a distro as it is now, and starts none.
func (c *Core) Find(ctx context.Context, name string) (protocol.Distro, error) {
	c.catalog.Forget()
	return c.catalog.Find(ctx, name)
}

// Manage has wsl.exe change something about the distros, after which no earlier listing counts.
func (c *Core) Manage(ctx context.Context, args ...string) error {
	defer c.catalog.Forget()
	_, err := c.launcher.Run(ctx, args...)
	return err
}

// AwaitGone waits, briefly, until a stopped distro's agent is seen to be gone. Until then a view
// would take the distro for running, and start it again.
func (c *Core) AwaitGone(name string) {
	deadline := time.Now().Add(2 * time.Second)
	for c.residents.Of(name, "").Live() && time.Now().Before(deadline) {
		time.Sleep(5 * time.Millisecond)
	}
}
