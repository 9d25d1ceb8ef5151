package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// part is as much of a profile as its limitations need, built as the sources describe it. It is off by
// default, since it is too little to pass the profile's other scenarios.
type part struct {
	profiles    []protocol.Profile
	limitations []string
}

var parts = map[string]part{
	"sandbox":            {[]protocol.Profile{protocol.ProfileSandbox}, []string{"LIM-06", "LIM-11", "LIM-13"}},
	"resident":           {[]protocol.Profile{protocol.ProfileResident, protocol.ProfilePorts}, []string{"LIM-02", "LIM-08", "LIM-14"}},
	"watch":              {[]protocol.Profile{protocol.ProfileWatch}, []string{"LIM-09", "LIM-10"}},
	"picker":             {[]protocol.Profile{protocol.ProfilePicker}, []string{"LIM-15", "LIM-29"}},
	"terminals":          {[]protocol.Profile{protocol.ProfileTerminals}, []string{"LIM-16", "LIM-17", "LIM-18"}},
	"tools":              {[]protocol.Profile{protocol.ProfileTools, protocol.ProfilePermissions}, []string{"LIM-19", "LIM-20", "LIM-25"}},
	"web":                {[]protocol.Profile{protocol.ProfileWeb}, []string{"LIM-27"}},
	"windows-workspaces": {nil, []string{"LIM-24"}},
}

func (b *bridge) switchOn(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		if _, known := parts[name]; !known {
			return fmt.Errorf("there is no part %q", name)
		}
		if !b.has(name) {
			b.with = append(b.with, name)
		}
	}
	return nil
}

func (b *bridge) has(name string) bool { return slices.Contains(b.with, name) }

func (b *bridge) addParts(m methods) {
	for _, name := range b.with {
		switch name {
		case "resident":
			handle(m, protocol.DoctorRun, b.doctor)
			handle(m, protocol.PortsList, b.ports)
		case "watch":
			handle(m, protocol.WatchRun, b.watch)
		case "picker":
			handle(m, protocol.PickerList, b.browse)
		case "terminals":
			handle(m, protocol.TerminalsShells, b.shells)
			handle(m, protocol.TerminalsOpen, b.openTerminal)
			handle(m, protocol.TerminalsWrite, b.typeKeys)
			handle(m, protocol.TerminalsActivity, b.activity)
		case "tools":
			handle(m, protocol.ToolsCall, b.callTool)
		case "web":
			handle(m, protocol.WebOpen, openRoutes)
		}
	}
}
