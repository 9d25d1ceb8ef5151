package config

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/agent/charset"
	"github.com/gangway-wsl/gangway/impl/strict"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// members is a JSON object of settings, which may be unknown or have wrong values.
type members map[string]jsontext.Value

// Load gives the defaults, overlaid with the user's config.json if there is one.
func Load() (Config, error) {
	c, _, err := load()
	return c, err
}

func load() (Config, members, error) {
	c := Defaults()
	file := c.file()
	saved, err := readMembers(file)
	if err != nil {
		return c, nil, err
	}
	if len(saved) == 0 {
		return c, saved, c.Check()
	}
	return c, saved, inFile(file, c.overlaySaved(saved))
}

func (c *Config) file() string { return filepath.Join(c.Folder(), "config.json") }

func inFile(file string, err error) error {
	if err == nil {
		return nil
	}
	return protocol.Errorf(protocol.InvalidConfig, "%s: %v", file, err)
}

// readMembers takes a file that is missing or blank for an empty object.
func readMembers(file string) (members, error) {
	raw, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, inFile(file, err)
	}
	// Notepad and PowerShell save with a BOM, in UTF-8 or UTF-16.
	set, _ := charset.ByBOM(raw)
	text := set.Decode(raw[len(set.BOM):])
	if len(bytes.TrimSpace(text)) == 0 {
		return members{}, nil
	}
	saved, err := membersOf(text)
	return saved, inFile(file, err)
}

func membersOf(object []byte) (given members, _ error) {
	err := json.Unmarshal(object, &given)
	if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := 1 + bytes.Count(object[:min(int(broken.ByteOffset), len(object))], []byte("\n"))
		if !utf8.Valid(bytes.Split(object, []byte("\n"))[line-1]) {
			return nil, protocol.Errorf(protocol.InvalidConfig, "line %d is not UTF-8; save the file in that encoding", line)
		}
		return nil, protocol.Errorf(protocol.InvalidConfig, "line %d is not valid JSON: %v", line, broken.Err)
	}
	if err != nil || given == nil {
		return nil, protocol.Errorf(protocol.InvalidConfig, "the settings must be one JSON object")
	}
	return given, nil
}

// Overlay sets the keys that a JSON object has, and checks the outcome. A null changes nothing.
func (c *Config) Overlay(object []byte) error {
	given, err := membersOf(object)
	if err != nil {
		return err
	}
	return c.overlay(given)
}

func (c *Config) overlay(given members) error {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		index, known := fields()[name]
		if !known {
			return noSetting(name)
		}
		if given[name].Kind() == 'n' {
			continue
		}
		field := reflect.ValueOf(c).Elem().FieldByIndex(index)
		if wrong, ok := errors.AsType[*json.SemanticError](json.Unmarshal(given[name], field.Addr().Interface())); ok {
			return invalid(name+string(wrong.JSONPointer), "has a value of the wrong type: it must be "+strict.Wanted(wrong.GoType))
		}
	}
	return c.Check()
}

// overlaySaved is overlay for what the user's file holds.
func (c *Config) overlaySaved(saved members) error {
	folder := c.Folder()
	err := c.overlay(saved)
	// The plugin for DSH must find the folder even when this file is what keeps Gangway from starting.
	if err == nil && folder != c.Folder() {
		err = invalid("profileDir", "cannot be changed by a file in that folder; set GANGWAY_PROFILE_DIR")
	}
	return err
}

// fields gives the index in Config of each setting, by its name.
var fields = sync.OnceValue(func() map[string][]int {
	indexes := map[string][]int{}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Config]()) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			indexes[name] = field.Index
		}
	}
	return indexes
})

func keys() []string { return slices.Sorted(maps.Keys(fields())) }

func noSetting(name string) error {
	return invalid(name, "is no setting; the settings are "+strings.Join(keys(), ", "))
}
