package steps

import (
	"context"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cucumber/godog"

	"github.com/gangway-wsl/gangway/harness/rig"
)

// The usual workspace, and the one that takes its place.
const (
	usualFolder = rig.Home + "/project"
	driveFolder = "/mnt/c/project"
	drivePlace  = `C:\project`
)

var toDrive = strings.NewReplacer(`\\wsl.localhost\Ubuntu\home\dev\project`, drivePlace, usualFolder, driveFolder)

// linuxOnly matches the steps that ask of a workspace what no drive has, by WSL-08 to WSL-13.
var linuxOnly = []struct {
	trait string
	asked *regexp.Regexp
}{
	{"modes and owners", regexp.MustCompile(`has the mode|belongs to|\b(chmod [^+]|chown|chgrp|umask|mkdir -m)`)},
	{"pipes and sockets", regexp.MustCompile(`\b(mkfifo|mknod|AF_UNIX)\b`)},
	{"extended attributes", regexp.MustCompile(`xattr|\b[gs]etfa(ttr|cl)\b`)},
	{"inotify's limits", regexp.MustCompile(`/proc/sys/fs/inotify`)},
	{"events with no poll", regexp.MustCompile(`watchPollMs\n600000$`)},
	{"names that are not text", regexp.MustCompile(`printf '\w*\\3\d\d'`)},
	{"the home folder around", regexp.MustCompile(`(?s)^a link .*\n"\.\./`)},
	{"a file system of choice", regexp.MustCompile(`is a \{read-only\|.*\} mount`)},
}

// NewOnDrive is New for the steps of OnDrive.
func NewOnDrive(ctx context.Context, env Env) *World {
	w := New(ctx, env)
	w.session.Workspace, w.session.folder.path = drivePlace, driveFolder
	// Otherwise searches would pass the drive by, on a host that has an rg.
	w.bridge.settings["hostRg"] = "no-rg-on-this-host"
	return w
}

// OnDrive gives the same language with the usual workspace moved to drive C:, wherever a step names it.
// A scenario that needs it to be on a Linux disk could not run.
func OnDrive(language []Definition) []Definition {
	moved := slices.Clone(language)
	for i, definition := range language {
		moved[i].Bind = func(w *World) any {
			action := reflect.ValueOf(definition.Bind(w))
			return reflect.MakeFunc(action.Type(), func(values []reflect.Value) []reflect.Value {
				text := definition.Phrase
				for i, value := range values {
					values[i] = reflect.ValueOf(relocate(value.Interface(), &text))
				}
				if err := w.lackOnDrive(text); err != nil {
					return []reflect.Value{reflect.ValueOf(&err).Elem()}
				}
				return action.Call(values)
			}).Interface()
		}
	}
	return moved
}

// relocate rewrites one of a step's values, and adds what it says to text.
func relocate(value any, text *string) any {
	move := func(part string) string {
		*text += "\n" + part
		return toDrive.Replace(part)
	}
	switch value := value.(type) {
	case string:
		return move(value)
	case int:
		*text += "\n" + strconv.Itoa(value)
	case *godog.DocString:
		value.Content = move(value.Content)
	case *godog.Table:
		for _, row := range value.Rows {
			for _, cell := range row.Cells {
				cell.Value = move(cell.Value)
			}
		}
	}
	return value
}

func (w *World) lackOnDrive(step string) error {
	for _, each := range linuxOnly {
		if each.asked.MatchString(step) {
			return &rig.LackError{What: "a Linux disk under the workspace, for " + each.trait}
		}
	}
	return w.machine.RequireDriveRules()
}
