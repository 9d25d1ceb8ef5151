package bench

import (
	"context"
	"fmt"
)

// Open opens a target. The caller closes it.
func Open(_ context.Context, options Options) (Target, error) {
	return nil, fmt.Errorf("target %q: %w", options.Target, &LackError{What: "a backend"})
}
