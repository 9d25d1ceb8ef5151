package mcp

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gangway-wsl/gangway/impl/permit"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	approvalKey = "approval"
	allowField  = "allow"
	maxOpen     = 256
)

// questions is those that the user has been asked. MCP has a server end the call with its question,
// and the client repeat the call with the answer; for an older client the SDK does the repeating.
// So each question has a ticket, which is good once, and only for the very same call.
type questions struct {
	mu   sync.Mutex
	open []ticket
}

type ticket struct {
	state string
	call  [sha256.Size]byte
}

func (q *questions) issue(call [sha256.Size]byte) string {
	q.mu.Lock()
	defer q.mu.Unlock()
	issued := ticket{rand.Text(), call}
	q.open = append(q.open[max(0, len(q.open)-maxOpen):], issued)
	return issued.state
}

func (q *questions) redeem(shown ticket) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	at := slices.Index(q.open, shown)
	if at >= 0 {
		q.open = slices.Delete(q.open, at, at+1)
	}
	return at >= 0
}

// unansweredError ends a call that has done nothing yet, with the question to put to the user.
type unansweredError struct{ result *sdk.CallToolResult }

func (*unansweredError) Error() string { return "the user has yet to answer" }

type approver struct {
	*questions
	request *sdk.CallToolRequest
}

func (q *questions) approverFor(request *sdk.CallToolRequest) permit.Approver {
	return approver{q, request}
}

func (a approver) Approve(_ context.Context, question protocol.Question) (protocol.Approval, error) {
	able := a.request.ClientCapabilities()
	if able == nil || able.Elicitation == nil || able.Elicitation.Form == nil && able.Elicitation.URL != nil {
		return protocol.Unavailable, nil
	}
	params := a.request.Params
	call := sha256.Sum256(fmt.Appendf(nil, "%q %s", question.Message, params.Arguments))
	answer, answered := params.InputResponses[approvalKey].(*sdk.ElicitResult)
	switch {
	case !answered || answer == nil || !a.redeem(ticket{params.RequestState, call}):
		return "", &unansweredError{&sdk.CallToolResult{
			InputRequests: sdk.InputRequestMap{approvalKey: form(question)}, RequestState: a.issue(call),
		}}
	case answer.Action == "accept" && answer.Content[allowField] == true:
		return protocol.AllowedOnce, nil
	}
	return protocol.Rejected, nil
}

// form has a box to tick, so that a client which accepts forms unseen approves nothing.
func form(question protocol.Question) *sdk.ElicitParams {
	return &sdk.ElicitParams{Mode: "form", Message: question.Message, RequestedSchema: &jsonschema.Schema{
		Type:       "object",
		Properties: map[string]*jsonschema.Schema{allowField: {Type: "boolean", Title: "Allow this one call", Default: []byte("false")}},
	}}
}
