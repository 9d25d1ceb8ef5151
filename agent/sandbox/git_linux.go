package sandbox

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// protectRepository lets commits work in the repository at root, and keeps read-only the files by
// which git could be made to run a program for an unconfined user later.
func (p *plan) protectRepository(root string) {
	dotGit := filepath.Join(root, ".git")
	gitDir, isFolder := p.real(dotGit, false)
	switch {
	case gitDir == "":
	case isFolder:
		p.protectGitDir(gitDir)
	default:
		p.protect(dotGit)
		p.followLink(root, dotGit)
	}
}

// followLink opens the git folder of a linked worktree or a submodule, which lies outside root.
// A command may have written the link, so it counts only if that folder, which no command could
// write, points back.
func (p *plan) followLink(root, dotGit string) {
	p.real(dotGit, true)
	gitDir := p.folder(relativeTo(root, valueIn(dotGit, "gitdir:")))
	switch {
	case gitDir == "":
	case p.writableInPlace(gitDir):
		p.protectGitDir(gitDir)
	case filepath.Base(filepath.Dir(gitDir)) == "worktrees" && leadsTo(gitDir, valueIn(gitDir+"/gitdir", ""), dotGit):
		common := filepath.Dir(filepath.Dir(gitDir))
		p.Show(common, common, true)
		p.protectGitDir(common)
		p.protect(gitDir+"/commondir", gitDir+"/gitdir", gitDir+"/config.worktree")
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
	p.protectSubmodules(gitDir+"/modules", 0)
}

// protectSubmodules looks for git folders, which lie at their submodules' paths.
func (p *plan) protectSubmodules(folder string, depth int) {
	const maxDepth = 6
	if realPath, _ := p.real(folder, depth == 0); realPath != folder || depth == maxDepth {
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

// protect makes the files that exist read-only, where they would otherwise be writable.
func (p *plan) protect(paths ...string) {
	for _, path := range paths {
		if realPath, _ := p.real(path, false); realPath != "" && p.writableInPlace(realPath) {
			p.Show(realPath, realPath, false)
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
