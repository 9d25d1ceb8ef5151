// Package charset says which encoding a file's text is in, and spells the bytes that are in none.
// An encoding comes from a byte order mark or from a name that someone gave, and is never guessed.
package charset

import (
	"bytes"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Charset is an encoding, and the byte order mark that a file in it starts with, if any.
type Charset struct {
	Name string
	BOM  string

	encoding encoding.Encoding // nil for UTF-8, whose bytes pass as they are, bad ones too
}

// UTF8 is the charset of a file that says nothing else.
var UTF8 = Charset{Name: "utf-8"}

var marked = []Charset{
	{"utf-8", "\uFEFF", nil},
	{"utf-16le", "\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"utf-16be", "\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// ByBOM gives the charset that a file's first bytes declare, if they declare one.
func ByBOM(start []byte) (Charset, bool) {
	for _, each := range marked {
		if bytes.HasPrefix(start, []byte(each.BOM)) {
			return each, true
		}
	}
	return UTF8, false
}

// codePages are the names that Windows users know and the web does not.
var codePages = map[string]string{
	"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5", "cp874": "windows-874", "latin-1": "latin1",
}

// Named gives the charset of a name from the WHATWG Encoding Standard, or of a Windows code page.
func Named(name string) (Charset, error) {
	label := strings.ToLower(strings.TrimSpace(name))
	if known, ok := codePages[label]; ok {
		label = known
	}
	found, err := htmlindex.Get(label)
	if err != nil || found == encoding.Replacement {
		return UTF8, protocol.Errorf(protocol.InvalidParams,
			"the encoding %q is unknown; name one such as utf-8, utf-16le, windows-1252, gbk, big5, shift_jis or euc-kr", name)
	}
	if found == unicode.UTF8 {
		return UTF8, nil
	}
	label, err = htmlindex.Name(found)
	return Charset{Name: label, encoding: found}, err
}

// Of gives the charset of a file that starts so: that of its BOM, else the named one, else UTF-8.
func Of(start []byte, name string) (Charset, error) {
	if declared, ok := ByBOM(start); ok || name == "" {
		return declared, nil
	}
	return Named(name)
}

// IsUTF8 reports whether the charset's bytes need no decoding.
func (c Charset) IsUTF8() bool { return c.encoding == nil }

// IsUTF16 reports whether a line end is two bytes long.
func (c Charset) IsUTF16() bool { return strings.HasPrefix(c.Name, "utf-16") }

// LineFeed gives the bytes that end a line.
func (c Charset) LineFeed() string {
	switch c.Name {
	case "utf-16le":
		return "\n\x00"
	case "utf-16be":
		return "\x00\n"
	}
	return "\n"
}

// WithBOM gives the charset as a new file should have it. UTF-16 cannot be told without its mark.
func (c Charset) WithBOM() Charset {
	for _, each := range marked {
		if each.Name == c.Name && c.IsUTF16() {
			return each
		}
	}
	return c
}

// Decoding reads raw, which lies past any BOM, as UTF-8.
func (c Charset) Decoding(raw io.Reader) io.Reader {
	if c.IsUTF8() {
		return raw
	}
	return c.encoding.NewDecoder().Reader(raw)
}

// Decode gives raw, which lies past any BOM, as UTF-8. It may be raw itself.
func (c Charset) Decode(raw []byte) []byte {
	if c.IsUTF8() {
		return raw
	}
	text, _ := c.encoding.NewDecoder().Bytes(raw) // what is not valid becomes U+FFFD
	return text
}

// Encoding writes UTF-8 text to out in this charset, up to its Close. It writes no BOM.
func (c Charset) Encoding(out io.Writer) io.WriteCloser {
	if c.IsUTF8() {
		return unclosed{out}
	}
	return transform.NewWriter(out, c.encoding.NewEncoder())
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

// Lacks gives the first character of text that the charset cannot hold, if there is one.
func (c Charset) Lacks(text string) (character rune, lacks bool) {
	if c.IsUTF8() {
		return 0, false
	}
	if _, done, err := transform.String(c.encoding.NewEncoder(), text); err != nil {
		for _, character = range text[done:] {
			break
		}
		return character, true
	}
	return 0, false
}
