package web

import (
	"bufio"
	"context"
	"fmt"
	"html"
	"io"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gangway-wsl/gangway/impl/child"
)

const (
	// highlightBytes is some 15,000 lines. Chroma takes seconds for each MiB, so the rest is plain.
	highlightBytes = 512 << 10
	// highlightPatience ends a lexer that some text has made slow. The rest is then plain.
	highlightPatience = 15 * time.Second
	// blockLines is how many lines the browser lays out at a time. viewer.css has their height.
	blockLines = 200
)

// spansOf cuts a text into pieces, each with its class of colour or none, as gangway-highlight finds
// them. That program gives only lengths, so whatever becomes of it the pieces are the whole text.
func spansOf(ctx context.Context, name, text string) iter.Seq2[string, string] {
	return func(yield func(class, piece string) bool) {
		ctx, cancel := context.WithTimeout(ctx, highlightPatience)
		defer cancel()
		start := strings.ToValidUTF8(text[:min(len(text), highlightBytes)], "")
		answers, printed := io.Pipe()
		defer answers.Close()
		go func() { printed.CloseWithError(highlight(ctx, name, start, printed)) }()
		rest := text
		for lines := bufio.NewScanner(answers); lines.Scan(); {
			digits, class, _ := strings.Cut(lines.Text(), " ")
			length, _ := strconv.ParseUint(digits, 10, 31)
			end := min(int(length), len(rest))
			if !yield(class, rest[:end]) {
				return
			}
			rest = rest[end:]
		}
		yield("", rest)
	}
}

func highlight(ctx context.Context, name, text string, out io.Writer) error {
	own, err := os.Executable()
	if err != nil {
		return err
	}
	// The plugin carries a pair of programs for each host, whose names end alike.
	program := "gangway-highlight" // on Windows, exec adds .exe
	if host, named := strings.CutPrefix(filepath.Base(own), "gangway-"); named {
		program += "-" + host
	}
	command := exec.Command(filepath.Join(filepath.Dir(own), program), name)
	command.Stdin, command.Stdout = strings.NewReader(text), out
	return child.Run(ctx, command)
}

// writeListing writes numbered lines as they are highlighted, with one of them marked.
func writeListing(out *bufio.Writer, spans iter.Seq2[string, string], mostLines, marked int) {
	fmt.Fprintf(out, `<main class="code digits-%d"><div class="block">`, len(strconv.Itoa(mostLines)))
	number, inLine := 0, false
	for class, span := range spans {
		for piece := range strings.Lines(span) {
			if !inLine {
				number++
				beginLine(out, number, number == marked)
			}
			text, ended := strings.CutSuffix(piece, "\n")
			if text = html.EscapeString(text); class != "" && text != "" {
				text = `<span class="` + html.EscapeString(class) + `">` + text + `</span>`
			}
			if inLine = !ended; ended {
				text += "</code></div>"
			}
			_, _ = out.WriteString(text) // only a reader who has gone makes it fail
		}
	}
	if inLine {
		fmt.Fprint(out, "</code></div>")
	}
	fmt.Fprint(out, "</div></main>")
}

func beginLine(out io.Writer, number int, marked bool) {
	if number%blockLines == 1 && number > 1 {
		fmt.Fprint(out, `</div><div class="block">`)
	}
	current := ""
	if marked {
		current = ` aria-current="true"`
	}
	fmt.Fprintf(out, `<div id="L%d"%s><b>%[1]d</b><code>`, number, current)
}
