package dsh

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = handle(protocol.ShellRun, call.run)

// runValue is the value of DSH's bash tool, or of one like it.
type runValue struct {
	ExitCode *int                  `json:"exitCode"`
	Signal   *string               `json:"signal"`
	TimedOut bool                  `json:"timedOut"`
	Stdout   output                `json:"stdout"`
	Stderr   output                `json:"stderr"`
	Sandbox  *protocol.SandboxFact `json:"sandbox"`
}

// output is DSH's record of a stream, or just its text.
type output protocol.Output

func (o *output) UnmarshalJSON(raw []byte) error {
	if jsontext.Value(raw).Kind() == '"' {
		return json.Unmarshal(raw, &o.Text)
	}
	return json.Unmarshal(raw, (*protocol.Output)(o))
}

func (c call) run(params protocol.RunParams) (protocol.RunResult, error) {
	at := c.siteOf(params.Scope)
	outcome, err := c.use(bash, at, object{
		"command": params.Command, "description": "Run a scenario's command",
		"workdir": given(params.Workdir), "timeoutMs": given(params.TimeoutMs), "run_in_background": given(params.Stream),
	}, nil)
	switch {
	case protocol.CodeOf(err) == protocol.Aborted:
		return abortedRun(at), nil
	case err != nil && outcome.Failure != nil && outcome.Failure.Code == "":
		return protocol.RunResult{}, protocol.Errorf(launchFailure(err.Error(), at, params.Workdir), "%v", err)
	case err != nil:
		return protocol.RunResult{}, err
	case params.Stream:
		return c.followJob(at, outcome)
	}
	wanted := []string{"exitCode", "stdout", "stderr"}
	if params.TimeoutMs != 0 {
		wanted = append(wanted, "timedOut")
	}
	ran, err := valueOf[runValue](c, outcome, wanted...)
	return protocol.RunResult{
		Distro: at.distro, ExitCode: ran.ExitCode, Signal: ran.Signal, TimedOut: ran.TimedOut,
		Stdout: protocol.Output(ran.Stdout), Stderr: protocol.Output(ran.Stderr), Sandbox: ran.Sandbox,
	}, err
}

// abortedRun is all that DSH tells of a command that was cancelled.
func abortedRun(at site) protocol.RunResult {
	return protocol.RunResult{Distro: at.distro, Aborted: true, Signal: new("SIGTERM")}
}

// launchFailure finds a code for a command that did not start, since DSH has none for these causes.
func launchFailure(message string, at site, workdir string) protocol.Code {
	switch {
	case workdir != "" && strings.Contains(strings.ReplaceAll(message, `\`, "/"), workdir):
		return protocol.WorkdirMissing
	case strings.Contains(message, at.Folder), at.linux != "" && strings.Contains(message, at.linux):
		return protocol.WorkspaceMissing
	}
	return protocol.AgentUnavailable
}

type jobValue struct {
	Text string `json:"text"`
	Job  struct {
		Status string `json:"status"`
		Detail string `json:"detail"`
	} `json:"job"`
}

var stderrMark = regexp.MustCompile(`(?m)^\[stderr\]\n`)

// jobWaitMs is the pace at which a background job is read. DSH's tool wakes for a job's end, not for its output.
const jobWaitMs = 50

func (c call) followJob(at site, started ToolOutcome) (protocol.RunResult, error) {
	job, err := valueOf[struct {
		ID string `json:"jobId"`
	}](c, started, "jobId")
	asked := c
	c.cancelled = nil
	for err == nil {
		if asked.wasCancelled() {
			_, err = c.useNamed(ToolCall{Session: at.Session, Name: "job_kill", Arguments: object{"job_id": job.ID}}, nil)
			return abortedRun(at), err
		}
		var outcome ToolOutcome
		var latest jobValue
		outcome, err = c.useNamed(ToolCall{Session: at.Session, Name: "job_output", Arguments: object{"job_id": job.ID, "wait": true, "timeout_ms": jobWaitMs}}, nil)
		if err = cmp.Or(err, json.Unmarshal(outcome.Value, &latest)); err != nil {
			break
		}
		for i, text := range stderrMark.Split(latest.Text, len(protocol.Streams)) {
			if text != "" {
				c.out.send(object{"jsonrpc": "2.0", "method": protocol.ShellOutput.Name, "params": protocol.OutputParams{ID: c.id, Stream: protocol.Streams[i], Text: text}})
			}
		}
		var code int
		if _, scanErr := fmt.Sscanf(latest.Job.Detail, "exit code: %d", &code); scanErr == nil {
			return protocol.RunResult{Distro: at.distro, ExitCode: &code}, nil
		}
		if latest.Job.Status != "running" {
			return protocol.RunResult{Distro: at.distro, Signal: new(strings.TrimPrefix(latest.Job.Detail, "signal: "))}, nil
		}
	}
	return protocol.RunResult{}, err
}
