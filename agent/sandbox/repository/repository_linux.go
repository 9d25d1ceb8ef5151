package repository

import (
	"errors"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/files"
	"github.com/gangway-wsl/gangway/agent/sandbox/gitconfig"
	"github.com/gangway-wsl/gangway/agent/sandbox/runnable"
)

// Repository is a git folder and the checkout that uses it. Its paths are real.
type Repository struct {
	Top    string // the checkout; for a bare repository, the git folder
	GitDir string // it need not exist
	Common string // where the config and hooks are: GitDir, unless this is a linked worktree
	// Sources are the files and folders outside the git folders from which git takes programs or
	// config, and the links that lead to any of them. They need not exist.
	Sources []string
	// Hooks are the usual folder, and then each that core.hooksPath may name.
	Hooks []string
	// Closed says that a folder's mode kept some of it from being read.
	Closed bool

	config Config
}

// Config is what some config files say.
type Config struct {
	Entries []gitconfig.Entry
	Files   []string // those that were looked for, and the links to them
	doubts  []string
	closed  bool
}

// UsersConfig reads the files that count for every repository.
func UsersConfig() (config Config) {
	home := os.Getenv("HOME")
	for _, file := range []string{"/etc/gitconfig", home + "/.config/git/config", home + "/.gitconfig"} {
		config.include("/", file)
	}
	return config
}

// include reads a file with all that it includes, on whatever condition.
func (c *Config) include(folder, name string) {
	const maxFiles = 200
	file, links := Follow(folder, name)
	if slices.Contains(c.Files, file) {
		return
	}
	c.Files = append(append(c.Files, links...), file)
	content, stat, err := read(file, 16<<20)
	if errors.Is(err, unix.ENOENT) || errors.Is(err, unix.ENOTDIR) {
		return
	}
	c.closed = c.closed || errors.Is(err, unix.EACCES)
	entries, syntax := gitconfig.Parse(content)
	if c.Entries = append(c.Entries, entries...); err != nil || syntax != nil || len(c.Files) > maxFiles {
		c.doubts = append(c.doubts, file+", which cannot be read as a config")
		return
	}
	if stat.Nlink > 1 || len(links) > 0 {
		c.doubts = append(c.doubts, file+", which can be changed under another name")
	}
	for _, entry := range entries {
		if (entry.Section == "include" || entry.Section == "includeif") && entry.Name == "path" {
			from, _ := Follow(folder, path.Dir(name))
			c.include(from, expand(entry.Value))
		}
	}
}

func (c *Config) values(key string) (values []string) {
	for _, entry := range c.Entries {
		if entry.Subsection == "" && entry.Section == "core" && entry.Name == key {
			values = append(values, entry.Value)
		}
	}
	return values
}

func expand(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		return os.Getenv("HOME") + name[1:]
	}
	return name
}

// IsGitFolder reports whether git would take a folder for a repository, given which names it has.
func IsGitFolder(has func(name string) bool) bool {
	return has("HEAD") && (has("objects") && has("refs") || has("commondir"))
}

// IsGitFolderAt is IsGitFolder for a path.
func IsGitFolderAt(folder string) bool {
	return IsGitFolder(func(name string) bool { return files.Exists(folder + "/" + name) })
}

// Locate finds the git folders of the checkout at a real path, or else of the bare repository there.
// GitDir is empty if it is neither.
func Locate(top string) (r Repository) {
	r.Top = top
	r.GitDir, r.Sources = Follow(top, ".git")
	content, _, err := read(r.GitDir, 1<<20)
	switch target := LinkedBy(content); {
	case target != "":
		if len(r.Sources) > 0 {
			r.Sources = append(r.Sources, r.GitDir)
		}
		r.GitDir = r.follow(top, target)
	case errors.Is(err, unix.ENOENT) && len(r.Sources) == 0 && IsGitFolderAt(top):
		r.GitDir = top
	case !errors.Is(err, unix.EISDIR) && !errors.Is(err, unix.EACCES) && len(r.Sources) == 0:
		return Repository{Top: top}
	}
	if r.Common = r.GitDir; files.Exists(r.GitDir + "/commondir") {
		r.Common = r.follow(r.GitDir, pathIn(r.GitDir+"/commondir"))
	}
	return r
}

// LinkedBy gives the git folder that a .git file names, or "".
func LinkedBy(content []byte) string {
	text, _, _ := strings.Cut(string(content), "\x00")
	if target, isLink := strings.CutPrefix(strings.TrimRight(text, "\r\n"), "gitdir: "); isLink {
		return target
	}
	return ""
}

func (r *Repository) follow(folder, name string) string {
	realPath, links := Follow(folder, name)
	r.Sources = append(r.Sources, links...)
	return realPath
}

// Read is Locate, and also reads the config and looks at the hooks.
func Read(top string, users Config) Repository {
	r := Locate(top)
	if r.GitDir == "" {
		return r
	}
	r.config.include(r.Common, "config")
	if slices.ContainsFunc(r.config.Entries, func(e gitconfig.Entry) bool { return e.Name == "worktreeconfig" }) {
		r.config.include(r.GitDir, "config.worktree")
	}
	r.Sources, r.Closed = append(r.Sources, r.config.Files...), r.config.closed
	r.addHooks(r.Common, "hooks")
	for _, folder := range slices.Concat(users.values("hookspath"), r.config.values("hookspath")) {
		r.addHooks(top, expand(folder))
	}
	for _, entry := range r.config.Entries {
		r.addScripts(entry)
	}
	r.Sources = slices.DeleteFunc(r.Sources, func(file string) bool {
		return file == top+"/.git" || file == r.Common+"/config" || file == r.Common+"/hooks" || file == r.GitDir+"/config.worktree"
	})
	return r
}

