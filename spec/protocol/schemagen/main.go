// Command schemagen writes the protocol's JSON Schema to the file that it is given.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: schemagen FILE")
	}
	text, err := render()
	if err == nil {
		err = os.WriteFile(os.Args[1], text, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func render() ([]byte, error) {
	shapes := map[string]reflect.Type{"error": reflect.TypeFor[protocol.ErrorObject]()}
	for _, signature := range protocol.Signatures() {
		shapes[signature.Name+".params"] = signature.Params
		if signature.Result != nil {
			shapes[signature.Name+".result"] = signature.Result
		}
	}
	root := envelope()
	options := &jsonschema.ForOptions{TypeSchemas: namedTypes()}
	for name, shape := range shapes {
		schema, err := jsonschema.ForType(shape, options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		adjust(schema)
		root.Defs[name] = schema
	}
	text, err := json.MarshalIndent(root, "", " ")
	return append(text, '\n'), err
}

func namedTypes() map[reflect.Type]*jsonschema.Schema {
	types := map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[[]byte]():        {Type: "string", ContentEncoding: "base64"},
		reflect.TypeFor[protocol.Code](): {Type: "string", Pattern: "^[A-Z][A-Z0-9_]*$"},
	}
	for shape, values := range protocol.Enums() {
		types[shape] = &jsonschema.Schema{Type: "string", Enum: values}
	}
	return types
}

// adjust takes out what is true only of Go: that a list may be null, and that a struct is closed.
// Objects stay open so that a later version, or an implementation, can add members.
func adjust(schema *jsonschema.Schema) {
	if schema.Items != nil {
		schema.Type, schema.Types = "array", nil
		adjust(schema.Items)
	}
	if schema.Properties != nil {
		schema.AdditionalProperties = nil
	}
	for _, property := range schema.Properties {
		adjust(property)
	}
}

// envelope describes a whole line. What is inside params and result depends on the method, so
// those are under $defs, by name.
func envelope() *jsonschema.Schema {
	return &jsonschema.Schema{
		Schema:      "https://json-schema.org/draft/2020-12/schema",
		Title:       fmt.Sprintf("Gangway protocol, version %d", protocol.Version),
		Description: "One message. Check its params against $defs/METHOD.params, and its result against $defs/METHOD.result.",
		Type:        "object",
		Required:    []string{"jsonrpc"},
		Properties: map[string]*jsonschema.Schema{
			"jsonrpc": {Const: new(any("2.0"))},
			"id":      {Types: []string{"integer", "null"}},
			"method":  {Type: "string"},
			"params":  {Type: "object"},
			"result":  {Type: "object"},
			"error":   {Ref: "#/$defs/error"},
		},
		OneOf: []*jsonschema.Schema{
			{Required: []string{"method"}},
			{Required: []string{"id", "result"}},
			{Required: []string{"id", "error"}},
		},
		Defs: map[string]*jsonschema.Schema{},
	}
}
