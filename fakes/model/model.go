// Package model is a scripted language model on loopback. It speaks as much of the chat API as DSH uses.
package model

import (
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// LastWords is the model's answer once it has made every call of its script.
const LastWords = "The script has ended."

// Model answers each conversation with its script, one tool call a step.
type Model struct {
	// URL is the API's base address.
	URL    string
	server http.Server
	script atomic.Pointer[[]protocol.ModelCall]
}

// Start serves a model whose script is empty.
func Start() (*Model, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("starting the mock model: %w", err)
	}
	m := &Model{URL: "http://" + listener.Addr().String()}
	m.Script(nil)
	mux := http.NewServeMux()
	mux.HandleFunc("POST /chat/completions", m.complete)
	m.server.Handler, m.server.ReadHeaderTimeout = mux, time.Minute
	go m.server.Serve(listener) //nolint:errcheck // It ends only with Close.
	return m, nil
}

// Script replaces the calls that the model makes.
func (m *Model) Script(calls []protocol.ModelCall) { m.script.Store(&calls) }

// Close stops the model.
func (m *Model) Close() error { return m.server.Close() }

type object = map[string]any

func (m *Model) complete(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Tools    []struct{} `json:"tools"`
		Messages []struct {
			Role string `json:"role"`
		} `json:"messages"`
	}
	if err := json.UnmarshalRead(r.Body, &request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	step := 0
	for _, message := range request.Messages {
		if message.Role == "tool" {
			step++
		}
	}
	delta, finish := object{"content": LastWords}, "stop"
	if script := *m.script.Load(); len(request.Tools) == 0 {
		delta = object{"content": "A scripted conversation"} // DSH asks for a title
	} else if step < len(script) {
		arguments, _ := json.Marshal(script[step].Arguments) // they came from JSON
		function := object{"name": script[step].Name, "arguments": string(arguments)}
		delta, finish = object{"tool_calls": []object{{"index": 0, "id": fmt.Sprint("call-", step), "type": "function", "function": function}}}, "tool_calls"
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, choice := range []object{{"index": 0, "delta": delta}, {"index": 0, "delta": object{}, "finish_reason": finish}} {
		chunk, _ := json.Marshal(object{"choices": []object{choice}})
		fmt.Fprintf(w, "data: %s\n\n", chunk)
	}
	fmt.Fprint(w, "data: [DONE]\n\n")
}