// scriptSections have keys whose programs git runs in the course of other work.
var scriptSections = []string{"core", "credential", "diff", "filter", "hook", "merge"}

// addScripts adds the files of the project that an entry has git run, as in "python3 tools/clean.py %f".
func (r *Repository) addScripts(entry gitconfig.Entry) {
	if !slices.Contains(scriptSections, entry.Section) || entry.Harmless() || entry.Name == "hookspath" || entry.Name == "worktree" {
		return
	}
	for i, word := range strings.Fields(entry.Value) {
		word = expand(strings.Trim(word, `!"'`))
		file, links := Follow(r.Top, word)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() || err != nil && i == 0 && strings.Contains(word, "/") {
			r.Sources = append(append(r.Sources, links...), file)
		}
	}
}

func (r *Repository) addHooks(from, name string) {
	folder := r.follow(from, name)
	if r.Hooks = append(r.Hooks, folder); strings.HasPrefix(r.Top+"/", folder+"/") {
		// Not all of the project is a hook.
		for _, hook := range runnable.HookNames {
			r.Sources = append(r.Sources, folder+"/"+hook)
		}
	} else {
		r.Sources = append(r.Sources, folder)
	}
	for _, entry := range hooksIn(folder) {
		if entry.Type() == os.ModeSymlink {
			script := r.follow(folder, entry.Name())
			r.Sources = append(r.Sources, script)
		}
	}
}

func hooksIn(folder string) []os.DirEntry {
	fd, err := unix.Open(folder, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	opened := os.NewFile(uintptr(fd), folder)
	defer opened.Close()
	entries, _ := opened.ReadDir(0)
	return slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return !slices.Contains(runnable.HookNames, entry.Name()) })
}

// Risks names what in the repository's own config and hooks could make git run a program. With
// checkoutOnly, only what lies in the checkout counts.
func (r *Repository) Risks(checkoutOnly bool) (risks []string) {
	for _, folder := range r.Hooks {
		inCheckout := strings.HasPrefix(folder+"/", r.Top+"/") && folder != r.Common+"/hooks"
		if !inCheckout && (checkoutOnly || folder != r.Hooks[0]) {
			continue
		}
		for _, hook := range runnable.HookNames { // by name, since a folder that cannot be listed may still be entered
			if _, err := os.Lstat(folder + "/" + hook); err == nil {
				risks = append(risks, "the hook "+folder+"/"+hook)
			}
		}
	}
	if checkoutOnly {
		return risks
	}
	for _, key := range gitconfig.Changed(nil, r.config.Entries, func(entry gitconfig.Entry) bool {
		return entry.Harmless() || entry.Key() == "core.worktree" && r.NamesTop(entry.Value)
	}) {
		risks = append(risks, "the key "+key)
	}
	for _, steps := range []string{"/rebase-merge/git-rebase-todo", "/sequencer/todo"} {
		if content, _, _ := read(r.GitDir+steps, 16<<20); runnable.RunsCommands(content) {
			risks = append(risks, "the steps in "+r.GitDir+steps)
		}
	}
	return append(risks, r.config.doubts...)
}

// NamesTop reports whether a path, taken from the git folder, is the checkout.
func (r *Repository) NamesTop(name string) bool {
	realPath, _ := Follow(r.GitDir, name)
	return realPath == r.Top
}

// IsItsOwn reports whether the git folder is this checkout's, going by that folder alone. A command
// may have written the link that leads there.
func (r *Repository) IsItsOwn() bool {
	var stat unix.Stat_t
	switch {
	case unix.Stat(r.Common, &stat) != nil || int(stat.Uid) != os.Getuid() || !IsGitFolderAt(r.GitDir):
		return false
	case r.GitDir == r.Top+"/.git":
		return r.Common == r.GitDir
	case r.Common != r.GitDir:
		return path.Dir(r.GitDir) == r.Common+"/worktrees" && CheckoutOf(r.GitDir) == r.Top
	}
	var own Config
	own.include(r.GitDir, "config")
	own.include(r.GitDir, "config.worktree")
	if named := own.values("worktree"); len(named) > 0 {
		return r.NamesTop(named[len(named)-1])
	}
	// What --separate-git-dir makes does not say whose it is.
	return path.Base(r.GitDir) != ".git" && slices.Equal(own.values("bare"), []string{"false"})
}

// CheckoutOf gives the linked worktree that a git folder under worktrees belongs to, or "".
func CheckoutOf(gitDir string) string {
	name := pathIn(gitDir + "/gitdir")
	if name == "" {
		return ""
	}
	top, _ := Follow(gitDir, path.Dir(name))
	return top
}

// Enclosing gives the checkout above a real folder that git would use there, or "". The search stops
// below the home, whose repository would be the user's dotfiles.
func Enclosing(folder string) string {
	home, _ := Follow("/", os.Getenv("HOME"))
	for top := folder; top != "/" && !strings.HasPrefix(home+"/", top+"/"); top = path.Dir(top) {
		if files.Exists(top + "/.git") {
			return top
		}
	}
	return ""
}
