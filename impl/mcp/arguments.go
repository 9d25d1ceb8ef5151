package mcp

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const callMethod = "tools/call"

var asClientsWrite = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// takeApart gives a message without the arguments of a tool, or nil if it is no JSON. The arguments pass
// beside the SDK, which would go over each byte of them nine times. An ID that comes before a fault is
// given all the same, since it lets the caller stop waiting.
func takeApart(message jsontext.Value) (id, bare, arguments jsontext.Value) {
	var outline struct {
		ID     jsontext.Value `json:"id"`
		Method string         `json:"method"`
		Params struct {
			Arguments span `json:"arguments"`
		} `json:"params"`
	}
	err := json.Unmarshal(message, &outline, asClientsWrite)
	if kind := outline.ID.Kind(); kind == '0' || kind == '"' {
		id = outline.ID
	}
	switch at := outline.Params.Arguments; {
	case err != nil && !message.IsValid(asClientsWrite):
		return id, nil, nil
	case err != nil || outline.Method != callMethod || at.end == 0:
		return id, message, nil
	default:
		return id, slices.Concat(message[:at.start], []byte("{}"), message[at.end:]), message[at.start:at.end]
	}
}

// span is where a value lies in a message.
type span struct{ start, end int64 }

// UnmarshalJSONFrom is for the JSON library to call.
func (s *span) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	value, err := decoder.ReadValue()
	s.end = decoder.InputOffset()
	s.start = s.end - int64(len(value))
	return err
}
