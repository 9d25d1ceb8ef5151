// Package steps is the language that the features are written in. spec/contributing/steps.md describes it.
//
// A step arranges and checks through the rig, and acts through the protocol. It returns nil, a
// *rig.LackError (the scenario could not run), a *RigError (the harness is at fault), or any other
// error (the implementation is at fault).
package steps

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// Definition is one step of the language.
type Definition struct {
	// Phrase is the step as spec/contributing/steps.md lists it, such as "I read {text}".
	Phrase string
	Role   Role
	// Pattern is the anchored regular expression for Phrase.
	Pattern *regexp.Regexp
	// Methods are the protocol methods that the step calls.
	Methods []string
	// Waits says that a scenario with this step is likely to sit out a timer, its own or the bridge's.
	Waits bool
	// Bind gives the step function for one scenario. It takes one parameter for each group of Pattern,
	// then a *godog.DocString or *godog.Table if the phrase ends in a colon, and returns an error.
	Bind func(*World) any
}

// Role is what a step has to do with the calls before and after it.
type Role int

// The roles.
const (
	// Plain steps arrange or check something, and require that the latest call has succeeded.
	Plain Role = iota
	// Acts is a step that calls the bridge. It is what a later step repeats.
	Acts
	// Repeats is a step that does the latest act again.
	Repeats
	// ChecksCall is a step that itself says whether the latest call may have failed.
	ChecksCall
)

// Definitions lists every step.
func Definitions() []Definition { return slices.Clone(definitions) }

var definitions []Definition

// define adds an area's steps to the language: var _ = define(step(...), ...).
func define(steps ...Definition) bool { //nolint:unparam // Only a call with a result can stand at package level.
	definitions = append(definitions, steps...)
	return true
}

const (
	textSlot     = "{text}"
	textsSlot    = "{texts}"
	numberSlot   = "{n}"
	quotedSyntax = `"(?:[^"\\]|\\.)*"|` + "`[^`]*`"

	// A tool's arguments are written as a list: path "a.txt", offset 5 and asRoot true.
	argumentSyntax = `\w+ (?:` + quotedSyntax + `|-?\d+|true|false|null)`
	argumentList   = argumentSyntax + `(?:(?:, | and )` + argumentSyntax + `)*`
	optionsLead    = ", with "
)

var (
	slot   = regexp.MustCompile(`\{[^{}]+\}`)
	quoted = regexp.MustCompile(`(?s)` + quotedSyntax)
)

// slotPatterns are the named kinds of value. Any other slot lists its choices: {running|stopped}.
var slotPatterns = map[string]string{
	textSlot:      quotedSyntax,
	textsSlot:     `(?:` + quotedSyntax + `)(?:(?:, | and )(?:` + quotedSyntax + `))*`,
	numberSlot:    `\d+`,
	"{word}":      `[^\s"` + "`" + `]+`,
	"{arguments}": argumentList,
	"{options}":   `(?:` + optionsLead + argumentList + `)?`,
}

// step defines a phrase. The action takes the *World, then a value for each slot: a string for {text},
// {word}, choices and lists of arguments, a []string for {texts} and an int for {n}. It fails through the World.
func step(phrase string, action any, methods ...string) Definition {
	return definition(Plain, phrase, action, methods)
}

// act, repeatedAct and callCheck are step for the other roles.
func act(phrase string, action any, methods ...string) Definition {
	return definition(Acts, phrase, action, methods)
}

func repeatedAct(phrase string, action any) Definition {
	return definition(Repeats, phrase, action, nil)
}

func callCheck(phrase string, action any) Definition {
	return definition(ChecksCall, phrase, action, nil)
}

// waiting marks a step that Waits.
func waiting(step Definition) Definition {
	step.Waits = true
	return step
}

func definition(role Role, phrase string, action any, methods []string) Definition {
	slots := slot.FindAllString(phrase, -1)
	function := reflect.ValueOf(action)
	want := 1 + len(slots)
	if strings.HasSuffix(phrase, ":") {
		want++
	}
	if function.Type().NumIn() != want || function.Type().NumOut() != 0 {
		panic(fmt.Sprintf("step %q: its action must take %d parameters and return nothing", phrase, want))
	}
	return Definition{
		Phrase:  phrase,
		Role:    role,
		Pattern: compile(phrase, slots),
		Methods: methods,
		Bind:    func(w *World) any { return bind(w, role, function, slots) },
	}
}

func compile(phrase string, slots []string) *regexp.Regexp {
	var pattern strings.Builder
	for i, literal := range slot.Split(phrase, -1) {
		pattern.WriteString(regexp.QuoteMeta(literal))
		if i == len(slots) {
			break
		}
		group, named := slotPatterns[slots[i]]
		if !named {
			group = strings.ReplaceAll(regexp.QuoteMeta(strings.Trim(slots[i], "{}")), `\|`, "|")
		}
		pattern.WriteString("(" + group + ")")
	}
	return regexp.MustCompile(`^(?s)` + pattern.String() + `$`)
}

// bind makes the function that Godog calls: it decodes the values, and turns a failure into an error.
func bind(w *World, role Role, action reflect.Value, slots []string) any {
	in := slices.Collect(action.Type().Ins())[1:]
	for i, kind := range slots {
		if kind != numberSlot {
			in[i] = reflect.TypeFor[string]()
		}
	}
	signature := reflect.FuncOf(in, []reflect.Type{reflect.TypeFor[error]()}, false)
	return reflect.MakeFunc(signature, func(values []reflect.Value) []reflect.Value {
		err := attempt(func() {
			for i, kind := range slots {
				switch kind {
				case textSlot:
					values[i] = reflect.ValueOf(w.unquote(values[i].String()))
				case textsSlot:
					values[i] = reflect.ValueOf(w.unquoteAll(values[i].String()))
				}
			}
			values = append([]reflect.Value{reflect.ValueOf(w)}, values...)
			w.perform(role, func() { action.Call(values) })
		})
		return []reflect.Value{reflect.ValueOf(&err).Elem()}
	}).Interface()
}
