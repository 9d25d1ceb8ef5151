package main

import (
	"regexp"
	"slices"
	"strings"
)

// object is a JSON object. A path such as "stdout.text" leads to a member of a member.
type object map[string]any

func (o object) at(path string) (holder object, name string) {
	first, rest, nested := strings.Cut(path, ".")
	if !nested {
		return o, path
	}
	inner, ok := o[first].(map[string]any)
	if !ok {
		inner = map[string]any{}
		o[first] = inner
	}
	return object(inner).at(rest)
}

func (o object) text(path string) string {
	holder, name := o.at(path)
	text, _ := holder[name].(string)
	return text
}

// set removes the member if the value is nil.
func (o object) set(path string, value any) {
	holder, name := o.at(path)
	if holder[name] = value; value == nil {
		delete(holder, name)
	}
}

// keep filters a list of objects.
func (o object) keep(list string, wanted func(object) bool) {
	items, _ := o[list].([]any)
	o[list] = slices.DeleteFunc(items, func(item any) bool { return !wanted(item.(map[string]any)) })
}

func setting(path string, value any) func(object) { return func(o object) { o.set(path, value) } }

func dropping(path string) func(object) { return setting(path, nil) }

func rewriting(path string, rewrite func(string) string) func(object) {
	return func(o object) {
		if text := o.text(path); text != "" {
			o.set(path, rewrite(text))
		}
	}
}

func replacing(path, old, replacement string) func(object) {
	return rewriting(path, func(text string) string { return strings.ReplaceAll(text, old, replacement) })
}

func substituting(path, pattern, replacement string) func(object) {
	return rewriting(path, func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, replacement) })
}
