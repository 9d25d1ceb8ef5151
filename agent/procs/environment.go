package procs

import (
	"slices"
	"strings"
)

// environment is a list of NAME=value, each name once.
type environment []string

func (e environment) index(name string) int {
	return slices.IndexFunc(e, func(entry string) bool {
		return len(entry) > len(name) && entry[len(name)] == '=' && entry[:len(name)] == name
	})
}

func (e environment) get(name string) string {
	if at := e.index(name); at >= 0 {
		return e[at][len(name)+1:]
	}
	return ""
}

// with gives a copy that has the entries set.
func (e environment) with(entries []string) environment {
	merged := append(make(environment, 0, len(e)+len(entries)), e...)
	for _, entry := range entries {
		name, _, _ := strings.Cut(entry, "=")
		if at := merged.index(name); at >= 0 {
			merged[at] = entry
		} else {
			merged = append(merged, entry)
		}
	}
	return merged
}

// without gives a copy that lacks the names.
func (e environment) without(names ...string) environment {
	return slices.DeleteFunc(slices.Clone(e), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(names, name)
	})
}
