package main

import (
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = define(protocol.ProfilePicker,
	wrong("leaves-out-linked-folders", "PCK-01/be624e", "picker.list", answering(func(level object) {
		level.keep("entries", func(entry object) bool { return entry["link"] != true })
	})),
	wrong("cuts-a-level-silently", "PCK-01/70a043", "picker.list", answering(setting("truncated", false))),
)

var _ = define(protocol.ProfileAdmin,
	wrong("takes-any-acknowledge", "ADM-02/79c250", "admin.act", asking(func(params object) {
		if params["acknowledge"] != nil && params["distro"] != nil {
			params["acknowledge"] = params.text("action") + ":" + params.text("distro")
		}
	})),
	wrong("drops-comments", "ADM-03/f7dffb", "config.write", asking(substituting("text", `(?m)^#.*\n`, ""))),
	wrong("saves-a-preview", "ADM-04/005bfc", "config.write", asking(dropping("dryRun"))),
)

var _ = define(protocol.ProfileWeb,
	wrong("takes-a-get-for-a-post", "WEB-01/185d24", "web.open", routing(func(request *http.Request) {
		if strings.HasSuffix(request.URL.Path, "/api/warm") && request.Method == http.MethodGet {
			body := `{"distro": "` + request.URL.Query().Get("distro") + `"}`
			request.Method, request.Body, request.ContentLength = http.MethodPost, io.NopCloser(strings.NewReader(body)), int64(len(body))
		}
	})),
	wrong("serves-other-sites", "WEB-02/0b3ce3", "web.open", routing(func(request *http.Request) { request.Header.Del("Origin") })),
	wrong("serves-any-host", "WEB-02/1f7978", "web.open", routing(func(request *http.Request) { request.Host = request.URL.Host })),
)

var _ = define(protocol.ProfileViewer,
	wrong("shows-a-file-past-the-cap", "VEW-01/df7086", "initialize", asking(dropping("config.viewerMaxBytes"))),
	wrong("shows-files-to-other-machines", "VEW-01/5d1c4f", "web.open", routing(func(request *http.Request) {
		request.Header["X-Forwarded-For"] = nil
	})),
)

// routing puts a server of the mutant's own, on loopback, in front of the bridge's console.
func routing(change func(*http.Request)) fault {
	return func(c *call) (object, error) {
		opened, err := c.forward()
		if err != nil {
			return nil, err
		}
		console, err := url.Parse(opened.text("url"))
		if err != nil {
			return nil, err
		}
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		front := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.URL.Scheme, r.Out.URL.Host = console.Scheme, console.Host
			r.Out.Header["X-Forwarded-For"] = r.In.Header["X-Forwarded-For"]
			change(r.Out)
		}}
		go func() { _ = http.Serve(listener, front) }() // It serves until the mutant exits.
		return object{"url": "http://" + listener.Addr().String() + console.Path}, nil
	}
}
