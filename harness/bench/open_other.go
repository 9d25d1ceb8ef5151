//go:build !linux

package bench

import "context"

// Open opens a target. The container and local ones need Linux.
func Open(context.Context, Options) (Target, error) {
	return nil, &LackError{What: "Linux, which the container and local targets need"}
}
