package tools_test

import (
	"context"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golang/mock/gomock"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/tools"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// serveBuild has the agent run a command that prints, takes until done, prints again and fails.
func (d *desk) serveBuild(done <-chan time.Time, started func()) {
	ops.Run.Serve(d.agent, func(ctx context.Context, call wire.Call, _ ops.RunRequest) (ops.RunReply, error) {
		_, _ = io.WriteString(call.Out, "begun\n")
		started()
		select {
		case <-ctx.Done():
			return ops.RunReply{Aborted: true}, nil
		case <-done:
			_, err := io.WriteString(call.Err, "broke\n")
			return ops.RunReply{ExitCode: 2}, err
		}
	})
}

var _ = Describe("A command whose call is cancelled", func() {
	var done chan time.Time
	var client *tools.Client
	var call context.Context
	BeforeEach(func() {
		done, client = make(chan time.Time), &tools.Client{}
		ctx, cancel := context.WithCancel(tools.WithClient(context.Background(), client))
		call = ctx //nolint:fatcontext // each spec has its own
		d.serveBuild(done, cancel)
	})

	It("ends, if that was somebody's wish", func(ctx context.Context) {
		Expect(d.use(call, "run", `{"command": "make"}`)).To(ContainSubstring("cancelled and ended\nbegun\n"))
		Expect(d.use(ctx, "bg", `{"action": "list"}`)).To(Equal("There are no tasks.\n"))
	})

	It("goes on if the client only timed out, and the next result says so", func(ctx context.Context) {
		client.TimedOut.Store(true)
		Expect(d.use(call, "run", `{"command": "make"}`)).Error().To(failWith(protocol.Aborted, "task-1"))
		Expect(d.use(ctx, "bg", `{"action": "list"}`)).To(ContainSubstring("`make` timed out in the client"))
		close(done)
		Expect(d.use(ctx, "bg", `{"action": "output", "taskId": "task-1", "untilEnd": true}`)).To(MatchRegexp(`exit 2, cursor=12\nbegun\nbroke\n$`))
	})

	It("has no secret of its command in the log, when a line for it is refused", func(ctx context.Context) {
		client.TimedOut.Store(true)
		d.sites.EXPECT().ModeOf(gomock.Any()).Return(protocol.WorkspaceWrite, nil)
		Expect(d.use(call, "run", `{"command": "TOKEN=dummy make"}`)).Error().To(failWith(protocol.Aborted, "task-1"))
		Expect(d.use(ctx, "bg", `{"action": "input", "taskId": "task-1", "text": "rm -rf /"}`)).Error().To(failWith(protocol.DangerousCommand, "not run"))
		Expect(d.logged).To(HaveExactElements(HaveField("Text", "type this into task-1 (TOKEN=… make)")))
	})
})

// TestPatience is no spec, because the clock that it needs belongs to a testing.T.
func TestPatience(t *testing.T) {
	for _, each := range []struct {
		name, arguments string
		impatient       bool
		waits           time.Duration
		says            string
	}{
		{"by default", `{"command": "make"}`, false, tools.Patience, "still running after 50s\nbegun\n"},
		{"with a timeout, and progress", `{"command": "make", "timeoutMs": 300000}`, false, 2 * time.Minute, "exit 2\nbegun\n[stderr]\nbroke\n"},
		{"with a timeout, and no progress", `{"command": "make", "timeoutMs": 300000}`, true, tools.Patience, "taskId=task-1"},
	} {
		t.Run(each.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				g, d, began := NewWithT(t), newDesk(gomock.NewController(t)), time.Now()
				defer d.box.Close()
				d.serveBuild(time.After(2*time.Minute), func() {})
				g.Expect(d.use(tools.WithClient(t.Context(), &tools.Client{Impatient: each.impatient}), "run", each.arguments)).To(ContainSubstring(each.says))
				g.Expect(time.Since(began)).To(Equal(each.waits))
			})
		})
	}
}
