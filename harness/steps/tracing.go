package steps

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var _ = define(
	step("system calls are traced", func(w *World) { w.startTracing(syncCalls+","+publishCalls, "") }),
	step("the new {text} was fsynced before its publication", (*World).expectFileSynced),
	step("the folder of {text} was fsynced after its publication", (*World).expectFolderSynced),
	step("every fsync fails", func(w *World) { w.startTracing(syncCalls, "error=EIO") }),

	step("writes are held {at their fsync|before publication|after publication}", func(w *World, where string) {
		hold := holds[where]
		w.startTracing(hold.calls, hold.delay+"=600s")
		stateOf[tracer](w).hold = where
	}),
	step("the write is held", (*World).awaitHold),
	step("the process that is held has {text} read-only, and {text} writable", (*World).expectHeldView),
	step("the write is let go", func(w *World) {
		w.stopTracing()
		w.finishStarted()
	}),
)

// A leading ? lets strace pass over a call that this architecture lacks.
const (
	syncCalls    = "fsync,fdatasync"
	publishCalls = "?rename,?renameat,renameat2,?link,linkat"
	traceFile    = "/var/log/system-calls"
)

// holds says which calls to delay, and what the trace shows once one of them is waiting.
var holds = map[string]struct{ calls, delay, sign string }{
	"at their fsync":     {syncCalls, "delay_enter", "sync("},
	"before publication": {publishCalls, "delay_enter", `"`},
	"after publication":  {publishCalls, "delay_exit", "DELAYED"},
}

// tracer is strace, run by root on every process of the distro, since any of them may do or start the write.
type tracer struct {
	pid  string
	hold string
}

func (w *World) startTracing(calls, injection string) {
	w.must(w.distro().Require(w.ctx, "strace"))
	options := "-e trace=" + calls
	if injection != "" {
		options += " -e inject=" + calls + ":" + injection
	}
	// strace attaches in the order given. This shell comes last, and waits to be attached.
	const attach = `for pid in /proc/[0-9]*; do [ $pid = /proc/$$ ] || targets="$targets -p ${pid#/proc/}"; done
		set -f
		strace -f -y -s 4096 -e signal=none -o "$1" $2 $targets -p $$ </dev/null >/dev/null 2>"$1.err" &
		while grep -q '^TracerPid:.0$' /proc/$$/status; do kill -0 $! || { cat "$1.err" >&2; exit 1; }; done
		printf %s $!`
	pid, err := w.runScript(at(w.locate(traceFile), attach, options).asRoot())
	w.must(err)
	stateOf[tracer](w).pid = pid
}

// stopTracing kills strace, upon which the kernel lets every held call go on.
func (w *World) stopTracing() {
	if state := stateOf[tracer](w); state.pid != "" {
		w.arrange(at(w.workspace(), `kill -KILL $2`, state.pid).asRoot())
		state.pid = ""
	}
}

func (w *World) awaitHold() {
	where := stateOf[tracer](w).hold
	held := false
	w.soon(func() {
		select {
		case <-w.latestStarted().Answered():
		default:
			if held = strings.Contains(w.contentOf(traceFile), holds[where].sign); !held {
				w.failf("the write has not reached the point %q", where)
			}
		}
	})
	if !held {
		w.finishStarted()
		w.expectSuccess()
		w.failf("the write could not be held %s: it made none of the calls %s", where, holds[where].calls)
	}
}

func (w *World) expectHeldView(readOnly, writable string) {
	const probe = `pid=$(awk '/\(/ { print $1; exit }' "$1")
		for folder in "$2" "$3"; do [ -w "/proc/$pid/root$folder" ] && echo writable || echo read-only; done`
	got := w.inspect(at(w.locate(traceFile), probe, readOnly, writable).asRoot())
	w.expectText("its view of "+readOnly+" and "+writable, got, "read-only\nwritable\n")
}

var syncedPath = regexp.MustCompile(`sync\(\d+<(.*?)>`)

// syncsAround gives the paths that were fsynced before, and after, a file got its name.
func (w *World) syncsAround(file string) (before, after []string) {
	lines := linesOf(w.contentOf(traceFile))
	publishes := regexp.MustCompile(`(rename|link)\w*\(.*".*", .*["/]` + regexp.QuoteMeta(path.Base(file)) + `"`)
	moment := slices.IndexFunc(lines, publishes.MatchString)
	if moment < 0 {
		w.failf("%s was not published by a rename or a link. The system calls:\n%s", file, strings.Join(lines, "\n"))
	}
	for i, line := range lines {
		switch synced := syncedPath.FindStringSubmatch(line); {
		case synced == nil:
		case i < moment:
			before = append(before, synced[1])
		default:
			after = append(after, synced[1])
		}
	}
	return before, after
}

func (w *World) expectFileSynced(name string) {
	file := w.locate(name).path
	before, _ := w.syncsAround(file)
	if !slices.ContainsFunc(before, func(synced string) bool { return strings.HasPrefix(synced, path.Dir(file)+"/") }) {
		w.failf("the staging file was not fsynced before it became %s, so a crash can leave it empty. "+
			"Fsynced before: %q", file, before)
	}
}

func (w *World) expectFolderSynced(name string) {
	file := w.locate(name).path
	if _, after := w.syncsAround(file); !slices.Contains(after, path.Dir(file)) {
		w.failf("the folder %s was not fsynced after the publication, so a crash can undo the write. "+
			"Fsynced after: %q", path.Dir(file), after)
	}
}
