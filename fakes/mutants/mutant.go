package main

import (
	"fmt"
	"slices"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// mutant is one wrong implementation.
type mutant struct {
	name    string
	profile protocol.Profile
	// caughtBy is an ID. It is better the key of the scenario that is known to catch it, which is then tried first.
	caughtBy string
	// method is the call or the notification that it gets wrong.
	method string
	fault  fault
	// verdict is what the report must call the failure, if that matters.
	verdict string
}

var (
	mutants  []mutant
	faithful = mutant{name: "faithful"}
)

// define adds a profile's mutants: var _ = define(profile, wrong(...), ...).
func define(profile protocol.Profile, all ...mutant) bool { //nolint:unparam // Only a call with a result can stand at package level.
	for _, m := range all {
		m.profile = profile
		mutants = append(mutants, m)
	}
	return true
}

func wrong(name, caughtBy, method string, f fault) mutant {
	return mutant{name: name, caughtBy: caughtBy, method: method, fault: f}
}

func (m mutant) reportedAs(verdict string) mutant {
	m.verdict = verdict
	return m
}

func mutantNamed(name string) (mutant, error) {
	all := append([]mutant{faithful}, mutants...)
	i := slices.IndexFunc(all, func(m mutant) bool { return m.name == name })
	if i < 0 {
		return mutant{}, fmt.Errorf("no mutant is named %q; `mutants list` shows them all", name)
	}
	return all[i], nil
}
