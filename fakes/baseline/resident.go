package main

import (
	"bufio"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// resident is a shell that stays in a distro, and runs one script at a time: see scripts/resident.sh.
type resident struct {
	distro      string
	idleTimeout time.Duration

	mu   sync.Mutex
	link *link
	// out is why the resident is gone for good, which is LIM-02.
	out error
}

// link is one launch of the resident.
type link struct {
	requests io.WriteCloser
	answers  *bufio.Reader
	idle     *time.Timer
	// alive ends with the launch, and end brings that about.
	alive context.Context
	end   context.CancelFunc
}

func (b *bridge) residentOf(distro string) *resident {
	r, known := b.residents.LoadOrStore(distro, &resident{distro: distro, idleTimeout: milliseconds(b.config.IdleTimeoutMs)})
	if !known {
		go b.pollPorts(distro)
	}
	return r.(*resident)
}

func (r *resident) execute(ctx context.Context, words []string, stdin []byte) (stdout, stderr string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.out != nil {
		return "", "", r.out
	}
	if r.link == nil || !r.link.idle.Stop() || r.link.alive.Err() != nil {
		if r.link, err = r.start(); err != nil {
			return "", "", err
		}
	}
	defer context.AfterFunc(ctx, r.link.end)()
	encode := base64.StdEncoding.EncodeToString
	fmt.Fprintf(r.link.requests, "%s,%s\n", encode([]byte(strings.Join(words, "\x00")+"\x00")), encode(stdin))
	answer, lost := r.link.answers.ReadString('\n')
	if lost != nil {
		if r.link, err = r.start(); err != nil {
			r.out = fmt.Errorf("the agent is out, and its one rebuild failed; restart the bridge: %w", err)
		}
		return "", "", errors.Join(errors.New("the agent died"), r.out)
	}
	r.link.idle.Reset(r.idleTimeout)
	return decodeAnswer(answer)
}

func decodeAnswer(line string) (stdout, stderr string, err error) {
	f := fields(strings.ReplaceAll(strings.TrimSpace(line), ",", "\x00"), 3)
	out, outErr := base64.StdEncoding.DecodeString(f[1])
	errs, errsErr := base64.StdEncoding.DecodeString(f[2])
	if f[0] != "0" {
		err = fmt.Errorf("exit status %s", f[0])
	}
	return string(out), string(errs), errors.Join(err, outErr, errsErr)
}

func (r *resident) start() (*link, error) {
	l := &link{}
	l.alive, l.end = context.WithCancel(context.Background())
	cmd, err := script{files: []string{"resident"}}.command(l.alive, r.distro)
	if err == nil {
		cmd.Stdin = nil
		l.requests, err = cmd.StdinPipe()
	}
	if err == nil {
		l.answers, err = startReading(cmd, l.end)
	}
	if err == nil {
		_, err = l.answers.ReadString('\n')
	}
	if err != nil {
		l.end()
		return nil, err
	}
	l.idle = time.AfterFunc(r.idleTimeout, l.end)
	return l, nil
}

// pollPorts goes through the resident, so that it never idles out, which is LIM-14.
func (b *bridge) pollPorts(distro string) {
	for range time.Tick(milliseconds(b.config.PortsRefreshMs)) {
		_, _ = b.ports(context.Background(), protocol.Scope{Distro: distro}) // A call will meet the same failure.
	}
}

func (b *bridge) ports(ctx context.Context, scope protocol.Scope) (protocol.PortsResult, error) {
	s, output, err := b.onFile(ctx, protocol.PathParams{Scope: scope, Path: "."}, "ports")
	result := protocol.PortsResult{Distro: s.Distro}
	for digits := range strings.FieldsSeq(output) {
		port, _ := strconv.ParseUint(digits, 16, 16)
		result.Ports = append(result.Ports, protocol.Port{Port: int(port)})
	}
	return result, err
}
