package main

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/harness/client"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// watchedTree makes 50,000 files in 2,500 folders.
const watchedTree = `for a in $(seq 50); do mkdir $a; (cd $a; mkdir $(seq 50); for b in $(seq 50); do
	for c in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20; do : > $b/file$c.go; done; done); done`

// watchExperiments set a watch beside inotifywait, each heard from Windows over the same kind of link.
func watchExperiments() []experiment {
	return []experiment{{"watch", func(l *lab) []row {
		l.arrange(watchedTree)
		ours, theirs := newOurWatch(l), newTheirWatch(l)
		cycle := func(w watcher) sampler {
			return func() float64 {
				defer w.stop()
				return timed(w.start)()
			}
		}
		setUp := l.medians(10, cycle(ours), cycle(theirs))

		writer := l.stay(`sh -c "while read name; do : > $name; done"`)
		made := 0
		delay := func(w watcher) sampler {
			return timed(func() {
				made++
				name := project + "/25/25/new" + strconv.Itoa(made) + ".txt"
				_, err := fmt.Fprintln(writer, name)
				l.must(err)
				w.await(name)
			})
		}
		ours.start()
		theirs.start()
		defer theirs.stop()
		delays := l.medians(400, delay(ours), delay(theirs))
		return []row{
			within("inotifywait -r", 1).row("watch-set-up-50000", "ms", setUp[0], setUp[1]),
			within("inotifywait -r", 2).row("watch-event-delay", "ms", delays[0], delays[1]),
		}
	}}}
}

// watcher is a way to watch the project, and the lines in which it reports.
type watcher struct {
	*lab
	start, stop func()
	heard       chan string
}

// roomForLines holds what one watcher says while the other is being timed.
const roomForLines = 1 << 12

func (w watcher) await(text string) {
	for {
		select {
		case line := <-w.heard:
			if strings.Contains(line, text) {
				return
			}
		case <-w.ctx.Done():
			w.must(fmt.Errorf("the watch never said %q", text))
		}
	}
}

func newOurWatch(l *lab) watcher {
	w := watcher{lab: l, heard: make(chan string, roomForLines)}
	caller := l.serve(func(method string, params jsontext.Value) { w.heard <- method + string(params) }, "gangway", "serve")
	var pending *client.Pending[protocol.WatchResult]
	w.start = func() {
		var err error
		pending, err = client.Begin(l.ctx, caller, protocol.WatchRun, at("."))
		l.must(err)
		w.await(protocol.WatchReady.Name)
	}
	w.stop = func() {
		l.must(pending.Cancel(l.ctx))
		_, err := pending.Wait(l.ctx)
		l.must(err)
	}
	return w
}

// newTheirWatch starts inotifywait from a shell that is there already, so that no launch is timed.
func newTheirWatch(l *lab) watcher {
	w := watcher{lab: l, heard: make(chan string, roomForLines)}
	shell := l.stay("sh")
	go func() {
		for lines := bufio.NewScanner(shell); lines.Scan(); {
			w.heard <- lines.Text()
		}
	}()
	order := func(line, answer string) func() {
		return func() {
			_, err := io.WriteString(shell, line+"\n")
			l.must(err)
			w.await(answer)
		}
	}
	w.start = order("inotifywait -mr -e create,delete,modify,attrib,close_write,move --format %w%f "+project+" 2>&1 &", "Watches established")
	w.stop = order("kill $!; wait; echo stopped", "stopped")
	return w
}
