package main

import (
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/harness/adapter"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	largeFile   = "large.txt"
	largeBytes  = 16 * mib
	outputFile  = "output.txt"
	outputBytes = 100 * mib
	bulkRounds  = 15
)

// bulkExperiments time large transfers against `cat` over the link. Like cat, the CLI pays for a launch each time.
func bulkExperiments() []experiment {
	const cat = "cat over the link"
	byCLI, byProtocol := speedOf(cat, 0.8), speedOf(cat, 1.0/3)
	return []experiment{
		race("cli-read-16m", byCLI, bulkRounds, func(l *lab) (ours, theirs variant) {
			return func() { l.pipe(l.cli("read", largeFile), nil, largeBytes) }, catFrom(l, largeFile, largeBytes)
		}),
		race("cli-write-16m", byCLI, bulkRounds, func(l *lab) (ours, theirs variant) {
			content := text(largeBytes)
			return func() { l.pipe(l.cli("write", largeFile), strings.NewReader(content), -1) }, catTo(l, content)
		}),
		race("cli-output-100m", byCLI, bulkRounds, func(l *lab) (ours, theirs variant) {
			return func() { l.pipe(l.cli("exec", "--", "cat "+outputFile), nil, outputBytes) }, catFrom(l, outputFile, outputBytes)
		}),
		race("protocol-read-16m", byProtocol, bulkRounds, func(l *lab) (ours, theirs variant) {
			client := l.gangway()
			return func() {
				expect(l, "the size", len(call(l, client, protocol.FSReadText, at(largeFile)).Text), largeBytes)
			}, catFrom(l, largeFile, largeBytes)
		}),
		race("protocol-write-16m", byProtocol, bulkRounds, func(l *lab) (ours, theirs variant) {
			client, content := l.gangway(), text(largeBytes)
			return func() {
				call(l, client, protocol.FSWrite, protocol.WriteParams{PathParams: at(largeFile), Text: &content})
			}, catTo(l, content)
		}),
		race("protocol-output-100m", byProtocol, bulkRounds, func(l *lab) (ours, theirs variant) {
			s := newStreamer(l)
			return func() { s.run("cat "+outputFile, outputBytes) }, catFrom(l, outputFile, outputBytes)
		}),
	}
}

// catFrom makes a file, and reads it with cat.
func catFrom(l *lab, name string, size int) variant {
	l.arrange(printText(size) + " > " + name)
	return func() { l.pipe(l.launcher("cat "+project+"/"+name), nil, size) }
}

// catTo replaces a file with cat, and with the two fsyncs that Gangway makes.
func catTo(l *lab, content string) variant {
	command := fmt.Sprintf(`sh -c "cd %s && cat > staged && sync staged && mv staged copy.txt && sync ."`, project)
	return func() { l.pipe(l.launcher(command), strings.NewReader(content), 0) }
}

// streamer is a Gangway whose streamed text is decoded, as any caller must, then counted and dropped.
type streamer struct {
	*lab
	client   *adapter.Client
	received atomic.Int64
}

func newStreamer(l *lab) *streamer {
	s := &streamer{lab: l}
	s.client = l.serve(func(_ string, params jsontext.Value) {
		var chunk protocol.ChunkParams
		if json.Unmarshal(params, &chunk) == nil {
			s.received.Add(int64(len(chunk.Text)))
		}
	}, "gangway", "serve")
	return s
}

func (s *streamer) run(command string, size int) {
	expectSuccess(s.lab, call(s.lab, s.client, protocol.ShellRun, protocol.RunParams{Scope: scope, Command: command, Stream: true}))
	expect(s.lab, "the size of the output", int(s.received.Swap(0)), size)
}

func (s *streamer) read(name string, size int) {
	call(s.lab, s.client, protocol.FSStreamText, at(name))
	expect(s.lab, "the size of the text", int(s.received.Swap(0)), size)
}
