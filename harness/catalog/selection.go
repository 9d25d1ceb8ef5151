package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"go/build/constraint"
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Filter narrows a run. The zero Filter selects everything.
type Filter struct {
	// IDs are areas (FS), IDs (FS-04) or keys (FS-04/3fa9c1), in any letter case.
	IDs []string
	// Tags is an expression such as "@files and not (@hardened or @exclusive)".
	Tags string
	// Shard is "I/N".
	Shard string
}

// Named lists the scenarios of an area, an ID or a key.
func (c *Catalog) Named(name string) []*Scenario {
	var found []*Scenario
	for _, scenario := range c.Scenarios {
		if scenario.IsNamed(name) {
			found = append(found, scenario)
		}
	}
	return found
}

// IsNamed says whether an area, an ID or a key covers the scenario.
func (s *Scenario) IsNamed(name string) bool {
	name = strings.TrimPrefix(strings.TrimSpace(name), "@")
	if strings.Contains(name, "/") {
		return strings.EqualFold(s.Key, name)
	}
	return slices.ContainsFunc(s.IDs(), func(id string) bool {
		area, _, _ := strings.Cut(id, "-")
		return strings.EqualFold(id, name) || strings.EqualFold(area, name)
	})
}

// Select applies a filter. An unknown name or tag is an error, and so is a selection of nothing.
func (c *Catalog) Select(filter Filter) ([]*Scenario, error) {
	for _, name := range filter.IDs {
		if len(c.Named(name)) == 0 {
			return nil, fmt.Errorf("no scenario has the ID %q; `gangway-conform list` shows them all", name)
		}
	}
	tagged, err := c.parseTags(filter.Tags)
	if err != nil {
		return nil, err
	}
	inShard, err := parseShard(filter.Shard)
	if err != nil {
		return nil, err
	}
	var selected []*Scenario
	for _, s := range c.Scenarios {
		if (len(filter.IDs) == 0 || slices.ContainsFunc(filter.IDs, s.IsNamed)) && tagged(s) && inShard(s) {
			selected = append(selected, s)
		}
	}
	if len(selected) == 0 {
		return nil, errors.New("no scenario is selected; `gangway-conform list` shows them all")
	}
	return selected, nil
}

var (
	tagToken = regexp.MustCompile(`&&|\|\||[(),!~]|[^\s(),!~&|]+|\S`)
	// operators holds Cucumber's spellings, Godog's and Go's.
	operators = map[string]string{
		"and": "&&", "&&": "&&", "or": "||", "||": "||", ",": "||", "not": "!", "!": "!", "~": "!", "(": "(", ")": ")",
	}
)

// parseTags hands the expression to the parser of Go's build constraints, with a number for each tag.
func (c *Catalog) parseTags(expression string) (func(*Scenario) bool, error) {
	if strings.TrimSpace(expression) == "" {
		return func(*Scenario) bool { return true }, nil
	}
	tags := map[string]string{}
	tokens := tagToken.FindAllString(expression, -1)
	for i, token := range tokens {
		operator := operators[strings.ToLower(token)]
		tag := strings.TrimPrefix(token, "@")
		if operator == "" && !c.knownTag(tag) {
			return nil, fmt.Errorf("%q is no known tag; `gangway-conform list --json` shows each scenario's", token)
		}
		tokens[i] = cmp.Or(operator, strconv.Itoa(i))
		tags[tokens[i]] = tag
	}
	parsed, err := constraint.Parse("//go:build " + strings.Join(tokens, " "))
	if err != nil {
		return nil, fmt.Errorf("the tags %q are no expression; write one like \"@files and not (@hardened or @smoke)\"", expression)
	}
	return func(s *Scenario) bool {
		return parsed.Eval(func(number string) bool { return s.Has(tags[number]) })
	}, nil
}

// parseShard deals scenarios out by their keys, so that a new scenario moves no other.
func parseShard(shard string) (func(*Scenario) bool, error) {
	shard = cmp.Or(shard, "1/1")
	var index, count uint32
	_, err := fmt.Sscanf(shard, "%d/%d", &index, &count)
	if err != nil || index < 1 || index > count || shard != fmt.Sprintf("%d/%d", index, count) {
		return nil, fmt.Errorf("the shard %q is not I/N with I from 1 to N, such as 2/3", shard)
	}
	return func(s *Scenario) bool { return crc32.ChecksumIEEE([]byte(s.Key))%count == index-1 }, nil
}
