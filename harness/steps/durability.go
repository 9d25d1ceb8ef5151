package steps

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

var _ = define(
	// With -z, strace prints only the calls that succeed, each whole on its line.
	step("system calls are traced", func(w *World) {
		w.startTracing("-z -e trace=?open,openat,openat2," + syncCalls + "," + publishCalls)
	}),
	step("the new {text} was fsynced before its publication", (*World).expectFileSynced),
	step("the folder of {text} {was|was not} fsynced after its publication", (*World).expectFolderSynced),
)

var (
	syncLine = regexp.MustCompile(`sync\((\d+)(?:<(.*)>)?\)`)
	openLine = regexp.MustCompile(`open\w*\([^"]*"(.*)".* = (\d+)$`)
	// publishLine has the staging file, the descriptor of the target's folder if there is one, and the target.
	publishLine = regexp.MustCompile(`(?:rename|link)\w*\([^"]*"(.*)", (\d*)[^"]*"(.*)"`)
)

// synced is a file or a folder that was fsynced.
type synced struct{ descriptor, path string }

// publication is the system call that gave a file its name, and the fsyncs on either side of it.
type publication struct {
	staging, folderDescriptor string
	before, after             []synced
	calls                     string
}

func (w *World) publicationOf(file string) publication {
	var found publication
	// The kernel does not tell even root the descriptors of a process that is not dumpable, so opens are followed.
	opened := map[string]string{}
	published := false
	for _, line := range linesOf(w.contentOf(traceFile)) {
		if parts := openLine.FindStringSubmatch(line); parts != nil {
			opened[parts[2]] = parts[1]
		} else if parts := syncLine.FindStringSubmatch(line); parts != nil {
			side := &found.before
			if published {
				side = &found.after
			}
			*side = append(*side, synced{parts[1], cmp.Or(parts[2], opened[parts[1]])})
			found.calls += "\n" + line
		} else if parts := publishLine.FindStringSubmatch(line); parts != nil && path.Base(parts[3]) == path.Base(file) {
			found.staging, found.folderDescriptor, published = parts[1], parts[2], true
			found.calls += "\n" + line
		}
	}
	if !published {
		w.failf("%s was not published by a rename or a link", file)
	}
	return found
}

func (w *World) expectFileSynced(name string) {
	found := w.publicationOf(w.locate(name).path)
	if !slices.ContainsFunc(found.before, func(file synced) bool {
		// A file that has no name yet is linked by its descriptor.
		return path.Base(file.path) == path.Base(found.staging) || strings.HasSuffix(found.staging, "/fd/"+file.descriptor)
	}) {
		w.failf("the staging file was not fsynced before it became %s, so a crash can leave that empty:%s", name, found.calls)
	}
}

func (w *World) expectFolderSynced(name, verb string) {
	file := w.locate(name).path
	found := w.publicationOf(file)
	done := slices.ContainsFunc(found.after, func(folder synced) bool {
		return path.Clean(folder.path) == path.Dir(file) || folder.path == "." || folder.descriptor == found.folderDescriptor
	})
	if done && verb != "was" {
		w.failf("the folder was fsynced after %s was published:%s", name, found.calls)
	} else if !done && verb == "was" {
		w.failf("the folder was not fsynced after %s was published, so a crash can undo the write:%s", name, found.calls)
	}
}
