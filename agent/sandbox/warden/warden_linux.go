package warden

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gangway-wsl/gangway/agent/ledger"
	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/sandbox"
	"github.com/gangway-wsl/gangway/agent/sandbox/repository"
	"github.com/gangway-wsl/gangway/agent/sandbox/runnable"
	"github.com/gangway-wsl/gangway/agent/sandbox/survey"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// warden looks after one sandbox. It is *active* from the start of a call that can change files until
// no confined process is left. What appears while it is active is *suspect*; all else is the user's.
type warden struct {
	box     *sandbox.Box
	ledger  *ledger.Ledger
	names   *names
	records records
	// regenerated holds the content of files that were removed to be written again.
	regenerated sync.Map
	// splitsCheckouts says that a folder in which git may be run is filtered.
	splitsCheckouts atomic.Bool

	mu      sync.Mutex
	survey  *survey.Survey
	failure error // after which no call may change anything
	running bool  // the sandbox is there to be mounted into
	closed  bool
	calls   int
	lingers bool
	notes   []protocol.Note
	mounts
	newcomers
	repositories
}

// start begins to look through the roots, while the sandbox starts.
func start(box *sandbox.Box, grants *ledger.Ledger) *warden {
	w := &warden{
		box: box, ledger: grants, names: newNames(box.Folders), records: records{folder: box.Private},
		mounts: newMounts(), repositories: newRepositories(),
	}
	w.newcomers = newNewcomers(&w.mu)
	w.mu.Lock()
	go func() {
		defer w.mu.Unlock()
		if w.failure = w.records.open(); w.failure != nil {
			return
		}
		if w.survey, w.failure = survey.New(); w.failure != nil {
			w.failure = fmt.Errorf("the workspace cannot be watched (%w); as root, raise the sysctl setting fs.inotify.max_user_instances", w.failure)
			return
		}
		w.surveyRoots()
	}()
	return w
}

func (w *warden) surveyRoots() {
	for _, root := range w.box.Roots {
		if isServed(root) {
			w.cover(root, wholeDrive)
			w.followLinksIn(root)
		}
	}
	home, _ := repository.Follow("/", os.Getenv("HOME"))
	if w.names.rootOf(home) != "" {
		for _, name := range runnable.InHome {
			file, links := repository.Follow(home, name)
			w.addSources(append(links, file))
		}
	}
	w.readUsersConfig()
	for _, root := range w.box.Roots {
		var found findings
		if top := repository.Enclosing(root); top != "" {
			found.tops = []string{top}
		}
		w.walk(root, &found)
		w.meetAll(&found, false)
	}
}

func (w *warden) furnish() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.running = true; w.mountQueued() == nil {
		go func() {
			for w.survey.Await() {
				w.mu.Lock()
				w.catchUp()
				w.mu.Unlock()
				time.Sleep(breather)
			}
		}()
	}
	return w.trouble()
}

// breather lets the changes of a busy command gather, so that they do not each wake the agent.
const breather = 2 * time.Millisecond

func (w *warden) trouble() error {
	if w.failure == nil {
		return nil
	}
	return protocol.Errorf(protocol.SandboxUnavailable, "git's files cannot be protected, so nothing may be changed under workspace-write: %v", w.failure)
}

func (w *warden) active() bool { return w.calls > 0 || w.lingers }

func (w *warden) enter() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.catchUp()
	if w.failure == nil {
		w.names.forgetVisits()
		w.readUsersConfig()
		w.adoptMade()
		if len(w.ledger.Held(protocol.GrantProtected)) > 0 {
			w.liftFiles(w.allowed)
		}
	}
	if w.mountQueued() != nil {
		w.box.Retire() // the next call starts afresh
		return w.trouble()
	}
	w.calls++
	w.records.setActive(true)
	return nil
}

func (w *warden) leave() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.settle()
	w.calls--
	w.rest()
}

// report adds to a command's result what the warden has to tell.
func (w *warden) report(reply *ops.RunReply) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if reply.MayLinger() && !w.lingers {
		w.lingers = true
		go w.awaitQuiet()
	}
	w.settle()
	if folder := w.survey.Missed(); folder != "" {
		w.note(protocol.NoteSandbox, "The workspace has too many folders to watch, so git's hooks and the like are not protected in %s and others. "+
			"Use a smaller workspace, or raise the sysctl setting fs.inotify.max_user_watches.", folder)
	}
	reply.Notes, w.notes = append(reply.Notes, w.notes...), nil
	w.records.forgetEarlier()
}

func (w *warden) awaitQuiet() {
	for {
		select {
		case <-w.box.Done():
			return
		case <-time.After(200 * time.Millisecond):
		}
		// Under the lock, no command can end between the answer and its use.
		w.mu.Lock()
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		quiet := w.calls == 0 && !w.box.Lingers(ctx)
		if cancel(); quiet {
			w.calls, w.lingers = 1, false
			w.mu.Unlock()
			w.leave()
			return
		}
		w.mu.Unlock()
	}
}

// settle deals with all that has happened so far, and waits for the user's answers.
func (w *warden) settle() {
	w.catchUp()
	w.finishPending()
	for len(w.questions) > 0 {
		w.answered.Wait()
	}
	w.reviewMade()
	_ = w.mountQueued() // the next call reports a failure
}

// rest mounts over what could only be watched while a process might have had it open.
func (w *warden) rest() {
	if w.active() || w.closed {
		return
	}
	w.adoptMade()
	clear(w.made)
	w.mountLoose()
	_ = w.mountQueued()
	if len(w.notes) == 0 {
		w.records.setActive(false)
	}
}

func (w *warden) note(kind protocol.NoteKind, format string, args ...any) {
	const maxNotes = 20
	added := protocol.Note{Kind: kind, Message: fmt.Sprintf(format, args...)}
	if len(w.notes) == maxNotes {
		added.Message = "There are more repositories or files of that kind than can be listed here."
	}
	if len(w.notes) <= maxNotes && !slices.Contains(w.notes, added) {
		w.notes = append(w.notes, added)
	}
}

func (w *warden) close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.survey != nil {
		w.running = false
		w.settle()
		w.survey.Close()
	}
	w.closed = true
	w.forgetPlaces()
	w.records.close()
}

func protectedRefusal(item string) protocol.Refusal {
	return protocol.Refusal{What: "a change to " + item + ", which the user's own tools run outside the sandbox", Grant: protocol.GrantProtected.Of(item)}
}

// hooksPathGrant lets commands choose the folder of the hooks, and so what is in it. A first install of
// husky does both, and is one question.
var hooksPathGrant = protocol.GrantGit.Of("core.hookspath")

func (w *warden) allowed(item string) bool {
	return w.ledger.Allows(protocol.GrantProtected.Of(item)) || w.ledger.Allows(hooksPathGrant) && w.names.holdsHooks(item)
}

func (w *warden) mayChange(ctx context.Context, item string) bool {
	return w.allowed(item) || w.demand(ctx, protectedRefusal(item))
}

// demand outlasts the context of a FUSE request, which any signal to the waiting process ends.
func (w *warden) demand(ctx context.Context, refusal protocol.Refusal) bool {
	return w.ledger.Demand(context.WithoutCancel(ctx), refusal)
}
