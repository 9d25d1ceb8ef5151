package wslconf

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/agent/charset"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Document is the content of a configuration file. It never changes: an edit gives another.
type Document struct {
	file protocol.ConfigFile
	set  charset.Charset // as its byte order mark says, or else UTF-8
	// text is what follows the mark: decoded if that is UTF-16's, and otherwise the bytes as they are.
	text       string
	lossy      bool // decoding changed something
	statements []statement
	readUpTo   int // WSL takes no statement from this offset on
}

// Read takes a file's bytes apart.
func Read(file protocol.ConfigFile, content []byte) Document {
	set, _ := charset.ByBOM(content)
	d := newDocument(file, set, string(set.Decode(content[len(set.BOM):])))
	d.lossy = string(d.Bytes()) != string(content)
	return d
}

func newDocument(file protocol.ConfigFile, set charset.Charset, text string) Document {
	d := Document{file: file, set: set, text: text, statements: parse(text, file == protocol.MachineConfig), readUpTo: len(text)}
	if !d.markIsReadable() {
		d.readUpTo = 0
	} else if first := d.firstBroken(); first >= 0 && file == protocol.DistroConfig {
		d.readUpTo = d.statements[first].start
	}
	return d
}

func (d Document) firstBroken() int {
	return slices.IndexFunc(d.statements, func(s statement) bool { return s.kind == broken })
}

// markIsReadable is false where the mark keeps WSL from reading anything.
func (d Document) markIsReadable() bool {
	return d.set.BOM == "" || d.file == protocol.MachineConfig && d.set.Name != "utf-16be"
}

// Bytes gives the file's content.
func (d Document) Bytes() []byte {
	content := bytes.NewBufferString(d.set.BOM)
	encoder := d.set.Encoding(content)
	_, _ = io.WriteString(encoder, d.text) // Unicode's encodings hold any text
	_ = encoder.Close()
	return content.Bytes()
}

// Text gives the content as an editor shows it: in Unicode, with LF line ends and no mark.
func (d Document) Text() string { return shown(d.text) }

func shown(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\r\n", "\n"), "\uFFFD")
}

// known gives the key that a statement sets, if WSL knows it in this file.
func (d Document) known(s statement) (knownKey, bool) {
	key, found := lookUp(s.key())
	return key, found && s.kind == assignment && key.file == d.file
}

// assignments gives the statements that set a key, named by its main name. Only the first counts.
func (d Document) assignments(name string) (found []statement) {
	for _, s := range d.statements {
		if key, known := d.known(s); known && key.name == name {
			found = append(found, s)
		}
	}
	return found
}

// Setting says what WSL makes of a key, named by its main name.
func (d Document) Setting(name string) protocol.Setting {
	key, _ := lookUp(name)
	setting := protocol.Setting{Key: name, Choices: key.choices}
	if found := d.assignments(name); len(found) > 0 {
		setting.Written, setting.Line = &found[0].value, found[0].line
		if value, valid := key.read(found[0].value); valid && found[0].start < d.readUpTo {
			setting.Value = &value
		}
	}
	return setting
}

// Settings gives the keys of the form, and then the other known ones that the file sets.
func (d Document) Settings() (settings []protocol.Setting) {
	names := slices.DeleteFunc(slices.Clone(formKeys), func(name string) bool {
		key, _ := lookUp(name)
		return key.file != d.file
	})
	for _, s := range d.statements {
		if key, known := d.known(s); known && !slices.Contains(names, key.name) {
			names = append(names, key.name)
		}
	}
	for _, name := range names {
		settings = append(settings, d.Setting(name))
	}
	return settings
}

// MountRoot gives the folder under which WSL mounts the drives, given the content of wsl.conf.
func MountRoot(conf string) string {
	root := Read(protocol.DistroConfig, []byte(conf)).Setting("automount.root").Value
	if root == nil {
		return "/mnt"
	}
	return path.Clean("/" + *root)
}
