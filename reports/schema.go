package reports

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
)

//go:generate go run ./schemagen report.schema.json

// Schema gives the JSON Schema of report.json.
func Schema() ([]byte, error) {
	schema, err := jsonschema.For[Report](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[Verdict]():    oneOf(Verdicts...),
		reflect.TypeFor[Outcome]():    oneOf(Outcomes...),
		reflect.TypeFor[StepStatus](): oneOf(StepPassed, StepFailed, StepNotRun),
	}})
	if err != nil {
		return nil, err
	}
	schema.Schema = "https://json-schema.org/draft/2020-12/schema"
	schema.Title = fmt.Sprintf("gangway-conform report, format %d", Format)
	schema.Properties["format"].Const = new(any(Format))
	allowNewMembers(schema)
	text, err := json.MarshalIndent(schema, "", " ")
	return append(text, '\n'), err
}

func oneOf[T ~string](values ...T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	return schema
}

// allowNewMembers opens every object, since a member can be added without a new Format.
func allowNewMembers(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	schema.AdditionalProperties = nil
	allowNewMembers(schema.Items)
	for _, property := range schema.Properties {
		allowNewMembers(property)
	}
}
