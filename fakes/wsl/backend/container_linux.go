package backend

import (
	"context"
	"io"

	"github.com/gangway-wsl/gangway/fakes/wsl"
)

func openContainers(context.Context, *keeper, io.Writer) (starter, string, error) {
	return nil, "", &wsl.LackError{What: "a container engine"}
}
