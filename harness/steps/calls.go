package steps

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/client"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = define(
	callCheck("the call fails with {word}", func(w *World, code string) { w.expectFailure(code) }),
	callCheck("the call fails with {word} or {word}", func(w *World, one, other string) { w.expectFailure(one, other) }),
	callCheck("the call fails", func(w *World) { w.errorMessage() }),
	callCheck("the call may fail", func(*World) {}),
	callCheck("the call soon succeeds", func(w *World) {
		w.soon(func() {
			if w.firstError() != nil {
				w.calls.again()
			}
			w.expectSuccess()
		})
	}),
	callCheck("the call succeeds for exactly one, and fails with {word} for the rest", (*World).expectOneWinner),
	step("the error mentions {texts}", func(w *World, words []string) {
		w.expectMention("the error", w.errorMessage(), words)
	}),
	step("the error does not mention {text}", func(w *World, word string) {
		w.expectNoMention("the error", w.errorMessage(), word)
	}),

	repeatedAct("I repeat the call", func(w *World) { w.repeat(1) }),
	repeatedAct("I repeat the call {n} times", (*World).repeat),
	repeatedAct("I repeat the call {n} times at once", func(w *World, times int) {
		w.atOnce(times, func(int) { w.calls.again() })
	}),
	act("I cancel the started call", func(w *World) {
		w.blame(w.latestStarted().Cancel(w.ctx))
		w.finishStarted()
	}),
	act("I ask to cancel the started call", func(w *World) { w.blame(w.latestStarted().Cancel(w.ctx)) }),
	step("the started call ends", (*World).finishStarted),
)

// callLog is what the bridge was asked, and what it said.
type callLog struct {
	// last is the outcomes of the latest step that waited for any. A Then is about each of them.
	last []outcome
	// judged says that a step has looked at the failures among them.
	judged bool
	// started is the calls that nobody has waited for, oldest first.
	started   []startedCall
	deferring bool
	// again redoes the latest step that made a call, in the scope of the moment.
	again func()
	// launchesBefore counts the runs of wsl.exe before the latest step that acted or repeated.
	launchesBefore int
}

// outcome is an answer: a result, or the implementation's own error.
type outcome struct {
	method string
	result any
	err    *protocol.Error
}

func (o outcome) String() string {
	if o.err == nil {
		return "success"
	}
	return fmt.Sprintf("the error %s: %s", o.err.Code, o.err.Message)
}

// inFlight is a client.Pending of any kind.
type inFlight interface {
	Cancel(ctx context.Context) error
	Answered() <-chan struct{}
}

type startedCall struct {
	inFlight

	wait func() outcome
}

// perform runs a step. A failed call fails the scenario unless the next step is a callCheck.
func (w *World) perform(role Role, action func()) {
	if role == ChecksCall {
		w.calls.judged = true
	} else if !w.calls.judged {
		w.expectSuccess()
	}
	if role == Acts || role == Repeats {
		w.calls.launchesBefore = len(w.machine.Launches())
	}
	if role == Acts {
		w.calls.again = action
	}
	action()
}

// call makes a call and, unless that is put off by inBackground, waits for it.
func call[P, R any](w *World, method protocol.Method[P, R], params P) *client.Pending[R] {
	pending, err := client.Begin(w.ctx, w.client(), method, params)
	w.blame(err)
	w.calls.started = append(w.calls.started, startedCall{pending, func() outcome {
		result, err := pending.Wait(w.ctx)
		return w.outcomeOf(method.Name, result, err)
	}})
	if !w.calls.deferring {
		w.finishStarted()
	}
	return pending
}

// aside makes a call that must succeed, and that no later check is about.
func aside[P, R any](w *World, method protocol.Method[P, R], params P) R {
	result, err := client.Call(w.ctx, w.client(), method, params)
	w.blame(err)
	return result
}

