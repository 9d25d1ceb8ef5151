package steps

import "strings"

var _ = define(
	step("every fsync fails", func(w *World) { w.inject(syncCalls, "error=EIO") }),

	step("writes are held {at their fsync|before publication|after publication}", func(w *World, where string) {
		hold := holds[where]
		w.inject(hold.calls, hold.delay+"=600s")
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
	traceFile    = "/var/system-calls"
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

func (w *World) inject(calls, fault string) {
	w.startTracing("-e trace=" + calls + " -e inject=" + calls + ":" + fault)
}

func (w *World) startTracing(options string) {
	w.must(w.distro().Require(w.ctx, "strace"))
	// strace attaches in the order given. This shell comes last, and waits to be attached.
	const attach = `for pid in /proc/[0-9]*; do [ $pid = /proc/$$ ] || targets="$targets -p ${pid#/proc/}"; done
		set -f
		rm -f "$1.kill"; mkfifo "$1.kill"
		(read -r tracer pids <"$1.kill"; kill -STOP $pids; kill -KILL $pids $tracer) </dev/null >/dev/null 2>&1 &
		strace -f -y -s 4096 -e signal=none -o "$1" $2 $targets -p $$ </dev/null >/dev/null 2>"$1.err" &
		while grep -q '^TracerPid:.0$' /proc/$$/status; do kill -0 $! || { cat "$1.err" >&2; exit 1; }; done
		printf %s $!`
	pid, err := w.runScript(at(w.locate(traceFile), attach, options).asRoot())
	w.must(err)
	stateOf[tracer](w).pid = pid
}

// killTraced kills processes, and strace with them, and reports false if nothing is traced. Killing a held
// process can stall strace, and so all that it traces; the one process that it does not trace does the work.
func (w *World) killTraced(pids []string) bool {
	state := stateOf[tracer](w)
	if state.pid == "" {
		return false
	}
	w.inspect(at(w.locate(traceFile), `echo "$2" >"$1.kill"`, state.pid+" "+strings.Join(pids, " ")).asRoot())
	state.pid = ""
	return true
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
	// A large write is slow under strace, and one that is never held ends the wait by its answer.
	w.within(2*w.env.Patience, func() {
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
