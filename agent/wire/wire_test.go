package wire_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing/iotest"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

var patient = wire.Timing{Heartbeat: time.Hour, Idle: time.Hour}

// pipedLink is a client and a server with a pair of pipes between them.
type pipedLink struct {
	*wire.Client
	toServer, toClient *io.PipeWriter
	served             chan error
}

func connect(mux wire.Mux, timing wire.Timing) *pipedLink {
	serverIn, toServer := io.Pipe()
	clientIn, toClient := io.Pipe()
	r := &pipedLink{Client: wire.NewClient(clientIn, toServer, timing), toServer: toServer, toClient: toClient, served: make(chan error, 1)}
	go func() { r.served <- wire.Serve(context.Background(), serverIn, toClient, mux.Handle) }()
	DeferCleanup(r.cut)
	return r
}

func (r *pipedLink) cut() {
	_ = r.toServer.Close()
	_ = r.toClient.Close()
}

// echo copies a run's input to its output, and puts its command in the reply.
func echo() wire.Mux {
	mux := wire.Mux{}
	ops.Run.Serve(mux, func(_ context.Context, call wire.Call, request ops.RunRequest) (ops.RunReply, error) {
		var err error
		if call.In != nil {
			_, err = io.Copy(call.Out, call.In)
		}
		return ops.RunReply{Signal: request.Command}, err
	})
	return mux
}

func noise(seed uint64, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8)}).Read(data)
	return data
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

var _ = Describe("a call", func() {
	It("carries any bytes, of any length, both ways and beside other calls", func(ctx SpecContext) {
		link := connect(echo(), patient)
		size := rapid.OneOf(rapid.IntRange(0, 100), rapid.IntRange(wire.ChunkBytes-40, wire.ChunkBytes+2), rapid.IntRange(0, 700_000))
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			var calls sync.WaitGroup
			var wrong atomic.Int32
			for range rapid.IntRange(1, 3).Draw(t, "calls") {
				seed := rapid.Uint64().Draw(t, "seed")
				command, input := string(noise(seed, size.Draw(t, "request"))), noise(seed+1, size.Draw(t, "input"))
				calls.Go(func() {
					var output bytes.Buffer
					streams := wire.Streams{In: bytes.NewReader(input), Out: &output}
					reply, err := ops.Run.Call(ctx, link.Handle, wire.Address{}, ops.RunRequest{Command: command}, streams)
					if err != nil || reply.Signal != command || !bytes.Equal(output.Bytes(), input) {
						wrong.Add(1)
					}
				})
			}
			calls.Wait()
			NewWithT(t).Expect(wrong.Load()).To(BeZero())
		})
	})

	It("keeps an error's code and message", func(ctx SpecContext) {
		mux := wire.Mux{}
		ops.Stat.Serve(mux, func(context.Context, wire.Call, ops.StatRequest) (ops.StatReply, error) {
			return ops.StatReply{}, protocol.Errorf(protocol.FSNotFound, "no such thing")
		})
		_, err := ops.Stat.Call(ctx, connect(mux, patient).Handle, wire.Address{}, ops.StatRequest{}, wire.Streams{})
		Expect(err).To(Equal(&protocol.Error{Code: protocol.FSNotFound, Message: "no such thing"}))
	})

	It("is answered while another's reader has stalled, which holds that one's sender back", func(ctx SpecContext) {
		mux := echo()
		var sent atomic.Int64
		ops.Read.Serve(mux, func(_ context.Context, call wire.Call, _ ops.ReadRequest) (ops.ReadReply, error) {
			for {
				n, err := call.Out.Write(make([]byte, 1000))
				if sent.Add(int64(n)); err != nil {
					return ops.ReadReply{}, err
				}
			}
		})
		link := connect(mux, patient)
		stalled := writerFunc(func([]byte) (int, error) { <-ctx.Done(); return 0, ctx.Err() })
		go func() {
			_, _ = ops.Read.Call(ctx, link.Handle, wire.Address{}, ops.ReadRequest{}, wire.Streams{Out: stalled})
		}()
		Eventually(sent.Load).ShouldNot(BeZero())
		for range 500 {
			Expect(ops.Run.Call(ctx, link.Handle, wire.Address{}, ops.RunRequest{Command: "x"}, wire.Streams{})).To(HaveField("Signal", "x"))
		}
		Expect(sent.Load()).To(BeNumerically("<=", 1<<20))
	})

	It("waits for the answer to a cancelled command", func(ctx SpecContext) {
		cancellable, cancel := context.WithCancel(ctx)
		mux := wire.Mux{}
		ops.Run.Serve(mux, func(ctx context.Context, _ wire.Call, _ ops.RunRequest) (ops.RunReply, error) {
			cancel()
			<-ctx.Done()
			return ops.RunReply{Aborted: true}, nil
		})
		Expect(ops.Run.Call(cancellable, connect(mux, patient).Handle, wire.Address{}, ops.RunRequest{}, wire.Streams{})).To(HaveField("Aborted", true))
	})

	It("never shows input that broke off as whole", func(ctx SpecContext) {
		broken := errors.New("the disk failed")
		input := io.MultiReader(strings.NewReader("half"), iotest.ErrReader(broken))
		_, err := ops.Run.Call(ctx, connect(echo(), patient).Handle, wire.Address{}, ops.RunRequest{}, wire.Streams{In: input})
		Expect(err).To(MatchError(broken))
	})
})

