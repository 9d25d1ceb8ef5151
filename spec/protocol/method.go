// Package protocol declares the messages between a bridge and its caller: JSON-RPC 2.0, one
// message a line, on stdio. spec/protocol.md is the same contract in prose.
package protocol

import (
	"reflect"
	"slices"
)

//go:generate go run ./schemagen ../protocol.schema.json

// Version is the protocol version that these types describe.
const Version = 1

// MaxMessageBytes is the longest line that either side must accept.
const MaxMessageBytes = 128 << 20

// Method names a request with parameters P and result R.
type Method[P, R any] struct{ Name string }

// Notification names a message with parameters P that gets no answer.
type Notification[P any] struct{ Name string }

// Signature describes a method or a notification to code that handles them all alike.
type Signature struct {
	Name   string
	Params reflect.Type
	Result reflect.Type // nil for a notification
}

var signatures []Signature

// Signatures lists every method and notification.
func Signatures() []Signature { return slices.Clone(signatures) }

func method[P, R any](name string) Method[P, R] {
	signatures = append(signatures, Signature{name, reflect.TypeFor[P](), reflect.TypeFor[R]()})
	return Method[P, R]{name}
}

func notification[P any](name string) Notification[P] {
	signatures = append(signatures, Signature{Name: name, Params: reflect.TypeFor[P]()})
	return Notification[P]{name}
}

// Enums lists the values of each string type that has a closed set of them.
func Enums() map[reflect.Type][]any { return enums }

var enums = map[reflect.Type][]any{}

func enum[T ~string](values ...T) []T {
	for _, value := range values {
		enums[reflect.TypeFor[T]()] = append(enums[reflect.TypeFor[T]()], string(value))
	}
	return values
}
