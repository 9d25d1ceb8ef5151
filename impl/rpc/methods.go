package rpc

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/impl/strict"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

type handler func(context.Context, caller, jsontext.Value) (any, error)

// offer is what a connection serves and claims. Each area's file adds its part.
type offer struct {
	methods     map[string]handler
	profiles    []protocol.Profile
	limitations []string
	closers     []func()
}

// offerAll is called once a connection has its settings and its core.
func (s *server) offerAll() {
	s.methods = map[string]handler{}
	s.offerDistros()
	s.offerFiles()
	s.offerCommands()
	s.offerWatch()
	s.offerTerminals()
	s.offerTools()
	s.offerAdmin()
	s.offerConsole()
}

// claim declares a profile, and the documented limitations in it that Gangway keeps.
func (o *offer) claim(profile protocol.Profile, limitations ...string) {
	o.profiles, o.limitations = append(o.profiles, profile), append(o.limitations, limitations...)
}

// atEnd has closer called when the connection has ended, before the core is closed.
func (o *offer) atEnd(closer func()) { o.closers = append(o.closers, closer) }

func (o *offer) end() {
	for _, closer := range o.closers {
		closer()
	}
}

func serve[P, R any](s *server, method protocol.Method[P, R], do func(context.Context, P) (R, error)) {
	servePushing(s, method, func(ctx context.Context, _ caller, params P) (R, error) { return do(ctx, params) })
}

// servePushing is serve for a method that sends notifications before its result.
func servePushing[P, R any](s *server, method protocol.Method[P, R], do func(context.Context, caller, P) (R, error)) {
	s.methods[method.Name] = func(ctx context.Context, to caller, raw jsontext.Value) (any, error) {
		params, err := strict.Decode[P](raw)
		if err != nil {
			return nil, err
		}
		return do(ctx, to, params)
	}
}
