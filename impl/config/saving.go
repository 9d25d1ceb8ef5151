package config

import (
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/impl/hostfile"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Setting is one setting as it stands.
type Setting struct {
	Name    string
	Value   any
	IsSaved bool
}

// Text gives a string as it is, and any other value as JSON.
func (s Setting) Text() string {
	if value := reflect.ValueOf(s.Value); value.Kind() == reflect.String {
		return value.String()
	}
	text, _ := json.Marshal(s.Value, json.Deterministic(true)) // it came from JSON, or is a default
	return string(text)
}

// Show gives the settings with these names, or all, and the path of the user's file.
func Show(names ...string) (all []Setting, file string, err error) {
	c, saved, err := load()
	if err != nil {
		return nil, "", err
	}
	if len(names) == 0 {
		names = keys()
	}
	for _, given := range names {
		name, value, err := c.named(given)
		if err != nil {
			return nil, "", err
		}
		all = append(all, Setting{name, value.Interface(), saved[name] != nil})
	}
	return all, c.file(), nil
}

// Save puts a setting in the user's file, or with no words takes it out. It saves nothing that would be refused.
func Save(given string, words []string) error {
	c := Defaults()
	file := c.file()
	saved, err := readMembers(file)
	if err != nil {
		return err
	}
	name, value, unknown := c.named(given)
	switch {
	case words == nil && saved[given] != nil: // it may be a misspelling, which is why it has to go
		delete(saved, given)
	case unknown != nil:
		return unknown
	case words == nil:
		delete(saved, name)
	default:
		saved[name] = valueOf(value.Type(), words)
		if err := c.overlaySaved(members{name: saved[name]}); err != nil {
			return err
		}
	}
	text, err := json.Marshal(saved, json.Deterministic(true), jsontext.WithIndent("  "))
	if err == nil {
		err = hostfile.Replace(file, append(text, '\n'))
	}
	if err != nil {
		return protocol.Errorf(protocol.FSIOError, "%s was left as it is: %v", file, err)
	}
	return nil
}

// named finds a setting by its name in any letter case.
func (c *Config) named(given string) (name string, value reflect.Value, err error) {
	for name, index := range fields() {
		if strings.EqualFold(name, given) {
			return name, reflect.ValueOf(c).Elem().FieldByIndex(index), nil
		}
	}
	return "", value, noSetting(given)
}

// valueOf turns words from a command line into JSON. What does not suit the type is left for overlay to refuse.
func valueOf(kind reflect.Type, words []string) jsontext.Value {
	first := jsontext.Value(words[0])
	if kind.Kind() == reflect.Bool {
		first = jsontext.Value(strings.ToLower(words[0]))
	}
	var value any = words
	switch isList := kind.Kind() == reflect.Slice; {
	case len(words) > 1:
	case kind.Kind() != reflect.String && first.IsValid() && (!isList || first.Kind() == '['):
		return slices.Clone(first)
	case !isList:
		value = words[0]
	}
	text, _ := json.Marshal(value, jsontext.AllowInvalidUTF8(true)) // strings always encode
	return text
}
