package steps

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/rig"
)

const pollInterval = 10 * time.Millisecond

// soon repeats a check until it holds.
func (w *World) soon(check func()) { w.within(w.env.Patience, check) }

func (w *World) within(patience time.Duration, check func()) {
	deadline := time.After(patience)
	for interval := pollInterval; ; interval += interval / 4 {
		err := attempt(check)
		if err == nil {
			return
		}
		_, broken := errors.AsType[*RigError](err)
		if _, lacking := errors.AsType[*rig.LackError](err); broken || lacking {
			panic(failure{err})
		}
		select {
		case <-time.After(interval):
		case <-deadline:
			w.failf("after %s: %w", patience, err)
		case <-w.ctx.Done():
			w.failf("when time ran out: %w", err)
		}
	}
}

// throughout repeats a check for a time, and fails as soon as it does.
func (w *World) throughout(ms int, check func()) {
	const interval = 5 * pollInterval
	end := time.After(time.Duration(ms) * time.Millisecond)
	for {
		check()
		select {
		case <-time.After(interval):
		case <-end:
			return
		case <-w.ctx.Done():
			w.blame(w.ctx.Err())
		}
	}
}

// expectText compares texts exactly. It shows them quoted, since they often differ in what cannot be seen.
func (w *World) expectText(what, got, want string) {
	if got != want {
		w.mismatch(what, excerpt(want, got), excerpt(got, want))
	}
}

// excerpt quotes a text, or of a long one the part where it starts to differ from the other.
func excerpt(text, other string) string {
	const shown = 300
	if len(text) <= shown {
		return strconv.Quote(text)
	}
	same := 0
	for same < min(len(text), len(other)) && text[same] == other[same] {
		same++
	}
	from := max(0, same-shown/4)
	return fmt.Sprintf("%d bytes, from byte %d: %q", len(text), from, text[from:min(len(text), from+shown)])
}

// expectMention checks for whole words in a message, in any letter case.
func (w *World) expectMention(what, message string, words []string) {
	for _, word := range words {
		if !mentions(message, word) {
			w.mismatch(what, "a mention of "+show(word), show(message))
		}
	}
}

// expectNoMention finds the words even inside longer ones, since they may be a secret.
func (w *World) expectNoMention(what, message, words string) {
	if strings.Contains(strings.ToLower(message), strings.ToLower(words)) {
		w.mismatch(what, "no mention of "+show(words), show(message))
	}
}

// mentions does not find "exit 1" in "exit 127", nor "cut" in "executed".
func mentions(message, words string) bool {
	message, words = strings.ToLower(message), strings.ToLower(words)
	for from := 0; ; from++ {
		at := strings.Index(message[from:], words)
		if at < 0 {
			return false
		}
		if from += at; !splitsWord(message, from) && !splitsWord(message, from+len(words)) {
			return true
		}
	}
}

// splitsWord knows only ASCII words, since Chinese puts nothing between its own.
func splitsWord(lower string, at int) bool {
	isWordByte := func(b byte) bool { return 'a' <= b && b <= 'z' || '0' <= b && b <= '9' }
	return at > 0 && at < len(lower) && isWordByte(lower[at-1]) && isWordByte(lower[at])
}

// expectSameItems takes any order, and shows only the items that are wrong.
func expectSameItems[T any](w *World, what string, got, want []T) {
	var missing []T
	extra := slices.Clone(got)
	for _, wanted := range want {
		if at := slices.IndexFunc(extra, func(item T) bool { return reflect.DeepEqual(item, wanted) }); at >= 0 {
			extra = slices.Delete(extra, at, at+1)
		} else {
			missing = append(missing, wanted)
		}
	}
	if len(missing)+len(extra) == 0 {
		return
	}
	if right := len(want) - len(missing); right > 0 {
		what += fmt.Sprintf(", apart from the %d that came as expected", right)
	}
	w.failReworded(what+"\n"+contrast(show(missing), show(extra)), func() string {
		matcher := gomega.ConsistOf(want)
		_, _ = matcher.Match(got) // This finds the items that its message lists.
		return matcher.FailureMessage(got)
	})
}

func (w *World) expectCount(what string, got, want int) {
	w.Expect(got).To(gomega.Equal(want), "the number of %s", what)
}
