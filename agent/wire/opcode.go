package wire

import "strings"

// Opcode names an operation. Its first and last characters say what the wire must know of it.
type Opcode string

const readsMark, changesMark, briefMark = "?", "!", "."

// None is the request or reply of an operation that needs none.
type None struct{}

// Reading declares an operation that changes nothing.
func Reading[Q, R any](name Opcode) Op[Q, R] { return Op[Q, R]{readsMark + name} }

// Changing declares an operation that must never be performed twice.
func Changing[Q, R any](name Opcode) Op[Q, R] { return Op[Q, R]{changesMark + name} }

// Brief declares that the operation is usually too quick to be worth handing to another thread.
func (op Op[Q, R]) Brief() Op[Q, R] { return Op[Q, R]{op.Code + briefMark} }

// OnlyReads reports whether the operation changes nothing, and so can be abandoned or repeated.
func (code Opcode) OnlyReads() bool { return strings.HasPrefix(string(code), readsMark) }

func (code Opcode) isBrief() bool { return strings.HasSuffix(string(code), briefMark) }
