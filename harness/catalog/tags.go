package catalog

import (
	"fmt"
	"slices"
	"strings"
)

// knownTag says whether a tag has a meaning, whether or not a scenario carries it.
func (c *Catalog) knownTag(tag string) bool {
	if profile, ok := strings.CutPrefix(tag, needsPrefix); ok {
		return isProfile(profile)
	}
	if id, ok := strings.CutPrefix(tag, unlessPrefix); ok {
		return isLimitation(id) && c.knownTag(id)
	}
	if requirement, defined := c.Requirement(tag); defined {
		return requirement.ID == tag
	}
	return isProfileOrLauncher(tag) || isLevel(tag) || isSide(tag) ||
		tag == Exclusive || tag == Slow || tag == Smoke || slices.Contains(sourceTags, tag)
}

func (c *Catalog) tagProblems(s *Scenario) []string {
	var problems []string
	require := func(holds bool, problem string) {
		if !holds {
			problems = append(problems, problem)
		}
	}
	for _, tag := range s.Tags {
		if wholeID.MatchString(tag) {
			require(c.knownTag(tag), fmt.Sprintf("no page defines @%s; add a heading \"### %[1]s Title\"", tag))
		} else {
			require(c.knownTag(tag), fmt.Sprintf("@%s is no known tag", tag))
		}
	}
	require(len(s.IDs()) > 0, "it needs an ID tag, such as @FS-04")
	require(len(s.tagsWhere(isProfileOrLauncher)) == 1, "it needs exactly one profile tag, such as @files")
	require(len(s.tagsWhere(isLevel)) == 1, "it needs exactly one of @documented and @hardened")
	// The launcher's source is WSL itself, which has no letter.
	require(!s.Has(Documented) || s.Has(Launcher) || len(s.after(fromPrefix)) > 0,
		"@documented needs a source: @"+strings.Join(sourceTags, ", @"))
	sides, limitations := len(s.tagsWhere(isSide)), len(s.tagsWhere(isLimitation))
	require(sides == limitations && sides <= 1, "one @LIM-nn goes with one of @limited and @lifted")
	return problems
}
