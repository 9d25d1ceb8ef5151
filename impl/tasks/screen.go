package tasks

import (
	"bytes"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// The size of a task's terminal.
const (
	Rows = 40
	Cols = 120
)

// Screen gives what a terminal would show now. It is drawn on demand, so a flood costs no emulation.
func (l *Log) Screen() string {
	l.mu.Lock()
	raw := bytes.Clone(l.kept())
	l.mu.Unlock()
	terminal := vt.NewEmulator(Cols, Rows)
	terminal.SetScrollbackSize(1)
	keepWithinScreen(terminal)
	go func() { _, _ = io.Copy(io.Discard, terminal) }() // its answers to queries, which would block it
	defer terminal.InputPipe().(io.Closer).Close()
	_, _ = terminal.Write(withoutScrolledLines(raw))
	lines := strings.Split(terminal.String(), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \r")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// keepWithinScreen bounds the margins (r and s) and repeats (b) that output may ask for, as a real
// terminal does. The emulator would panic on a margin past its edge, which a recording from a larger one has.
func keepWithinScreen(terminal *vt.Emulator) {
	for command, most := range map[int]int{'r': Rows, 's': Cols, 'b': Rows * Cols} {
		terminal.RegisterCsiHandler(command, func(params ansi.Params) (handled bool) {
			for i, param := range params {
				if param.Param(0) > most {
					params[i] = ansi.Param(most)
				}
			}
			return false
		})
	}
}

// withoutScrolledLines drops lines that have long left the screen, since scrolling is slow to emulate.
func withoutScrolledLines(raw []byte) []byte {
	const enough = 25 * Rows
	start := len(raw)
	for range enough {
		if start = bytes.LastIndexByte(raw[:start], '\n'); start < 0 {
			return raw
		}
	}
	if alternate := bytes.LastIndex(raw, []byte("\x1b[?1049h")); alternate >= 0 {
		start = min(start, alternate)
	}
	return raw[start:]
}
