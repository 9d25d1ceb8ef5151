package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/go-json-experiment/json"
)

// floor is bare parts that do a row's work, with no check and no sandbox.
type floor struct {
	is   string
	make func(*lab) variant
}

var (
	statFloor = floor{"one echo over both links", func(l *lab) variant { return l.echo(l.relayed("cat")) }}
	readFloor = floor{"the text's JSON, and one echo over both links", func(l *lab) variant {
		return l.throughJSON(statFloor.make(l), text(smallBytes))
	}}
	// writeFloor serves for an edit too, which has to read the file besides.
	writeFloor = floor{"the bare system calls, and one echo over both links", func(l *lab) variant {
		return bareWrite(l, statFloor.make(l))
	}}
	trueFloor = floor{"an unconfined bash, started over both links", func(l *lab) variant {
		return l.inShell(l.relayed("sh"), "bash --norc -c true")
	}}
	firstCommandFloor = floor{"a launch, a bare bwrap, and a login shell", func(l *lab) variant {
		return func() {
			l.pipe(l.launcher("bwrap --unshare-all --ro-bind / / --dev /dev --proc /proc bash -lc true"), nil, 0)
		}
	}}
)

// relayed is stay behind a cat for each direction, which is the least that a host between a caller and wsl.exe can do.
func (l *lab) relayed(command string) streams {
	launch := l.launcher(command)
	relay := exec.CommandContext(l.ctx, "sh", "-c", `cat | "$0" | cat`, launch.Path)
	relay.Env, relay.Dir = launch.Env, launch.Dir
	return l.keep(relay)
}

// echo is the floor of any call: a short message to cat, and back.
func (l *lab) echo(cat streams) variant {
	message := []byte(line)
	return func() {
		_, err := cat.Write(message)
		l.must(err)
		_, err = io.ReadFull(cat, message)
		l.must(err)
	}
}

// inShell has a shell that stays run a command, which must succeed.
func (l *lab) inShell(shell streams, command string) variant {
	return func() {
		var status int
		_, err := fmt.Fprintf(shell, "cd %s && %s </dev/null; echo $?\n", project, command)
		l.must(err)
		_, err = fmt.Fscanln(shell, &status)
		l.must(err)
		expect(l, "the exit status of "+command, status, 0)
	}
}

// bareWrite is a trip, and a durable replacement that this process makes on the project's kind of file system.
// As Gangway does, it leaves the old file to be freed afterwards.
func bareWrite(l *lab, trip variant) variant {
	staged, name, content := filepath.Join(l.scratch, "staged"), filepath.Join(l.scratch, smallFile), []byte(text(smallBytes))
	folder, err := os.Open(l.scratch)
	l.must(err)
	var held *os.File
	l.cleanups = append(l.cleanups, folder.Close, func() error { return held.Close() })
	return func() {
		trip()
		file, err := os.Create(staged)
		l.must(err)
		_, err = file.Write(content)
		l.must(errors.Join(err, file.Sync(), syscall.Rename(staged, name), folder.Sync()))
		go held.Close()
		held = file
	}
}

// bareList is one echo, and the system calls that list that many files, shared between two threads.
func bareList(l *lab, entries int) variant {
	trip, dir := l.echo(l.stay("cat")), filepath.Join(l.scratch, "many")
	l.must(os.Mkdir(dir, 0o755))
	for n := range entries {
		l.must(os.WriteFile(filepath.Join(dir, strconv.Itoa(n)), []byte(line), 0o644))
	}
	root, err := os.OpenRoot(dir)
	l.must(err)
	l.cleanups = append(l.cleanups, root.Close)
	return func() {
		trip()
		folder, err := os.Open(dir)
		l.must(err)
		defer folder.Close()
		names, err := folder.Readdirnames(0)
		l.must(err)
		halves := [][]string{names[:entries/2], names[entries/2:]}
		l.together(len(halves), func(half int) {
			for _, name := range halves[half] {
				_, err := root.Lstat(name)
				l.must(err)
			}
		})
	}
}

// throughJSON is a transfer, and what a JSON library alone does to text on its way: one encoding, into a
// buffer that has room for it, and one decoding.
func (l *lab) throughJSON(transfer variant, text string) variant {
	encoded := bytes.NewBuffer(make([]byte, 0, 2*len(text)))
	return func() {
		transfer()
		encoded.Reset()
		l.must(json.MarshalWrite(encoded, text))
		l.must(json.Unmarshal(encoded.Bytes(), new(string)))
	}
}

// besideJSON runs a transfer while text of that size is encoded and decoded in pieces, with none of
// the three waiting for another.
func (l *lab) besideJSON(transfer variant, size int) variant {
	const pieceBytes = 64 * kib
	piece := text(pieceBytes)
	encoded, err := json.Marshal(piece)
	l.must(err)
	eachPiece := func(work func() error) variant {
		return func() {
			for range size / pieceBytes {
				l.must(work())
			}
		}
	}
	var buffer bytes.Buffer
	parts := []variant{
		transfer,
		eachPiece(func() error { buffer.Reset(); return json.MarshalWrite(&buffer, piece) }),
		eachPiece(func() error { return json.Unmarshal(encoded, new(string)) }),
	}
	return func() { l.together(len(parts), func(i int) { parts[i]() }) }
}
