package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// consoleExperiments check that ten times the input takes the console's routes at most ten times as
// long. The goal allows a fifth more, for sorting and noise.
func consoleExperiments() []experiment {
	linear := within("a tenth of it", 12)
	return []experiment{
		race("picker-100000-folders", linear, 10, func(l *lab) (whole, tenth variant) {
			console := l.console()
			list := func(count int) variant {
				folder := fmt.Sprintf("%s/%d", project, count)
				l.arrange(fmt.Sprintf("mkdir %s; cd %[1]s; seq -f folder-%%g %d | xargs mkdir", folder, count))
				return func() { l.fetch(console+"api/list?path="+url.QueryEscape(folder), `"truncated":true`) }
			}
			return list(100_000), list(10_000)
		}),
		race("viewer-4MiB-source", linear, 3, func(l *lab) (whole, tenth variant) {
			console := l.console()
			view := func(lines int) variant {
				file := fmt.Sprintf("%s/%d.go", project, lines)
				l.arrange(printText(lines*len(line)) + " > " + file)
				// The viewer highlights a file's first 512 KiB, which is more than the tenth has.
				highlighted, last := "<b>6000</b><code>\t<span", fmt.Sprintf("<b>%d</b>", lines)
				return func() { l.fetch(console+"view?path="+url.QueryEscape(file), highlighted, last) }
			}
			return view(4 * mib / len(line)), view(4 * mib / len(line) / 10)
		}),
	}
}

// console starts a bridge with its agent, and gives the console's address.
func (l *lab) console() string {
	client := l.gangway()
	call(l, client, protocol.DistrosWarm, protocol.Scope{})
	return call(l, client, protocol.WebOpen, struct{}{}).URL
}

func (l *lab) fetch(address string, wanted ...string) {
	request, err := http.NewRequestWithContext(l.ctx, http.MethodGet, address, nil)
	l.must(err)
	response, err := http.DefaultClient.Do(request)
	l.must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	l.must(err)
	for _, part := range wanted {
		expect(l, "whether the response has "+part, bytes.Contains(body, []byte(part)), true)
	}
}
