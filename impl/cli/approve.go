package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"golang.org/x/term"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// terminalApprover asks at the terminal itself, so that a yes can never come from piped input.
type terminalApprover struct{}

func (terminalApprover) Approve(ctx context.Context, question protocol.Question) (protocol.Approval, error) {
	keyboardName, screenName := "/dev/tty", "/dev/tty"
	if runtime.GOOS == "windows" {
		keyboardName, screenName = "CONIN$", "CONOUT$"
	}
	keyboard, keyboardErr := os.OpenFile(keyboardName, os.O_RDWR, 0)
	screen, screenErr := os.OpenFile(screenName, os.O_RDWR, 0)
	// A program that a script or an agent started may share a console that nobody watches.
	if keyboardErr != nil || screenErr != nil || !anyStreamIsTerminal() {
		_, _ = keyboard.Close(), screen.Close()
		return protocol.Unavailable, nil
	}
	defer screen.Close()
	fmt.Fprintf(screen, "%s\nAllow it? [y/N] ", question.Message)
	yes := saysYes(ctx, keyboard)
	go keyboard.Close() // on Windows this waits for a read that was given up
	switch {
	case yes:
		return protocol.AllowedOnce, nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	}
	return protocol.Rejected, nil
}

// saysYes reads the answer to a question. None before ctx ends is a no.
func saysYes(ctx context.Context, keyboard io.Reader) bool {
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(keyboard).ReadString('\n')
		typed <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-typed:
		return answer == "y" || answer == "yes"
	case <-ctx.Done():
		return false
	}
}

func anyStreamIsTerminal() bool {
	return term.IsTerminal(int(os.Stdin.Fd())) || term.IsTerminal(int(os.Stderr.Fd()))
}
