package wire_test

import (
	"bytes"
	"context"
	"io"
	"strings"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// frayed delivers a stream in pieces of at most step bytes, and ends it after left of them.
type frayed struct {
	io.Reader
	step, left int
}

func (f *frayed) Read(buffer []byte) (int, error) {
	if f.left == 0 {
		return 0, io.EOF
	}
	n, err := f.Reader.Read(buffer[:min(len(buffer), f.step, f.left)])
	f.left -= n
	return n, err
}

// exchange makes one call to echo. Each direction's bytes pass through its own wrapper.
func exchange(command, input string, up, down func(io.Reader) io.Reader) (reply ops.RunReply, output string, err error) {
	serverIn, toServer := io.Pipe()
	clientIn, toClient := io.Pipe()
	client := wire.NewClient(down(clientIn), toServer, patient)
	served := make(chan struct{})
	go func() {
		defer close(served)
		_ = wire.Serve(context.Background(), up(serverIn), toClient, echo().Handle)
		_, _ = serverIn.Close(), toClient.Close()
	}()
	go func() {
		<-client.Done()
		_, _ = toServer.Close(), clientIn.Close()
	}()
	var out bytes.Buffer
	reply, err = ops.Run.Call(context.Background(), client.Handle, wire.Address{}, ops.RunRequest{Command: command},
		wire.Streams{In: strings.NewReader(input), Out: &out})
	client.Close(io.EOF)
	<-served
	return reply, out.String(), err
}

// recorded gives the bytes of a real call, in each direction.
func recorded(command, input string) (request, answer []byte) {
	var up, down bytes.Buffer
	_, _, _ = exchange(command, input,
		func(r io.Reader) io.Reader { return io.TeeReader(r, &up) },
		func(r io.Reader) io.Reader { return io.TeeReader(r, &down) })
	return up.Bytes(), down.Bytes()
}

// However a link splits its bytes, and wherever it ends, a call is whole or says that it is not.
func FuzzCall(f *testing.F) {
	const never = 1<<32 - 1
	f.Add("true", "in", uint16(1), uint16(0), uint32(never), uint32(never))
	f.Add("\xff\x00", "项", uint16(30_000), uint16(4095), uint32(never), uint32(never))
	f.Add("cat", "input", uint16(1), uint16(3), uint32(60), uint32(never))
	f.Add("cat", "input", uint16(20_000), uint16(999), uint32(never), uint32(70_000))
	f.Fuzz(func(t *testing.T, command, input string, times, step uint16, upBytes, downBytes uint32) {
		grow := func(text string) string {
			return strings.Repeat(text, min(int(times), 4*wire.ChunkBytes/(len(text)+1)))
		}
		command, input = grow(command), grow(input)
		fray := func(left uint32) func(io.Reader) io.Reader {
			return func(r io.Reader) io.Reader { return &frayed{r, int(step) + 1, int(left)} }
		}
		reply, output, err := exchange(command, input, fray(upBytes), fray(downBytes))
		g := NewWithT(t)
		g.Expect(strings.HasPrefix(input, output)).To(BeTrue(), "the output is not a start of the input")
		if err == nil {
			g.Expect(reply.Signal == command && output == input).To(BeTrue(), "a call that was cut passed for whole")
			return
		}
		g.Expect(min(upBytes, downBytes)).To(BeNumerically("<", 64*wire.ChunkBytes), "a sound link failed: %v", err)
		g.Expect(protocol.CodeOf(err)).To(BeElementOf(wire.Lost, wire.NotSent, protocol.Aborted), "%v", err)
	})
}

// A server ends with its input whatever that holds, leaves no call running, and makes up no bytes.
func FuzzServe(f *testing.F) {
	request, answer := recorded("cat", "some input")
	for _, seed := range [][]byte{request, answer, request[:len(request)/2], bytes.Repeat(request, 2), []byte("sh: 1: not found\n")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		var running, given atomic.Int64
		_ = wire.Serve(t.Context(), bytes.NewReader(stream), io.Discard, func(_ context.Context, call wire.Call) ([]byte, error) {
			running.Add(1)
			defer running.Add(-1)
			given.Add(int64(len(call.Body) + len(call.Path) + len(call.Workspace)))
			if call.In != nil {
				n, _ := io.Copy(io.Discard, call.In)
				given.Add(n)
			}
			return nil, nil
		})
		g := NewWithT(t)
		g.Expect(running.Load()).To(BeZero())
		g.Expect(given.Load()).To(BeNumerically("<=", len(stream)))
	})
}

// A confined resident can say anything. Its caller still gets an answer, and no more bytes than were sent.
func FuzzAnswer(f *testing.F) {
	request, answer := recorded("cat", "some input")
	for _, seed := range [][]byte{answer, request, answer[:len(answer)-1], bytes.Repeat(answer, 2), bytes.Repeat([]byte{0xff}, 32)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		in, toClient := io.Pipe()
		defer in.Close()
		asked, ask := context.WithCancel(t.Context())
		context.AfterFunc(asked, func() {
			_, _ = toClient.Write(stream)
			_ = toClient.Close()
		})
		client := wire.NewClient(in, writerFunc(func(data []byte) (int, error) { ask(); return len(data), nil }), patient)
		var out bytes.Buffer
		reply, _ := ops.Run.Call(t.Context(), client.Handle, wire.Address{}, ops.RunRequest{}, wire.Streams{Out: &out, Err: &out})
		<-client.Done()
		g := NewWithT(t)
		g.Expect(out.Len() + len(reply.Signal) + len(reply.Stdout.Text)).To(BeNumerically("<=", len(stream)))
		g.Expect(client.Err()).To(HaveOccurred())
	})
}
