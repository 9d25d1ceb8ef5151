package main

import (
	"context"
	"net"
	"net/http"

	"github.com/go-json-experiment/json"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// routePrefix never changes, and nothing else guards the routes, which is LIM-27.
const routePrefix = "/baseline/"

func openRoutes(context.Context, struct{}) (protocol.WebResult, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return protocol.WebResult{}, err
	}
	routes := http.NewServeMux()
	routes.HandleFunc("POST "+routePrefix+"api/admin", stopDistro)
	go func() { _ = http.Serve(listener, routes) }() // It serves until the bridge exits.
	return protocol.WebResult{URL: "http://" + listener.Addr().String() + routePrefix}, nil
}

func stopDistro(response http.ResponseWriter, request *http.Request) {
	var act protocol.ActParams
	switch {
	case json.UnmarshalRead(request.Body, &act) != nil || act.Action != protocol.ActStop:
		http.Error(response, "the only action is stop", http.StatusBadRequest)
	case act.Acknowledge != "stop:"+act.Distro:
		http.Error(response, string(protocol.AcknowledgeRequired), http.StatusForbidden)
	default:
		if output, err := wsl(request.Context(), "--terminate", act.Distro).Output(); err != nil {
			http.Error(response, string(output), http.StatusInternalServerError)
		}
	}
}
