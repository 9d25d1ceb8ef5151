package rpc

import (
	"context"
	"io"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/impl/admin"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/web"
	"github.com/gangway-wsl/gangway/impl/workspace"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

func (s *server) offerAdmin() {
	manager := admin.New(s.core, s.settings)
	s.claim(protocol.ProfileAdmin)
	serve(s, protocol.AdminStatus, manager.Status)
	serve(s, protocol.AdminCancel, manager.Cancel)
	serve(s, protocol.AdminRuntime, manager.Runtime)
	serve(s, protocol.AdminLogs, manager.Logs)
	serve(s, protocol.ConfigRead, manager.ReadConfig)
	serve(s, protocol.ConfigWrite, manager.WriteConfig)
	servePushing(s, protocol.AdminAct, func(ctx context.Context, to caller, params protocol.ActParams) (protocol.ActResult, error) {
		return manager.Act(ctx, params, func(work protocol.Work) {
			_ = notify(to, protocol.AdminProgress, protocol.ProgressParams{ID: to.id, Work: work}) // the answer will fail too
		})
	})
}

func (s *server) offerConsole() {
	s.claim(protocol.ProfileWeb)
	s.claim(protocol.ProfileViewer)
	var opening sync.Mutex
	var console *web.Server
	serve(s, protocol.WebOpen, func(context.Context, struct{}) (_ protocol.WebResult, err error) {
		opening.Lock()
		defer opening.Unlock()
		if console == nil {
			// Remote callers come through the host application's proxy.
			if console, err = web.Listen("127.0.0.1:0", s.backend()); err != nil {
				return protocol.WebResult{}, err
			}
		}
		return protocol.WebResult{URL: console.URL()}, nil
	})
	s.atEnd(func() {
		if console != nil {
			console.Close()
		}
	})
}

// backend lets the routes call this server's methods. They have no use for notifications.
func (s *server) backend() web.Backend {
	unheard := caller{sender: &sender{out: io.Discard}}
	return web.Backend{Core: s.core, Settings: s.settings, Call: func(ctx context.Context, method string, params jsontext.Value) (any, error) {
		return s.methods[method](ctx, unheard, params)
	}}
}

// WebBackend gives the console all the methods, with no connection. The caller calls end when it is done.
func WebBackend(core *workspace.Core, settings config.Config) (backend web.Backend, end func()) {
	s := &server{sender: sender{out: io.Discard}, settings: settings, core: core}
	s.offerAll()
	return s.backend(), s.end
}
