package main

import (
	"errors"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/pkg/sftp"

	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/core"
	"github.com/gangway-wsl/gangway/impl/files"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// coreExperiments time the host's core in this process, against other programs that stay resident.
func coreExperiments() []experiment {
	twiceSFTP := speedOf("sftp-server", 2)
	return []experiment{
		raceOverFloor("core-read-4k", twiceSFTP, quickRounds, "one echo", readAgainstSFTP),
		raceOverFloor("core-write-4k", twiceSFTP, 3*launchRounds, "the bare system calls, and one echo", writeAgainstSFTP),
		raceOverFloor("core-list-1000", speedOf("sftp-server", 4), launchRounds, "the bare system calls on two threads, and one echo", listAgainstSFTP),
		race("core-stat", within("sftp-server", 2), quickRounds, statAgainstSFTP),
		{"core-stat-during-read", statDuringRead},
	}
}

// core makes a core for this machine. It reads this process's environment, so that is changed for the while.
func (l *lab) core() files.Service {
	for _, variable := range l.machine.Env() {
		name, value, _ := strings.Cut(variable, "=")
		old, had := os.LookupEnv(name)
		if had && old == value {
			continue
		}
		l.must(os.Setenv(name, value))
		l.cleanups = append(l.cleanups, func() error {
			if had {
				return os.Setenv(name, old)
			}
			return os.Unsetenv(name)
		})
	}
	settings, err := config.Load()
	l.must(err)
	settings.AgentDir = l.bin
	made := core.New(settings)
	l.cleanups = append(l.cleanups, func() error { made.Close(l.ctx); return nil })
	return made.Files
}

func (l *lab) sftp() *sftp.Client {
	const find = `for p in /usr/lib*/openssh/sftp-server /usr/lib*/ssh/sftp-server; do [ -x $p ] && echo $p && exit; done
		echo 'sftp-server is missing; run ci/setup.sh' >&2; exit 1`
	server := l.stay(strings.TrimSpace(l.script(rig.Script{Text: find})))
	client, err := sftp.NewClientPipe(server.Reader, server.WriteCloser)
	l.must(err)
	l.cleanups = append(l.cleanups, client.Close)
	return client
}

func readAgainstSFTP(l *lab) (ours, theirs, floor variant) {
	l.arrange(printText(smallBytes) + " > " + smallFile)
	core, peer := l.core(), l.sftp()
	ours = func() {
		result, err := core.ReadText(l.ctx, at(smallFile))
		l.must(err)
		expect(l, "the size", len(result.Text), smallBytes)
	}
	buffer := make([]byte, 2*smallBytes)
	theirs = func() {
		file, err := peer.Open(project + "/" + smallFile)
		l.must(err)
		size, err := file.Read(buffer)
		expect(l, "the end of the read", err, io.EOF)
		l.must(file.Close())
		expect(l, "the size", size, smallBytes)
	}
	return ours, theirs, l.echo(l.stay("cat"))
}

// writeAgainstSFTP has both stage, fsync, rename and fsync the folder. Only ours also gives the text before.
func writeAgainstSFTP(l *lab) (ours, theirs, floor variant) {
	core, peer := l.core(), l.sftp()
	next := alternatingText()
	ours = func() {
		_, err := core.Write(l.ctx, protocol.WriteParams{PathParams: at(smallFile), Text: next()})
		l.must(err)
	}
	content := []byte(text(smallBytes))
	theirs = func() {
		staged, err := peer.OpenFile(project+"/staged", os.O_WRONLY|os.O_CREATE|os.O_EXCL)
		l.must(err)
		_, err = staged.Write(content)
		l.must(errors.Join(err, staged.Sync(), staged.Close(), peer.PosixRename(staged.Name(), project+"/copy.txt")))
		folder, err := peer.Open(project)
		l.must(err)
		l.must(errors.Join(folder.Sync(), folder.Close()))
	}
	return ours, theirs, bareWrite(l, l.echo(l.stay("cat")))
}

func statAgainstSFTP(l *lab) (ours, theirs variant) {
	peer := l.sftp()
	return coreStat(l, l.core()), func() {
		_, err := peer.Stat(project + "/" + smallFile)
		l.must(err)
	}
}

func listAgainstSFTP(l *lab) (ours, theirs, floor variant) {
	const entries = 1000
	l.arrange("mkdir many; cd many; " + printText(entries*len(line)) + " | split -a 3 -l 1 - file-")
	core, peer := l.core(), l.sftp()
	ours = func() {
		result, err := core.List(l.ctx, at("many"))
		l.must(err)
		expect(l, "the number of entries", len(result.Entries), entries)
	}
	theirs = func() {
		listed, err := peer.ReadDir(project + "/many")
		l.must(err)
		expect(l, "the number of entries", len(listed), entries)
	}
	return ours, theirs, bareList(l, entries)
}

func coreStat(l *lab, core files.Service) variant {
	l.arrange(printText(smallBytes) + " > " + smallFile)
	params := at(smallFile)
	return func() {
		result, err := core.Stat(l.ctx, params)
		l.must(err)
		expect(l, "whether stat found the file", result.Info != nil, true)
	}
}

// statDuringRead takes, for each read, the median of the stats that start between its first byte and its end.
func statDuringRead(l *lab) []row {
	l.arrange(printText(largeBytes) + " > " + largeFile)
	core := l.core()
	stat := timed(coreStat(l, core))
	during := func() float64 {
		flowing, ended := make(chan struct{}), make(chan error, 1)
		begun := sync.OnceFunc(func() { close(flowing) })
		go func() {
			ended <- core.StreamBytes(l.ctx, at(largeFile), signallingSink(begun))
			begun()
		}()
		<-flowing
		times := []float64{stat()}
		for len(ended) == 0 {
			times = append(times, stat())
		}
		l.must(<-ended)
		return median(times)
	}
	alone := func() float64 {
		times := make([]float64, 100)
		for i := range times {
			times[i] = stat()
		}
		return median(times)
	}
	times := l.medians(40, during, alone)
	return []row{within("stat alone", 5).row("core-stat-during-read", "ms", times[0], times[1])}
}

// signallingSink drops what is written to it, and says that something was.
type signallingSink func()

func (signal signallingSink) Write(data []byte) (int, error) {
	signal()
	return len(data), nil
}
