package main

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

var drivePath = regexp.MustCompile(`^([A-Za-z]):(/.*)?$`)

// site is a call's scope, worked out in Linux terms.
type site struct {
	protocol.Identity
	// workspace is empty if the call has none.
	workspace string
	mode      protocol.Mode
}

// locate gives a call's site, and the absolute Linux path of what it names.
func (b *bridge) locate(ctx context.Context, scope protocol.Scope, name string) (site, string, error) {
	s := site{mode: cmp.Or(scope.Mode, b.config.Mode)}
	if !slices.Contains(protocol.Modes, s.mode) {
		return s, "", protocol.Errorf(protocol.InvalidParams, "mode is %q, and must be one of %v", s.mode, protocol.Modes)
	}
	if strings.TrimSpace(name) == "" {
		return s, "", protocol.Errorf(protocol.FSNotFound, "the path is blank")
	}
	if b.has("windows-workspaces") && strings.IndexAny(scope.Workspace, "/~") == 0 && b.distroOf(scope.Workspace) == "" {
		return s, "", protocol.Errorf(protocol.InvalidParams, "%s is no Windows path; cd to it in the command (LIM-24)", scope.Workspace)
	}
	distro, err := b.chooseDistro(ctx, scope.Distro, b.distroOf(cmp.Or(scope.Workspace, name)))
	if err != nil {
		return s, "", err
	}
	if s.Identity, err = b.knownIdentity(ctx, distro.Name); err != nil {
		return s, "", err
	}
	if scope.Workspace != "" {
		s.workspace = b.linuxPath(s, scope.Workspace)
	}
	if other := b.distroOf(name); !strings.EqualFold(other, s.Distro) && (other != "" || strings.HasPrefix(name, `\\`)) {
		return s, "", protocol.Errorf(protocol.FSOutsideDistro, "%s is not in %s", name, s.Distro)
	}
	return s, b.linuxPath(s, name), nil
}

func (b *bridge) linuxPath(s site, name string) string {
	name = slashed(name)
	if distro, inside := b.splitShare(name); distro != "" {
		return inside
	}
	if drive := drivePath.FindStringSubmatch(name); drive != nil {
		return path.Join(s.MountRoot, strings.ToLower(drive[1]), drive[2])
	}
	if name == "~" || strings.HasPrefix(name, "~/") {
		return path.Join(s.Home, name[1:])
	}
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(cmp.Or(s.workspace, s.Home), name)
}

// splitDrive gives the drive's letter and the rest of a Linux path on a drive, and no letter for any other.
func (s site) splitDrive(linux string) (letter, rest string) {
	onDrive, found := strings.CutPrefix(linux, strings.TrimSuffix(s.MountRoot, "/")+"/")
	if letter, rest, _ = strings.Cut(onDrive, "/"); !found || len(letter) != 1 {
		return "", ""
	}
	return strings.ToUpper(letter), rest
}

// hostPath gives the path by which this program can open a place on a drive, and nothing for any other.
func (b *bridge) hostPath(s site, linux string) string {
	letter, rest := s.splitDrive(linux)
	if letter == "" {
		return ""
	}
	return filepath.Join(cmp.Or(b.config.Drives[letter], letter+`:\`), rest)
}

func (b *bridge) windowsPath(s site, linux string) string {
	if letter, rest := s.splitDrive(linux); letter != "" {
		return letter + `:\` + strings.ReplaceAll(rest, "/", `\`)
	}
	roots := b.config.ShareRoots
	existing := slices.IndexFunc(roots, func(root string) bool {
		_, err := os.Stat(root + string(os.PathSeparator) + s.Distro)
		return err == nil
	})
	root := roots[max(existing, 0)]
	if !strings.HasPrefix(root, `\\`) && path.IsAbs(root) {
		return path.Join(root, s.Distro, linux)
	}
	return root + `\` + s.Distro + strings.ReplaceAll(linux, "/", `\`)
}

// splitShare gives the distro and the Linux path of a share path, and no distro for any other.
func (b *bridge) splitShare(name string) (distro, inside string) {
	name = slashed(name)
	for _, root := range append([]string{`\\wsl.localhost`, `\\wsl$`}, b.config.ShareRoots...) {
		root = slashed(root) + "/"
		if len(name) > len(root) && strings.EqualFold(name[:len(root)], root) {
			distro, inside, _ = strings.Cut(name[len(root):], "/")
			return distro, path.Join("/", inside)
		}
	}
	return "", ""
}

func (b *bridge) distroOf(name string) string {
	distro, _ := b.splitShare(name)
	return distro
}

// slashed reads every backslash as a separator, which is LIM-05.
func slashed(name string) string {
	return strings.NewReplacer(`\\?\UNC\`, "//", `\\?\`, "", `\`, "/").Replace(name)
}

// mountRoot is the configured folder, or else the parent of the one that the distro has drive C: at.
func mountRoot(configured, driveC string) string {
	if configured == "" && driveC != "" {
		return path.Dir(path.Clean(driveC))
	}
	return path.Clean(cmp.Or(configured, "/mnt"))
}

func (b *bridge) convert(ctx context.Context, params protocol.PathParams) (protocol.Location, error) {
	s, linux, err := b.locate(ctx, params.Scope, params.Path)
	if err != nil {
		return protocol.Location{}, err
	}
	return protocol.Location{Distro: s.Distro, Linux: linux, Windows: b.windowsPath(s, linux)}, nil
}
