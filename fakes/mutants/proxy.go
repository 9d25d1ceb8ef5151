package main

import (
	"bufio"
	"io"
	"maps"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// firstOwnID keeps the proxy's own calls apart from its caller's.
const firstOwnID = 1 << 40

type message struct {
	JSONRPC string                `json:"jsonrpc"`
	ID      *int64                `json:"id,omitzero"`
	Method  string                `json:"method,omitzero"`
	Params  object                `json:"params,omitzero"`
	Result  any                   `json:"result,omitzero"`
	Error   *protocol.ErrorObject `json:"error,omitzero"`
}

// lines writes whole lines, from any goroutine. A reader that has gone ends the program by other ways.
type lines struct {
	mu  sync.Mutex
	out io.Writer
}

func (l *lines) pass(line []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, _ = l.out.Write(line)
}

func (l *lines) send(m message) {
	m.JSONRPC = "2.0"
	line, err := json.Marshal(m)
	if err != nil {
		panic(err)
	}
	l.pass(append(line, '\n'))
}

// eachLine gives every line, and its message, which is empty if the line is none.
func eachLine(in io.Reader, visit func(line []byte, m message)) {
	for reader := bufio.NewReader(in); ; {
		line, err := reader.ReadBytes('\n')
		if err != nil {
			return
		}
		var m message
		if len(line) > protocol.MaxMessageBytes || json.Unmarshal(line, &m) != nil {
			m = message{}
		}
		visit(line, m)
	}
}

// proxy passes on every line as it is, apart from those of its mutant's method.
type proxy struct {
	mutant         mutant
	caller, bridge lines
	ownCalls       atomic.Int64
	// waiting holds a chan message for the ID of each call that a fault has made.
	waiting sync.Map
}

func serveMutant(m mutant, command []string) error {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = os.Stderr
	requests, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	p := &proxy{mutant: m, caller: lines{out: os.Stdout}, bridge: lines{out: requests}}
	go func() {
		eachLine(os.Stdin, p.fromCaller)
		requests.Close()
	}()
	eachLine(answers, p.fromBridge)
	return cmd.Wait()
}

func (p *proxy) spoils(m message) bool { return m.Method != "" && m.Method == p.mutant.method }

func (p *proxy) fromCaller(line []byte, m message) {
	if !p.spoils(m) || m.ID == nil {
		p.bridge.pass(line)
		return
	}
	go func() {
		params := object{}
		maps.Copy(params, m.Params)
		result, err := p.mutant.fault(&call{p, *m.ID, params})
		if err != nil {
			p.caller.send(message{ID: m.ID, Error: protocol.ObjectOf(err)})
		} else {
			p.caller.send(message{ID: m.ID, Result: result})
		}
	}()
}

func (p *proxy) fromBridge(line []byte, m message) {
	if m.ID == nil && p.spoils(m) {
		if m.Params, _ = p.mutant.fault(&call{params: m.Params}); len(m.Params) > 0 {
			p.caller.send(m)
		}
		return
	}
	if m.ID != nil && m.Method == "" {
		if waiter, own := p.waiting.LoadAndDelete(*m.ID); own {
			waiter.(chan message) <- m
			return
		}
	}
	p.caller.pass(line)
}

func (p *proxy) exchange(id int64, method string, params object) (object, error) {
	answered := make(chan message, 1)
	p.waiting.Store(id, answered)
	p.bridge.send(message{ID: &id, Method: method, Params: params})
	answer := <-answered
	if answer.Error != nil {
		return nil, &protocol.Error{Code: answer.Error.Data.Code, Message: answer.Error.Message}
	}
	return answer.Result.(map[string]any), nil
}

// call is one that a fault must answer.
type call struct {
	proxy  *proxy
	id     int64
	params object
}

// forward keeps the call's ID, so that cancels and notifications still find it.
func (c *call) forward() (object, error) {
	return c.proxy.exchange(c.id, c.proxy.mutant.method, c.params)
}

// ask makes another call in the same scope.
func (c *call) ask(method string, params object) (object, error) {
	for _, name := range []string{"workspace", "distro", "mode"} {
		if params[name] == nil {
			params.set(name, c.params[name])
		}
	}
	return c.proxy.exchange(firstOwnID+c.proxy.ownCalls.Add(1), method, params)
}

// shell runs a command on the call's file, which is in $file.
func (c *call) shell(command, stdin string) (object, error) {
	return c.ask("shell.run", object{"command": command, "stdin": stdin, "env": object{"file": c.params["path"]}})
}
