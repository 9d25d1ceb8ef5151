package terminal_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/impl/terminal"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

var suite *testing.T

func TestTerminal(t *testing.T) {
	suite = t
	RegisterFailHandler(Fail)
	RunSpecs(t, "terminal")
}

// prompt is a shell that waits until it is ended.
type prompt chan struct{}

func (prompt) Write(keys []byte) (int, error) { return len(keys), nil }
func (prompt) Resize(int, int) error          { return nil }
func (p prompt) End()                         { close(p) }
func (p prompt) Wait() (int, error)           { <-p; return 129, nil }

// The terminal's limit is two hours, on a clock that runs as fast as it can.
var _ = DescribeTable("an idle terminal is reclaimed", func(secondHour func(*terminal.Terminal) (bool, error), after time.Duration) {
	var result protocol.TerminalResult
	var lived time.Duration
	synctest.Test(suite, func(*testing.T) {
		opened := time.Now()
		t := &terminal.Terminal{Screen: make(prompt), IdleLimit: 2 * time.Hour}
		t.Busy = func(context.Context) (bool, error) {
			if time.Since(opened).Truncate(time.Hour) == time.Hour {
				return secondHour(t)
			}
			return false, nil
		}
		result, _ = t.Attend(context.Background())
		lived = time.Since(opened)
	})
	Expect(result.Ending).To(Equal(protocol.TerminalReclaimed))
	Expect(lived).To(SatisfyAll(BeNumerically(">=", after), BeNumerically("<=", after+3*time.Minute)))
},
	Entry("at its limit", func(*terminal.Terminal) (bool, error) { return false, nil }, 2*time.Hour),
	Entry("a whole limit after its last work", func(*terminal.Terminal) (bool, error) { return true, nil }, 4*time.Hour),
	Entry("a whole limit after the last key", func(t *terminal.Terminal) (bool, error) { return false, t.Type("x") }, 4*time.Hour-time.Minute),
	Entry("later by the time in which nothing was known", func(*terminal.Terminal) (bool, error) { return false, errors.New("out") }, 3*time.Hour),
)
