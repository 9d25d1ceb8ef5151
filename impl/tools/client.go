package tools

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/gangway-wsl/gangway/impl/permit"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Patience is how long a call waits where nothing says how long its caller does. The commonest MCP
// clients give up after 60 seconds.
const Patience = 50 * time.Second

// Client is what a face knows of the program that waits for one call.
type Client struct {
	// Impatient says that it cannot be told that a call is still at work, and so must have an answer within Patience.
	Impatient bool
	// Workspaces is all the folders that it has open, if it is one conversation in several.
	Workspaces []protocol.Scope
	// TimedOut is set before the call is cancelled, if that is for its time and not by anybody's wish.
	TimedOut atomic.Bool

	status atomic.Pointer[func() string]
}

type clientKey struct{}

// WithClient tells the tools who waits for the call that is made with ctx.
func WithClient(ctx context.Context, client *Client) context.Context {
	return context.WithValue(ctx, clientKey{}, client)
}

func clientOf(ctx context.Context) *Client {
	if client, known := ctx.Value(clientKey{}).(*Client); known {
		return client
	}
	return &Client{}
}

// Status says in a line what the call is doing, or nothing.
func (c *Client) Status() string {
	const shownBytes = 200
	if status := c.status.Load(); status != nil {
		return prefix((*status)(), shownBytes)
	}
	return ""
}

// watchedApprover tells a call of the questions that it puts to the user.
type watchedApprover struct {
	permit.Approver
	call *call
}

func (a watchedApprover) Approve(ctx context.Context, question protocol.Question) (protocol.ApprovalResult, error) {
	a.call.asked.Store(true)
	a.call.questions.Add(1)
	defer a.call.questions.Add(-1)
	return a.Approver.Approve(ctx, question)
}
