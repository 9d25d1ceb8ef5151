package tools

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gangway-wsl/gangway/impl/activity"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/danger"
	"github.com/gangway-wsl/gangway/impl/files"
	"github.com/gangway-wsl/gangway/impl/permit"
	"github.com/gangway-wsl/gangway/impl/tasks"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	defaultWaitMs = 10_000
	maxInputBytes = 64 << 10
	// maxLineBytes is all that Linux lets a program read from a terminal as one line. It drops the rest unsaid.
	maxLineBytes = 4095
)

var backgroundTool = define(protocol.Tool{
	Name: "wslx-bg",
	Description: "Keep a program running in the WSL distro between calls, on a terminal: a server, a long build, a REPL or a shell. " +
		"start gives a taskId. output gives what is new, and can wait for it. input types a line. screen shows a full-screen " +
		"program. kill sends Ctrl-C, then ends all that the task started. list shows the tasks. The last 1 MiB of output " +
		"stays readable after the end. A task that is left unused is ended, by default after 30 minutes.",
}, (*call).background)

type (
	action   string
	taskMode string
)

const commandMode, shellMode taskMode = "command", "shell"

var (
	actions   = []action{"start", "output", "input", "screen", "kill", "list"}
	taskModes = []taskMode{commandMode, shellMode}
)

type backgroundArguments struct {
	Action   action   `json:"action"           jsonschema:"What to do."`
	Command  string   `json:"command,omitzero" jsonschema:"For start: a bash command line."`
	Mode     taskMode `json:"mode,omitzero"    jsonschema:"For start: command (the default), or shell for an interactive bash."`
	Workdir  string   `json:"workdir,omitzero" jsonschema:"For start: the folder to run in; by default the workspace." also:"cwd workingDirectory"`
	TaskID   string   `json:"taskId,omitzero"  jsonschema:"For output, input, screen and kill: the task."`
	Cursor   *int64   `json:"cursor,omitzero"  jsonschema:"For output: show what came after this; by default, after the last output."`
	WaitFor  string   `json:"waitFor,omitzero" jsonschema:"For output: wait until the new output matches this regular expression, or the task ends."`
	UntilEnd bool     `json:"untilEnd,omitzero" jsonschema:"For output: wait until the task ends, by default for up to 50 seconds."`
	WaitMs   int64    `json:"waitMs,omitzero"  jsonschema:"For output: how long to wait for something new. 10000 by default with waitFor, and otherwise 0."`
	Text     *string  `json:"text,omitzero"    jsonschema:"For input: the line to type. Enter follows."`
	Raw      bool     `json:"raw,omitzero"     jsonschema:"For input: send the text as keys with no Enter, such as q, or the character U+0003 for Ctrl-C."`
	Actor
	Danger
	Escalation
}

// owner keeps the tasks of conversations apart.
func (c *call) owner() string {
	if c.client.Workspaces != nil {
		return c.from.Session
	}
	return c.from.Session + "\x00" + c.from.Workspace
}

func (c *call) background(ctx context.Context, args backgroundArguments) (string, error) {
	args.Action, args.Mode, args.TaskID = word(args.Action), word(args.Mode), word(args.TaskID)
	switch {
	case !slices.Contains(actions, args.Action):
		return "", invalid("the action %q is not one of %v", args.Action, actions)
	case args.Action == "start":
		return c.start(ctx, args)
	case args.Action == "list":
		return c.list(), nil
	case args.TaskID == "":
		return "", invalid("the action %s needs a taskId; list shows them", args.Action)
	}
	task, err := c.tasks.Use(c.owner(), args.TaskID)
	if err != nil {
		return "", err
	}
	c.site, c.root = task.Site, task.Root
	switch args.Action {
	case "output":
		return c.output(ctx, task, args)
	case "input":
		return c.input(ctx, task, args)
	case "screen":
		return c.taskHeading(task) + endLine(task.Log.Screen()), nil
	default:
		err := task.Kill(ctx)
		return c.taskHeading(task), err
	}
}

func (c *call) start(ctx context.Context, args backgroundArguments) (string, error) {
	switch mode := cmp.Or(args.Mode, commandMode); {
	case !slices.Contains(taskModes, mode):
		return "", invalid("the mode %q is not one of %v", mode, taskModes)
	case mode == shellMode && args.Command != "":
		return "", invalid("a shell starts with no command; send its lines with the action input")
	case mode == commandMode:
		if err := checkCommand(args.Command); err != nil {
			return "", err
		}
	}
	if err := c.locate(ctx, args.Actor, args.Workdir); err != nil {
		return "", err
	}
	request := permit.ToRun(c.site, cmp.Or(args.Command, "bash -i"))
	request.Action, request.AllowDangerous = "keep this running in "+c.site.Path, args.AllowDangerous
	user, err := c.authorize(ctx, request, args.Actor, args.Escalation)
	if err != nil {
		return "", err
	}
	task, err := c.tasks.Start(ctx, user, tasks.Spec{Owner: c.owner(), Site: c.site, Root: c.root, Command: args.Command})
	if protocol.CodeOf(err) == protocol.WorkdirMissing {
		return "", files.WithNearPaths(ctx, c.site, err)
	}
	if err != nil {
		return "", err
	}
	return c.heading("taskId="+task.ID, "started"), nil
}

