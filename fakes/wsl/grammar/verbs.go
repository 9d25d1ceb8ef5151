package grammar

import (
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/fakes/wsl/cmdline"
	"github.com/gangway-wsl/gangway/fakes/wsl/prose"
)

// realOnly are the options of the real wsl.exe that the fake knows of, and says that it lacks.
var realOnly = []string{
	"--install", "--uninstall", "--update", "--move", "--resize", "--set-sparse", "--mount", "--unmount",
	"--import-in-place", "--system", "--debug-shell", "--parent-console", "--online", "-o", "--vhd",
}

func (p *parser) verb(option string) error {
	switch p.Verb = Verb(strings.TrimPrefix(option, "--")); p.Verb {
	case Status, Version:
		return nil
	case Terminate, SetDefault, Unregister:
		return p.parameter(option, &p.Distro)
	case SetVersion:
		if err := p.parameter(option, &p.Distro); err != nil {
			return err
		}
		return p.version(p.take())
	case SetDefaultVersion:
		return p.version(p.take())
	case Manage:
		if err := p.reparse(nil, map[string]*string{"--set-default-user": &p.User}, &p.Distro); err != nil || p.User != "" {
			return err
		}
		return errBadParameter()
	case List:
		return p.list()
	case Shutdown:
		return p.reparse(map[string]*bool{"--force": new(bool)}, nil)
	case Export:
		return p.export()
	case Import:
		return p.importDistro()
	case "help":
		return prose.Usage.Refuse()
	default:
		return errUnknown(option)
	}
}

func errUnknown(argument string) error {
	if slices.Contains(realOnly, argument) {
		return prose.NotInFake.Fail("Wsl/E_NOTIMPL", argument)
	}
	return prose.InvalidArgument.Refuse(argument)
}

func (p *parser) version(text string) error {
	if text != "1" && text != "2" {
		return prose.BadVersion.Fail("Wsl/ERROR_VERSION_PARSE_ERROR")
	}
	p.Version = int(text[0] - '0')
	return nil
}

func (p *parser) list() error {
	l := &p.Listing
	return p.reparse(map[string]*bool{
		"--all": &l.All, "--running": &l.Running, "--quiet": &l.Quiet, "-q": &l.Quiet, "--verbose": &l.Verbose, "-v": &l.Verbose,
	}, nil)
}

func (p *parser) export() error {
	p.Format = "tar"
	err := p.reparse(nil, map[string]*string{"--format": &p.Format}, &p.Distro, &p.File)
	switch {
	case err != nil:
		return err
	case p.Format == "vhd":
		return errUnknown("--vhd")
	case !slices.Contains([]string{"tar", "tar.gz", "tar.xz"}, p.Format):
		return errBadParameter()
	default:
		return nil
	}
}

func (p *parser) importDistro() error {
	var version string
	err := p.reparse(nil, map[string]*string{"--version": &version}, &p.Distro, &p.InstallDir, &p.File)
	if err != nil || version == "" {
		return err
	}
	return p.version(version)
}

// reparse reads the rest of the line with ordinary Windows quoting. All the positional arguments are required.
func (p *parser) reparse(flags map[string]*bool, options map[string]*string, positional ...*string) error {
	for args := splitShortFlags(cmdline.Split(p.rest), flags); len(args) > 0; args = args[1:] {
		arg := args[0]
		switch {
		case flags[arg] != nil:
			*flags[arg] = true
		case options[arg] != nil && len(args) == 1:
			return prose.MissingParameter.Refuse(arg)
		case options[arg] != nil:
			args = args[1:]
			*options[arg] = args[0]
		case len(positional) == 0 || arg != "-" && strings.HasPrefix(arg, "-"):
			return errUnknown(arg)
		default:
			*positional[0], positional = arg, positional[1:]
		}
	}
	if len(positional) > 0 {
		return errBadParameter()
	}
	return nil
}

// splitShortFlags turns -qv into -q -v.
func splitShortFlags(args []string, flags map[string]*bool) []string {
	var split []string
	for _, arg := range args {
		if len(arg) <= 2 || flags[arg[:2]] == nil {
			split = append(split, arg)
			continue
		}
		for _, letter := range arg[1:] {
			split = append(split, "-"+string(letter))
		}
	}
	return split
}
