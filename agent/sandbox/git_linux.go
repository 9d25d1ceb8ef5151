package sandbox

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// protectRepositories lets commits work at root. In the user's repositories there, it keeps read-only
// the files by which git could be made to run a program, unconfined, later.
func (p *plan) protectRepositories(root string) {
	watch := &repositoryWatch{root: root}
	watch.planned = watch.scan()
	p.repositories = append(p.repositories, watch)
	for _, gitDir := range watch.planned {
		if !p.made.has(gitDir) {
			p.protectGitDir(gitDir)
		}
	}
	p.openEnclosing(root)
}

// openEnclosing opens the git folder of the repository that root is in, where that lies outside root.
// The search stops below the home, whose repository would be the user's dotfiles.
func (p *plan) openEnclosing(root string) {
	home, _ := filepath.EvalSymlinks(os.Getenv("HOME"))
	for top := root; top == root || !within(top, home) && top != "/"; top = filepath.Dir(top) {
		dotGit := filepath.Join(top, ".git")
		switch gitDir, isFolder := p.git.real(dotGit, false); {
		case gitDir == "" && top != "/":
			continue
		case gitDir == "":
		case !isFolder:
			p.protect(dotGit)
			p.followLink(top, dotGit)
		case top != root && gitDir == dotGit && isOwn(gitDir):
			p.Show(gitDir, gitDir, true)
			p.protectGitDir(gitDir)
		}
		return
	}
}

// isOwn is git's own test of whether a repository above the working folder is to be trusted.
func isOwn(path string) bool {
	var stat unix.Stat_t
	return unix.Stat(path, &stat) == nil && int(stat.Uid) == os.Getuid()
}

// followLink opens the git folder of a linked worktree or a submodule, which lies outside root.
// A command may have written the link, so it counts only if that folder, which no command could
// write, points back.
func (p *plan) followLink(root, dotGit string) {
	p.git.real(dotGit, true)
	gitDir := p.git.folder(relativeTo(root, valueIn(dotGit, "gitdir:")))
	switch {
	case gitDir == "":
	case p.writableInPlace(gitDir):
		p.protectGitDir(gitDir)
	case filepath.Base(filepath.Dir(gitDir)) == "worktrees" && leadsTo(gitDir, valueIn(gitDir+"/gitdir", ""), dotGit):
		common := filepath.Dir(filepath.Dir(gitDir))
		p.Show(common, common, true)
		p.protectGitDir(common)
		p.protectWorktree(gitDir)
	case leadsTo(gitDir, valueIn(gitDir+"/config", "worktree ="), root):
		p.Show(gitDir, gitDir, true)
		p.protectGitDir(gitDir)
	}
}

func (p *plan) writableInPlace(realPath string) bool {
	return p.around(realPath).writable && !p.Replaces(realPath)
}

func (p *plan) protectGitDir(gitDir string) {
	p.protect(gitDir+"/hooks", gitDir+"/config", gitDir+"/config.worktree")
	// With this file, git would take the config and hooks from whichever folder it names.
	if _, err := os.Lstat(gitDir + "/commondir"); errors.Is(err, os.ErrNotExist) && p.writableInPlace(gitDir) {
		p.KeepAbsent(gitDir + "/commondir")
	}
	p.protectSubmodules(gitDir+"/modules", 0)
	p.git.real(gitDir+"/worktrees", true)
	worktrees, _ := os.ReadDir(gitDir + "/worktrees")
	for _, entry := range worktrees {
		// One that lies where commands may write is theirs to remove.
		if admin := filepath.Join(gitDir, "worktrees", entry.Name()); !p.around(relativeTo(admin, valueIn(admin+"/gitdir", ""))).writable {
			p.protectWorktree(admin)
		}
	}
}

func (p *plan) protectWorktree(gitDir string) {
	p.protect(gitDir+"/commondir", gitDir+"/gitdir", gitDir+"/config.worktree")
}

// protectSubmodules looks for git folders, which lie at their submodules' paths.
func (p *plan) protectSubmodules(folder string, depth int) {
	const maxDepth = 6
	if realPath, _ := p.git.real(folder, depth == 0); realPath != folder || depth == maxDepth {
		return
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		inner := filepath.Join(folder, entry.Name())
		if _, err := os.Lstat(inner + "/HEAD"); err == nil {
			p.protectGitDir(inner)
		} else if entry.IsDir() {
			p.protectSubmodules(inner, depth+1)
		}
	}
}

// protect makes the files that exist read-only, where they would otherwise be writable. A link is
// left alone: it leads to the project's own files, which a checkout must be able to change.
func (p *plan) protect(paths ...string) {
	for _, path := range paths {
		if realPath, _ := p.git.real(path, false); realPath == path && p.writableInPlace(realPath) {
			p.Protect(realPath)
		}
	}
}

// valueIn gives the rest of the first line of a small file that starts with key.
func valueIn(path, key string) string {
	file, err := os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK, 0)
	if err != nil {
		return ""
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	text, _ := io.ReadAll(io.LimitReader(file, 64<<10))
	for line := range strings.Lines(string(text)) {
		if value, found := strings.CutPrefix(strings.TrimSpace(line), key); found {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func relativeTo(folder, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

func leadsTo(folder, link, want string) bool {
	got, err := filepath.EvalSymlinks(relativeTo(folder, link))
	return link != "" && err == nil && got == want
}