func (c *call) output(ctx context.Context, task *tasks.Task, args backgroundArguments) (string, error) {
	if args.WaitMs < 0 || args.WaitMs > maxTimeoutMs {
		return "", invalid("waitMs must be from 0 to %d", maxTimeoutMs)
	}
	if args.UntilEnd {
		args.WaitMs = cmp.Or(args.WaitMs, Patience.Milliseconds())
	}
	var until *regexp.Regexp
	if args.WaitFor != "" {
		var err error
		if until, err = regexp.Compile("(?m)" + args.WaitFor); err != nil {
			return "", invalid("waitFor is no regular expression: %v", err)
		}
		args.WaitMs = cmp.Or(args.WaitMs, defaultWaitMs)
	}
	wait := tasks.Wait{Pattern: until, End: args.UntilEnd, Patience: config.Duration(args.WaitMs)}
	if c.client.Impatient {
		wait.Patience = min(wait.Patience, Patience)
	}
	cursor := *cmp.Or(args.Cursor, new(task.Cursor()))
	page, err := task.Output(ctx, cursor, wait)
	if err != nil {
		return "", err
	}
	// A task is called ended only with the last of its output.
	state, remarks := "running", ""
	if page.Closed {
		state, remarks = stateOf(task), c.remarks(task.Ending().Ran)
		for i, output := range []protocol.Output{task.Ending().Stdout, task.Ending().Stderr} {
			if where := c.spilled(output); where != "" {
				remarks += fmt.Sprintf("[Its %s was long; %s]\n", protocol.Streams[i], where)
			}
		}
	}
	text := c.heading("taskId="+task.ID, state, fmt.Sprintf("cursor=%d", page.Next))
	if page.Dropped > 0 {
		text += fmt.Sprintf("[%d earlier bytes were dropped: a task keeps its last 1 MiB]\n", page.Dropped)
	}
	if page.Skipped > 0 {
		text += fmt.Sprintf("[%d earlier bytes were passed over; to read them, ask from cursor %d]\n", page.Skipped, cursor)
	}
	text += endLine(page.Text)
	switch {
	case page.More:
		text += fmt.Sprintf("[More follows, up to %d; ask again, or skip ahead with a later cursor]\n", page.End)
	case until != nil && !page.Matched:
		text += "[Nothing new matched waitFor]\n"
	case page.Text == "":
		text += "[Nothing new]\n"
	}
	return text + remarks, nil
}

// input asks again for a task with more rights than the session has now: a line to a root shell is
// a command as root.
func (c *call) input(ctx context.Context, task *tasks.Task, args backgroundArguments) (_ string, err error) {
	if err := checkInput(args.Text); err != nil {
		return "", err
	}
	if task.Ending() != nil {
		return "", task.EndedError()
	}
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(*args.Text)
	request := permit.Request{
		Action: fmt.Sprintf("type this into %s (%s)", task.ID, activity.Outline(cmp.Or(task.Command, "bash -i"))), Details: lines, Wanted: task.Site.Mode,
		Danger: danger.Reason(lines, danger.Surroundings{Home: c.site.Home, MountRoot: c.site.MountRoot}), AllowDangerous: args.AllowDangerous,
	}
	if c.site.Mode, err = c.sites.ModeOf(c.from.Mode); err != nil {
		return "", err
	}
	if _, err := c.authorize(ctx, request, Actor{AsRoot: task.Root}, Escalation{}); err != nil {
		return "", err
	}
	keys := *args.Text
	if !args.Raw {
		keys = strings.ReplaceAll(strings.TrimSuffix(lines, "\n"), "\n", "\r") + "\r"
	}
	return c.heading("taskId="+task.ID, "typed; the action output shows the answer"), task.Type(ctx, keys)
}

func checkInput(text *string) error {
	if text == nil {
		return invalid("the action input needs a text")
	}
	tooLong := len(*text) > maxInputBytes
	for line := range strings.Lines(*text) {
		tooLong = tooLong || len(line) > maxLineBytes
	}
	if tooLong {
		return protocol.Errorf(protocol.TooLarge,
			"a terminal takes lines of %d bytes, and one input %d in all; put the text in a file with wslx-write", maxLineBytes, maxInputBytes)
	}
	return nil
}

func (c *call) list() string {
	var text strings.Builder
	for _, task := range c.tasks.List(c.owner()) {
		fmt.Fprintf(&text, "[%s] taskId=%s, %s, started %v ago: %s\n",
			where(task.Site, task.Root), task.ID, stateOf(task), time.Since(task.Started).Round(time.Second), summary(task))
	}
	return cmp.Or(text.String(), "There are no tasks.\n")
}

func (c *call) taskHeading(task *tasks.Task) string {
	return c.heading("taskId="+task.ID, stateOf(task))
}

func stateOf(task *tasks.Task) string {
	switch ending := task.Ending(); {
	case ending == nil:
		return "running"
	case ending.Stopped != "":
		return ending.Stopped
	case ending.TimedOut:
		return "timed out and was ended"
	case ending.Err != nil:
		return fmt.Sprintf("lost (%v)", ending.Err)
	default:
		return exitOf(ending.Ran)
	}
}

func summary(task *tasks.Task) string {
	const shownBytes = 120
	command := strings.Join(strings.Fields(cmp.Or(task.Command, "an interactive shell")), " ")
	if len(command) > shownBytes {
		return prefix(command, shownBytes) + "…"
	}
	return command
}
