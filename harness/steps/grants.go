package steps

import (
	"fmt"
	"strings"

	"github.com/cucumber/godog"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

var lifetimes = map[string]protocol.Lifetime{"this call": protocol.ForCall, "this conversation": protocol.ForConversation, "this workspace": protocol.ForWorkspace}

var _ = define(
	step("the user grants {text} for {this conversation|this workspace}", func(w *World, grant, lasts string) {
		params := protocol.GrantsAddParams{Scope: w.scope(), Add: []protocol.Grant{protocol.Grant(grant)}, Lasts: lifetimes[lasts]}
		aside(w, protocol.GrantsAdd, params)
	}, protocol.GrantsAdd.Name),
	step("the user revokes {text}", func(w *World, grant string) {
		aside(w, protocol.GrantsRevoke, protocol.GrantsRevokeParams{Scope: w.scope(), Revoke: []protocol.Grant{protocol.Grant(grant)}})
	}, protocol.GrantsRevoke.Name),
	step("the user answers a running call's questions with {no|yes, for this call|yes, for this conversation|yes, for this workspace}", func(w *World, answer string) {
		lasts, yes := strings.CutPrefix(answer, "yes, for ")
		user := stateOf[askedUser](w)
		user.mu.Lock()
		if user.answer, user.lasts = "rejects", lifetimes[lasts]; yes {
			user.answer = approves
		}
		user.mu.Unlock()
		w.session.Approver = w.attachUser()
	}, protocol.GrantsAdd.Name),

	refusalCheck("the call is refused for want of {text}", func(w *World, want string) {
		w.Expect(w.refusedGrants()).To(gomega.ConsistOf(want), "the grants that the refusals name")
	}),
	refusalCheck("the call is refused, and no grant would help", func(w *World) {
		w.Expect(w.refusedGrants()).To(gomega.ConsistOf(""), "the grants that the refusals name")
	}),
	step("with the grant {text} the same call succeeds", func(w *World, grant string) {
		w.session.Grants = []protocol.Grant{protocol.Grant(grant)}
		w.calls.again()
		w.session.Grants = nil
		w.expectSuccess()
		if _, command := w.outcomes()[0].result.(protocol.RunResult); command {
			w.expectExit(0)
		}
	}, protocol.GrantsAdd.Name),
	callCheck("the call gives away no {text}", func(w *World, text string) {
		for _, each := range w.outcomes() {
			w.Expect(fmt.Sprintf("%s %s", each, describe(each.result))).NotTo(gomega.ContainSubstring(text), "the answer")
		}
	}),

	step("the workspace's grants are {texts}", func(w *World, want []string) {
		var got []string
		for _, each := range aside(w, protocol.GrantsList, w.scope()).Grants {
			got = append(got, string(each.Grant))
		}
		w.Expect(got).To(gomega.ConsistOf(want), "the grants")
	}, protocol.GrantsList.Name),
	step("{text} is listed as {allowed|hidden}", func(w *World, grant, how string) {
		reach := aside(w, protocol.GrantsList, w.scope()).Reach
		w.Expect(reach).NotTo(gomega.BeNil(), "the reach")
		listed := reach.Hidden
		if how == "allowed" {
			listed = nil
			for _, each := range reach.Allowed {
				listed = append(listed, each.Grant)
			}
		}
		w.Expect(listed).To(gomega.ContainElement(protocol.Grant(grant)), "what is %s", how)
	}, protocol.GrantsList.Name),
	act("I ask for the activity", func(w *World) {
		call(w, protocol.ActivityList, protocol.ActivityListParams{Scope: w.scope()})
	}, protocol.ActivityList.Name),
	step("the events are:", func(w *World, table *godog.Table) {
		eachResult(w, func(found protocol.ActivityListResult) {
			records := make([]record, len(found.Events))
			for i, event := range found.Events {
				records[i] = record{"kind": string(event.Kind), "grants": strings.Trim(fmt.Sprint(event.Grants), "[]")}
			}
			w.expectTable(table, records)
		})
	}),
)

func describe(result any) string {
	text, _ := json.Marshal(result, jsontext.AllowInvalidUTF8(true)) // it was decoded from JSON
	return string(text)
}

// refusalCheck is a callCheck that only a bridge with grants can meet.
func refusalCheck(phrase string, action any) Definition {
	return definition(ChecksCall, phrase, action, []string{protocol.GrantsAdd.Name})
}

// refusedGrants gives the grant of each refusal in the latest answer, which is "" where it names none.
func (w *World) refusedGrants() (grants []string) {
	latest := w.outcomes()[0]
	if _, ran := latest.result.(protocol.RunResult); latest.err != nil || !ran {
		w.expectFailure(string(protocol.FSSandboxDenied))
		return []string{string(latest.err.Grant)}
	}
	w.eachSandbox(func(fact protocol.SandboxFact) {
		for _, refusal := range fact.Refusals {
			grants = append(grants, string(refusal.Grant))
		}
	})
	return grants
}
