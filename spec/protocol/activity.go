package protocol

// ActivityList is the user's view of what happened in a workspace. A caller must never offer it to a model.
var ActivityList = method[ActivityListParams, ActivityListResult]("activity.list")

// ActivityListParams asks for the end of a workspace's activity log.
type ActivityListParams struct {
	Scope
	Limit int `json:"limit,omitzero" jsonschema:"the most events; 200 by default"`
}

// ActivityListResult is the latest events, oldest first.
type ActivityListResult struct {
	WorkspaceName
	Events []Event `json:"events"`
}

// Event is one line of the activity log. It holds no secret.
type Event struct {
	Time    string    `json:"time" jsonschema:"an RFC 3339 time"`
	Kind    EventKind `json:"kind"`
	Text    string    `json:"text,omitzero"    jsonschema:"the outline of a command, or the thing refused"`
	Session string    `json:"session,omitzero"`
	Mode    Mode      `json:"mode,omitzero"`
	User    string    `json:"user,omitzero"`
	Status  *int      `json:"status,omitzero"  jsonschema:"how a command ended; absent while it runs, or if that is unknown"`
	Needs   []Need    `json:"needs,omitzero"`
	Grants  []Grant   `json:"grants,omitzero"`
	Lasts   Lifetime  `json:"lasts,omitzero"`
}

// EventKind is what happened.
type EventKind string

// The kinds of event. Approved and declined answer a question; added and revoked are unasked.
const (
	EventRan      EventKind = "ran"
	EventRefused  EventKind = "refused"
	EventApproved EventKind = "approved"
	EventDeclined EventKind = "declined"
	EventAdded    EventKind = "added"
	EventRevoked  EventKind = "revoked"
)

// EventKinds lists the kinds of event.
var EventKinds = enum(EventRan, EventRefused, EventApproved, EventDeclined, EventAdded, EventRevoked)
