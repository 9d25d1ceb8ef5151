package sandbox

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// maxSubfolders bounds the search for repositories beside each other, as in a folder of projects.
const maxSubfolders = 1000

// protectRepositories protects the repository at root, and those in its direct subfolders. Deeper
// ones are mostly a build's downloads, which must stay removable.
func (p *plan) protectRepositories(root string) {
	p.protectRepository(root)
	watch := subfolderWatch{root: root}
	watch.scan()
	for _, gitDir := range watch.gitDirs {
		p.protectGitDir(gitDir)
	}
	p.subfolders = append(p.subfolders, watch)
}

// subfolderWatch notices a repository that appears with a new subfolder of root.
type subfolderWatch struct {
	root    string
	links   uint64 // a folder has a link for each subfolder, so writing files costs no new scan
	gitDirs []string
}

func linksOf(folder string) uint64 {
	var stat unix.Stat_t
	_ = unix.Stat(folder, &stat)
	return uint64(stat.Nlink) //nolint:unconvert // it is narrower on arm64
}

func (w *subfolderWatch) scan() {
	w.links, w.gitDirs = linksOf(w.root), nil
	entries, _ := os.ReadDir(w.root)
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return !entry.IsDir() })
	for _, entry := range entries[:min(len(entries), maxSubfolders)] {
		gitDir := filepath.Join(w.root, entry.Name(), ".git")
		if info, err := os.Lstat(gitDir); err == nil && info.IsDir() {
			w.gitDirs = append(w.gitDirs, gitDir)
		}
	}
}

func (w *subfolderWatch) holds() bool {
	before := w.gitDirs
	if linksOf(w.root) != w.links {
		w.scan()
	}
	return slices.Equal(before, w.gitDirs)
}

// protectRepository lets commits work in the repository at root, and keeps read-only the files by
// which git could be made to run a program for an unconfined user later.
func (p *plan) protectRepository(root string) {
	dotGit := filepath.Join(root, ".git")
	gitDir, isFolder := p.git.real(dotGit, false)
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

// protect makes the files that exist read-only, where they would otherwise be writable.
func (p *plan) protect(paths ...string) {
	for _, path := range paths {
		if realPath, _ := p.git.real(path, false); realPath != "" && p.writableInPlace(realPath) {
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
