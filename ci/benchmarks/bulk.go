package main

import (
	"fmt"
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	largeFile   = "large.txt"
	largeBytes  = 16 * mib
	outputFile  = "output.txt"
	outputBytes = 100 * mib
	bulkRounds  = 15
	// outputRounds is fewer, since each takes a second.
	outputRounds = 7
)

// bulkExperiments time large transfers against `cat` over the link. Like cat, the CLI pays for a launch each time.
func bulkExperiments() []experiment {
	const (
		cat      = "cat over the link"
		withJSON = "cat, and the JSON library's one encoding and one decoding"
	)
	byCLI, byProtocol := speedOf(cat, 0.9), speedOf(cat, 0.4)
	return []experiment{
		race("cli-read-16m", byCLI, bulkRounds, cliRead),
		race("cli-write-16m", byCLI, bulkRounds, cliWrite),
		race("cli-output-100m", byCLI, outputRounds, cliOutput),
		raceOverFloor("protocol-read-16m", byProtocol, bulkRounds, withJSON, protocolRead),
		raceOverFloor("protocol-write-16m", byProtocol, bulkRounds, withJSON, protocolWrite),
		raceOverFloor("protocol-output-100m", byProtocol, outputRounds, withJSON, protocolOutput),
	}
}

func cliRead(l *lab) (ours, theirs variant) {
	return func() { l.pipe(l.cli("read", largeFile), nil, largeBytes) }, catFrom(l, largeFile, largeBytes)
}

func cliWrite(l *lab) (ours, theirs variant) {
	content := text(largeBytes)
	return func() { l.pipe(l.cli("write", largeFile), strings.NewReader(content), -1) }, catTo(l, content)
}

func cliOutput(l *lab) (ours, theirs variant) {
	return func() { l.pipe(l.cli("exec", "--", "cat "+outputFile), nil, outputBytes) }, catFrom(l, outputFile, outputBytes)
}

func protocolRead(l *lab) (ours, theirs, floor variant) {
	client, cat, content := l.lean(), catFrom(l, largeFile, largeBytes), text(largeBytes)
	return func() {
		result, _ := callLean(client, protocol.FSReadText, at(largeFile))
		expect(l, "the size", len(result.Text), largeBytes)
	}, cat, l.throughJSON(cat, content)
}

func protocolWrite(l *lab) (ours, theirs, floor variant) {
	client, content := l.lean(), text(largeBytes)
	cat := catTo(l, content)
	return func() {
		callLean(client, protocol.FSWrite, protocol.WriteParams{PathParams: at(largeFile), Text: &content})
	}, cat, l.throughJSON(cat, content)
}

func protocolOutput(l *lab) (ours, theirs, floor variant) {
	client, cat := l.lean(), catFrom(l, outputFile, outputBytes)
	return func() { client.streamOutput("cat "+outputFile, outputBytes) }, cat, l.besideJSON(cat, outputBytes)
}

// catFrom makes a file, and reads it with cat.
func catFrom(l *lab, name string, size int) variant {
	l.arrange(printText(size) + " > " + name)
	return func() { l.pipe(l.launcher("cat "+project+"/"+name), nil, size) }
}

func catTo(l *lab, content string) variant {
	return func() { l.pipe(l.launcher(replaceWith("cat")), strings.NewReader(content), 0) }
}

// replaceWith replaces a file with a command's output, with the two fsyncs that Gangway makes.
func replaceWith(command string) string {
	return fmt.Sprintf(`sh -c "cd %s && %s > staged && sync staged && mv staged copy.txt && sync ."`, project, command)
}
