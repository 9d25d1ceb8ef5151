package ports

import (
	"encoding/binary"
	"errors"
	"net/netip"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// The sizes and offsets of inet_diag_req_v2 and inet_diag_msg, from sock_diag(7).
const (
	requestBytes, statesAt                 = 56, 4
	replyBytes, portAt, addressAt, inodeAt = 72, 4, 8, 68
)

// askKernel lists the listeners of one address family through sock_diag. Unlike /proc/net/tcp it does
// not walk the table of connections, which takes milliseconds even when it is empty.
func askKernel(family byte) (sockets []socket, err error) {
	fd, err := unix.Socket(unix.AF_NETLINK, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, unix.NETLINK_SOCK_DIAG)
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	request, _ := binary.Append(nil, binary.NativeEndian, unix.NlMsghdr{
		Len: unix.SizeofNlMsghdr + requestBytes, Type: unix.SOCK_DIAG_BY_FAMILY, Flags: unix.NLM_F_REQUEST | unix.NLM_F_DUMP,
	})
	query := [requestBytes]byte{family, unix.IPPROTO_TCP}
	binary.NativeEndian.PutUint32(query[statesAt:], 1<<unix.BPF_TCP_LISTEN)
	if _, err := unix.Write(fd, append(request, query[:]...)); err != nil {
		return nil, err
	}
	for buffer := make([]byte, 32<<10); ; {
		size, err := unix.Read(fd, buffer)
		if err != nil {
			return nil, err
		}
		replies, err := syscall.ParseNetlinkMessage(buffer[:size])
		if err != nil {
			return nil, err
		}
		for _, reply := range replies {
			switch {
			case reply.Header.Type == unix.SOCK_DIAG_BY_FAMILY && len(reply.Data) >= replyBytes:
				sockets = append(sockets, parseReply(reply.Data))
			case reply.Header.Type == unix.NLMSG_DONE && len(reply.Data) >= 4 && binary.NativeEndian.Uint32(reply.Data) == 0:
				return sockets, nil
			default:
				return nil, errors.New("the kernel has no sock_diag for TCP")
			}
		}
	}
}

func parseReply(reply []byte) socket {
	address := netip.AddrFrom16([16]byte(reply[addressAt:])).Unmap()
	if reply[0] == unix.AF_INET {
		address = netip.AddrFrom4([4]byte(reply[addressAt:]))
	}
	inode := binary.NativeEndian.Uint32(reply[inodeAt:])
	return socket{netip.AddrPortFrom(address, binary.BigEndian.Uint16(reply[portAt:])), strconv.FormatUint(uint64(inode), 10)}
}