var _ = Describe("a link that ends", func() {
	It("tells a call that may have run from one that was never sent, and cancels the first", func(ctx SpecContext) {
		var link *pipedLink
		mux := wire.Mux{}
		ops.Run.Serve(mux, func(ctx context.Context, _ wire.Call, _ ops.RunRequest) (ops.RunReply, error) {
			link.cut()
			<-ctx.Done()
			return ops.RunReply{}, nil
		})
		link = connect(mux, patient)
		for _, want := range []protocol.Code{wire.Lost, wire.NotSent} {
			_, err := ops.Run.Call(ctx, link.Handle, wire.Address{}, ops.RunRequest{}, wire.Streams{})
			Expect(protocol.CodeOf(err)).To(Equal(want))
		}
		Eventually(link.served).Should(Receive(Succeed()))
	})

	It("is given up when the far end is silent, before a mutation is sent on it", func(ctx SpecContext) {
		silence, writer := io.Pipe()
		DeferCleanup(writer.Close)
		client := wire.NewClient(silence, io.Discard, wire.Timing{Heartbeat: time.Millisecond, Idle: time.Hour})
		Eventually(func() protocol.Code { return protocol.CodeOf(client.Confirm(ctx)) }).Should(Equal(wire.NotSent))
		Expect(client.Err()).To(MatchError(wire.ErrSilent))
	})

	It("idles out, but not while a process lives at the far end", func() {
		var asked atomic.Int32
		mux := wire.Mux{}
		wire.Busy.Serve(mux, func(context.Context, wire.Call, wire.None) (bool, error) { return asked.Add(1) < 5, nil })
		link := connect(mux, wire.Timing{Heartbeat: time.Hour, Idle: time.Millisecond})
		Eventually(link.Err, "10s").Should(MatchError(wire.ErrIdle))
		Expect(asked.Load()).To(BeEquivalentTo(5))
	})

	It("ends, on either side, at any bytes that are not frames", func() {
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			rubbish := append(rapid.SliceOf(rapid.Byte()).Draw(t, "rubbish"), "Error code: Wsl/Service/E_UNEXPECTED\r\n"...)
			g := NewWithT(t)
			g.Expect(wire.Serve(context.Background(), bytes.NewReader(rubbish), io.Discard, echo().Handle)).NotTo(Succeed())
			g.Eventually(wire.NewClient(bytes.NewReader(rubbish), io.Discard, patient).Done(), "10s", "100us").Should(BeClosed())
		})
	})
})
