// Package tools is the wslx-* tools that a model calls, over the protocol or over MCP. A result is
// text to act on: where the call ran, what was cut and how to get the rest, what was denied and how to ask.
package tools

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/permit"
	"github.com/gangway-wsl/gangway/impl/site"
	"github.com/gangway-wsl/gangway/impl/strict"
	"github.com/gangway-wsl/gangway/impl/tasks"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const pageBytes = tasks.PageBytes

var all = []tool{runTool, readTool, writeTool, editTool, searchTool, findTool, listTool, backgroundTool}

type tool struct {
	protocol.Tool
	arguments reflect.Type
	call      func(context.Context, *call, jsontext.Value) (string, error)
}

// define makes a tool whose schema, and whose check of its arguments, both come from the type A.
func define[A any](about protocol.Tool, do func(*call, context.Context, A) (string, error)) tool {
	return tool{about, reflect.TypeFor[A](), func(ctx context.Context, c *call, raw jsontext.Value) (string, error) {
		arguments, err := strict.Arguments[A](raw)
		if err != nil {
			return "", err
		}
		return do(c, ctx, arguments)
	}}
}

// List describes the tools.
func List() ([]protocol.Tool, error) {
	options := &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[protocol.Mode]():     choice(permit.Offered),
		reflect.TypeFor[protocol.Lifetime](): choice(protocol.Lifetimes),
		reflect.TypeFor[ops.LineEnds]():      choice(lineEnds),
		reflect.TypeFor[afterTimeout]():      choice(afterTimeouts),
		reflect.TypeFor[action]():            choice(actions),
		reflect.TypeFor[taskMode]():          choice(taskModes),
	}}
	described := make([]protocol.Tool, len(all))
	for i, tool := range all {
		described[i] = tool.Tool
		schema, err := jsonschema.ForType(tool.arguments, options)
		if err != nil {
			return nil, err
		}
		for _, property := range schema.Properties {
			if property.Types != nil { // a pointer's "null or": many clients take only one type
				property.Type, property.Types = property.Types[1], nil
			}
		}
		text, err := schema.MarshalJSON()
		if err == nil {
			err = json.Unmarshal(text, &described[i].InputSchema)
		}
		if err != nil {
			return nil, err
		}
	}
	return described, nil
}

func choice[T ~string](values []T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	return schema
}

//go:generate go tool mockgen -destination ../../fakes/mocks/sites.go -package mocks . Sites

// Sites is how the tools get into distros.
type Sites interface {
	site.Entrance
	Locate(ctx context.Context, session protocol.Scope, distro, path string) (site.Site, error)
	ModeOf(named protocol.Mode) (protocol.Mode, error)
	AsRoot() site.Entrance
}

// Box serves the tools on one connection.
type Box struct {
	sites         Sites
	settings      *config.Config
	tasks         *tasks.Registry
	conversations conversations
}

// New makes a box that has started nothing.
func New(sites Sites, settings *config.Config) *Box {
	return &Box{sites: sites, settings: settings, tasks: tasks.NewRegistry(config.Duration(settings.TaskTTLMs))}
}

// Close ends the background tasks.
func (b *Box) Close() { b.tasks.Close() }

// Call performs a tool with a model's arguments. The approver may be nil.
func (b *Box) Call(ctx context.Context, from protocol.ToolCall, arguments jsontext.Value, approver permit.Approver) (protocol.ToolResult, error) {
	var names []string
	for _, tool := range all {
		if tool.Name == from.Name {
			return b.perform(ctx, tool, from, arguments, approver)
		}
		names = append(names, tool.Name)
	}
	return protocol.ToolResult{}, protocol.Errorf(protocol.UnknownTool, "there is no tool %q; the tools are %v", from.Name, names)
}

func (b *Box) perform(ctx context.Context, tool tool, from protocol.ToolCall, arguments jsontext.Value, approver permit.Approver) (protocol.ToolResult, error) {
	c := &call{Box: b, from: from, conversation: b.conversations.of(from.Session), client: clientOf(ctx)}
	if approver != nil {
		c.approver = watchedApprover{approver, c}
	}
	ctx, leave := permit.WithUser(ctx, from.Name, c.approver)
	defer leave()
	text, err := tool.call(ctx, c, arguments)
	if err != nil {
		return protocol.ToolResult{Distro: c.site.Distro}, c.explain(err)
	}
	return protocol.ToolResult{Distro: c.site.Distro, Text: text + c.conversation.takeNews(), Image: c.image}, nil
}

// word takes one of an argument's choices in any letter case.
func word[T ~string](given T) T { return T(strings.ToLower(strings.TrimSpace(string(given)))) }

func invalid(format string, args ...any) error {
	return protocol.Errorf(protocol.InvalidParams, format, args...)
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
