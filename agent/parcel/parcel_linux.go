// Package parcel sends messages that carry open descriptors between the agent's processes, on a Unix stream socket.
package parcel

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"syscall"

	"github.com/fxamacker/cbor/v2"
	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/wire"
)

const (
	// MaxDescriptors is the most that one message carries. The kernel's limit is 253.
	MaxDescriptors = 250

	maxBytes = 64 << 20
)

// Socket is an os.File that does not block, or a net.UnixConn.
type Socket interface {
	io.ReadWriter
	syscall.Conn
}

// Send writes one message. The descriptors stay open at this end too.
func Send(socket Socket, message any, fds ...int) error {
	body, err := cbor.Marshal(message)
	if err != nil {
		return err
	}
	packet := append(binary.BigEndian.AppendUint32(make([]byte, 0, 4+len(body)), uint32(len(body))), body...)
	if len(fds) > 0 {
		raw, err := socket.SyscallConn()
		if err != nil {
			return err
		}
		var sent int
		var sendErr error
		if err := raw.Write(func(fd uintptr) bool {
			sent, sendErr = unix.SendmsgN(int(fd), packet, unix.UnixRights(fds...), nil, unix.MSG_NOSIGNAL)
			return sendErr != unix.EAGAIN
		}); err != nil {
			return err
		}
		if packet = packet[max(sent, 0):]; sendErr != nil || len(packet) == 0 {
			return sendErr
		}
	}
	_, err = socket.Write(packet)
	return err
}

// Receive reads one message, and gives the descriptors that came with it.
func Receive(socket Socket, message any) (fds []int, err error) {
	raw, err := socket.SyscallConn()
	if err != nil {
		return nil, err
	}
	size, ancillary := make([]byte, 4), make([]byte, unix.CmsgSpace(4*MaxDescriptors))
	var got, ancillaryBytes int
	var receiveErr error
	err = raw.Read(func(fd uintptr) bool {
		got, ancillaryBytes, _, _, receiveErr = unix.Recvmsg(int(fd), size, ancillary, unix.MSG_CMSG_CLOEXEC)
		return receiveErr != unix.EAGAIN
	})
	if err = cmp.Or(err, receiveErr); err != nil {
		return nil, err
	}
	if rights, _ := unix.ParseSocketControlMessage(ancillary[:ancillaryBytes]); len(rights) > 0 {
		fds, _ = unix.ParseUnixRights(&rights[0])
	}
	if _, err := io.ReadFull(socket, size[got:]); err != nil {
		return nil, err
	}
	if binary.BigEndian.Uint32(size) > maxBytes {
		return nil, errors.New("the message is too long")
	}
	body := make([]byte, binary.BigEndian.Uint32(size))
	if _, err := io.ReadFull(socket, body); err != nil {
		return nil, err
	}
	return fds, wire.Decode(body, message)
}
