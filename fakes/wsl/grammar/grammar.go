// Package grammar parses the raw command line of wsl.exe.
//
// It is not the usual Windows grammar. A token ends at a space or a tab, and quotes are ordinary characters,
// except after --cd, after -e, and in the verbs that parse the line again.
package grammar

import (
	"regexp"
	"strings"

	"github.com/gangway-wsl/gangway/fakes/wsl/cmdline"
	"github.com/gangway-wsl/gangway/fakes/wsl/prose"
	"github.com/gangway-wsl/gangway/fakes/wsl/winpath"
)

// Verb is what a command line asks for.
type Verb string

// The verbs.
const (
	Run               Verb = "run"
	List              Verb = "list"
	Status            Verb = "status"
	Version           Verb = "version"
	Terminate         Verb = "terminate"
	Shutdown          Verb = "shutdown"
	SetDefault        Verb = "set-default"
	SetVersion        Verb = "set-version"
	SetDefaultVersion Verb = "set-default-version"
	Manage            Verb = "manage"
	Export            Verb = "export"
	Import            Verb = "import"
	Unregister        Verb = "unregister"
)

// Command is a parsed line.
type Command struct {
	Verb Verb
	// Distro is a name as it was typed, quotes included. A launch may give a DistroID instead.
	Distro, DistroID string

	User string
	// Dir is a Linux path if it starts with a slash or a tilde, and otherwise an absolute Windows path.
	Dir string
	// Argv is run directly. Without it the user's shell runs ShellCommand, or is interactive.
	Argv         []string
	ShellCommand string
	Login        bool

	Listing prose.Listing
	// Version is 1 or 2, or 0 if none was given.
	Version int
	// File is an archive's path, or "-".
	File, Format, InstallDir string
}

const bareGUID = `[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`

var guid = regexp.MustCompile(`^(` + bareGUID + `|\{` + bareGUID + `\})$`)

var longNames = map[string]string{
	"-d": "--distribution", "-u": "--user", "-e": "--exec", "-l": "--list", "-v": "--version",
	"-t": "--terminate", "-s": "--set-default", "--setdefault": "--set-default",
}

const invalidArgument = "Wsl/E_INVALIDARG"

func errBadParameter() error {
	return prose.BadParameter.Fail(invalidArgument)
}

type parser struct {
	Command
	rest      string
	shellType string
}

// Parse parses what follows the program's name. Its errors are *prose.LauncherError.
func Parse(line string) (Command, error) {
	p := parser{Command: Command{Verb: Run}, rest: cmdline.TrimBlanks(line)}
	if guid.MatchString(p.peek()) {
		p.DistroID = p.take()
	}
	if p.peek() == "~" {
		p.Dir = p.take()
	}
	if err := p.options(); err != nil {
		return Command{}, err
	}
	return p.Command, nil
}

func (p *parser) peek() string {
	return p.rest[:strings.IndexAny(p.rest+" ", " \t")]
}

func (p *parser) take() string {
	return p.skip(p.peek())
}

func (p *parser) skip(token string) string {
	p.rest = cmdline.TrimBlanks(p.rest[len(token):])
	return token
}

func (p *parser) parameter(option string, value *string) error {
	if *value = p.take(); *value == "" {
		return prose.MissingParameter.Refuse(option)
	}
	return nil
}

func (p *parser) options() error {
	for strings.HasPrefix(p.peek(), "-") {
		option := p.take()
		if long, isShort := longNames[option]; isShort {
			option = long
		}
		switch option {
		case "--exec":
			p.shellType, p.Login = "none", false
			return p.commandLine()
		case "--":
			return p.commandLine()
		case "--distribution", "--distribution-id", "--user", "--cd", "--shell-type":
			if err := p.launchOption(option); err != nil {
				return err
			}
		default:
			return p.verb(option)
		}
	}
	return p.commandLine()
}

func (p *parser) launchOption(option string) error {
	switch option {
	case "--distribution":
		if p.Distro != "" || p.DistroID != "" {
			return prose.DistroAlreadySet.Refuse()
		}
		return p.parameter(option, &p.Distro)
	case "--distribution-id":
		return p.checkedParameter(option, &p.DistroID, guid)
	case "--shell-type":
		err := p.checkedParameter(option, &p.shellType, shellTypes)
		p.Login = p.shellType == "login"
		return err
	case "--cd":
		return p.directory()
	default:
		return p.parameter(option, &p.User)
	}
}

var shellTypes = regexp.MustCompile(`^(standard|login|none)$`)

func (p *parser) checkedParameter(option string, value *string, form *regexp.Regexp) error {
	err := p.parameter(option, value)
	if err == nil && !form.MatchString(*value) {
		return errBadParameter()
	}
	return err
}

// directory reads from an opening quote to the next one, with no escapes.
func (p *parser) directory() error {
	inner, opens := strings.CutPrefix(p.rest, `"`)
	if quoted, _, closes := strings.Cut(inner, `"`); opens && closes {
		p.Dir = quoted
		p.skip(`"` + quoted + `"`)
	} else {
		p.Dir = p.take()
	}
	if !p.DirIsLinux() && !winpath.IsAbsolute(p.Dir) {
		return errBadParameter()
	}
	return nil
}

// DirIsLinux says whether Dir is given, and is a Linux path.
func (c Command) DirIsLinux() bool {
	return strings.HasPrefix(c.Dir, "/") || strings.HasPrefix(c.Dir, "~")
}

func (p *parser) commandLine() error {
	switch {
	case p.shellType != "none":
		p.ShellCommand = p.rest
		p.Login = p.Login || p.shellType == "" && p.rest == ""
	case p.rest == "":
		return errBadParameter()
	default:
		p.Argv = cmdline.SplitProgram(p.rest)
	}
	return nil
}