func (w *World) outcomeOf(method string, result any, err error) outcome {
	answer, answered := errors.AsType[*protocol.Error](err)
	if !answered {
		w.blame(err)
	}
	return outcome{method, result, answer}
}

// inBackground makes the calls of an action without waiting for them.
func (w *World) inBackground(action func()) {
	w.calls.deferring = true
	defer func() { w.calls.deferring = false }()
	action()
}

// maybeInBackground serves a phrase that has both forms: "I run" and "I start to run".
func (w *World) maybeInBackground(verb string, action func()) {
	if strings.HasPrefix(verb, "start to ") {
		w.inBackground(action)
	} else {
		action()
	}
}

// atOnce sends several calls before it waits for any.
func (w *World) atOnce(count int, makeCall func(i int)) {
	w.inBackground(func() {
		for i := range count {
			makeCall(i)
		}
	})
	w.gather(count, w.finishStarted)
	slices.Reverse(w.calls.last)
}

func (w *World) repeat(times int) { w.gather(times, w.calls.again) }

// repeatUntil makes the latest call again until its result passes a check.
func (w *World) repeatUntil(check func()) {
	w.soon(func() {
		if attempt(check) != nil {
			w.calls.again()
			check()
		}
	})
}

func (w *World) gather(count int, getOutcome func()) {
	var all []outcome
	for range count {
		getOutcome()
		all = append(all, w.calls.last...)
	}
	w.note(all...)
}

func (w *World) note(outcomes ...outcome) { w.calls.last, w.calls.judged = outcomes, false }

func (w *World) latestStarted() startedCall {
	if len(w.calls.started) == 0 && len(w.calls.last) > 0 {
		w.failf("%s has ended already, and no call is under way", w.calls.last[0].method)
	}
	if len(w.calls.started) == 0 {
		w.must(errors.New("no call has been started"))
	}
	return w.calls.started[len(w.calls.started)-1]
}

func (w *World) finishStarted() {
	latest := w.latestStarted()
	w.calls.started = w.calls.started[:len(w.calls.started)-1]
	w.note(latest.wait())
}

func (w *World) outcomes() []outcome {
	if len(w.calls.last) == 0 && len(w.calls.started) > 0 {
		w.failf("the call is under way, and has neither failed nor ended")
	}
	if len(w.calls.last) == 0 {
		w.must(errors.New("no call has been made"))
	}
	return w.calls.last
}

// eachResult checks every result of the latest call or calls.
func eachResult[R any](w *World, check func(R)) {
	w.expectSuccess()
	for _, answer := range w.outcomes() {
		result, fits := answer.result.(R)
		if !fits {
			w.must(fmt.Errorf("this step does not apply to the result of %s", answer.method))
		}
		check(result)
	}
}

func (w *World) firstError() *outcome {
	for i, answer := range w.calls.last {
		if answer.err != nil {
			return &w.calls.last[i]
		}
	}
	return nil
}

func (w *World) expectSuccess() {
	if failed := w.firstError(); failed != nil {
		w.mismatch("the answer to "+failed.method, "success", failed.String())
	}
}

func (w *World) expectFailure(codes ...string) {
	for _, answer := range w.outcomes() {
		if answer.err == nil || !slices.Contains(codes, string(answer.err.Code)) {
			w.mismatch("the answer to "+answer.method, "the error "+strings.Join(codes, " or "), answer.String())
		}
	}
}

func (w *World) expectOneWinner(code string) {
	all := w.outcomes()
	losers := slices.DeleteFunc(slices.Clone(all), func(answer outcome) bool { return answer.err == nil })
	w.Expect(len(all)-len(losers)).To(gomega.Equal(1), "the number of calls that succeeded")
	for _, loser := range losers {
		w.expectText("a loser's code", string(loser.err.Code), code)
	}
}

func (w *World) errorMessage() string {
	failed := w.firstError()
	if failed == nil {
		w.mismatch("the answer to "+w.outcomes()[0].method, "an error", "success")
	}
	return failed.err.Message
}
