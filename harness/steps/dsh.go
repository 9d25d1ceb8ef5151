package steps

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// These steps look at the DSH around a plugin.
var _ = define(
	step("the workspace is a Windows folder", func(w *World) {
		w.workspace()
		w.session.Workspace = w.machine.Dir()
	}),
	act("I ask where {text} lies", func(w *World, folder string) {
		call(w, protocol.WorkspacesPlace, protocol.PlaceParams{Path: folder})
	}, protocol.WorkspacesPlace.Name),
	step("it lies at {text} in {word}, with the share {text}", func(w *World, linux, distro, share string) {
		w.expectPlacement(protocol.Placement{Distro: distro, Linux: linux, Share: share})
	}),
	step("it is the host's own", func(w *World) { w.expectPlacement(protocol.Placement{}) }),

	act("I start a conversation in the preset {word}", func(w *World, preset string) {
		w.converse(protocol.ConverseParams{Session: preset, Preset: preset})
	}, protocol.DSHConverse.Name),
	act("I start a subagent that may not use {texts}", func(w *World, denied []string) {
		w.converse(protocol.ConverseParams{Session: "subagent", Parent: stateOf[toolState](w).conversation, Deny: denied})
	}, protocol.DSHConverse.Name),
	step("the model {is|is not} offered {texts}", func(w *World, whether string, names []string) {
		eachResult(w, func(seen protocol.Conversation) {
			for _, name := range names {
				w.Expect(slices.Contains(seen.Tools, name)).To(gomega.Equal(whether == "is"), "whether %s is among %v", name, seen.Tools)
			}
		})
	}),
	step("the prompt {mentions|does not mention} {text}", func(w *World, whether, words string) {
		eachResult(w, func(seen protocol.Conversation) {
			if whether == "mentions" {
				w.expectMention("the prompt", seen.Prompt, []string{words})
			} else {
				w.expectNoMention("the prompt", seen.Prompt, words)
			}
		})
	}),
	step("DSH has heard {texts} of it", func(w *World, events []string) {
		call(w, protocol.DSHEvents, struct{}{})
		eachResult(w, func(heard protocol.EventsResult) { w.Expect(heard.Events).To(gomega.Equal(events), "the events") })
	}, protocol.DSHEvents.Name),
	act("I use {word} with {text}, where $file is the file that the tool named", func(w *World, name, arguments string) {
		named := pathNamed.FindAllStringSubmatch(w.toolText(), -1)
		w.Expect(named).NotTo(gomega.BeEmpty(), "the files that the tool named")
		quoted, err := json.Marshal(strings.TrimSuffix(named[len(named)-1][1], "."))
		w.must(err)
		w.useTool(name, w.toolArguments(strings.ReplaceAll(arguments, "$file", string(quoted))))
	}, protocol.ToolsCall.Name),
	act("I have DSH's file service read {text}", func(w *World, name string) {
		call(w, protocol.DSHReadFile, w.pathParams(name))
	}, protocol.DSHReadFile.Name),
	step("the user changes the plugin's config to have {text}", func(w *World, config string) {
		aside(w, protocol.DSHConfigure, protocol.ConfigureParams{Config: w.toolArguments(config)})
	}, protocol.DSHConfigure.Name),
	step("the plugin's programs are killed", func(w *World) {
		aside(w, protocol.DSHKill, struct{}{})
	}, protocol.DSHKill.Name),
)

func (w *World) expectPlacement(want protocol.Placement) {
	eachResult(w, func(got protocol.Placement) { w.Expect(got).To(gomega.Equal(want)) })
}

func (w *World) converse(params protocol.ConverseParams) {
	params.Scope, stateOf[toolState](w).conversation = w.scope(), params.Session
	call(w, protocol.DSHConverse, params)
}
