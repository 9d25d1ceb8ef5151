package steps

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/harness/client"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = define(
	step("the setting {word} is {text}", func(w *World, key, value string) { w.bridge.settings[key] = value }),
	step("the setting {word} is {n}", func(w *World, key string, value int) { w.bridge.settings[key] = value }),
	step("the setting {word} is {true|false}", func(w *World, key, value string) {
		w.bridge.settings[key] = value == "true"
	}),
	step("the setting {word} lists {texts}", func(w *World, key string, values []string) {
		w.bridge.settings[key] = values
	}),
	step("the Windows variable {word} is {text}", func(w *World, name, value string) {
		w.bridge.variables = append(w.bridge.variables, name+"="+value)
	}),

	step("the bridge restarts", func(w *World) {
		w.quitBridge()
		w.client()
	}),
	step("the bridge's stdin closes", (*World).quitBridge),
	step("the bridge is killed", func(w *World) {
		w.must(w.client().Kill())
		w.bridge.current = nil
	}),
)

// bridgeState is the implementation under test. It starts at the first call, with the settings made until then.
type bridgeState struct {
	settings  map[string]any
	variables []string
	current   *client.Client
	all       []*client.Client
}

// initialize takes the settings as a scenario wrote them, wrong ones too.
var initialize = protocol.Method[map[string]any, jsontext.Value]{Name: protocol.Initialize.Name}

// client gives the running bridge, starting one if need be.
func (w *World) client() *client.Client {
	if w.bridge.current == nil {
		_, err := client.Call(w.ctx, w.launchBridge(), initialize, w.greeting(protocol.Version))
		w.blame(err)
	}
	return w.bridge.current
}

// launchBridge starts a bridge, which later calls go to, and sends it nothing.
func (w *World) launchBridge() *client.Client {
	caller, err := w.env.Start(w.ctx, w.bridge.variables)
	w.blame(err)
	w.bridge.current = caller
	w.bridge.all = append(w.bridge.all, caller)
	return caller
}

func (w *World) greeting(version int) map[string]any {
	return map[string]any{"protocolVersion": version, "config": w.bridge.settings}
}

func (w *World) quitBridge() {
	_, err := w.client().Shutdown(w.ctx)
	w.blame(err)
	w.bridge.current = nil
}
