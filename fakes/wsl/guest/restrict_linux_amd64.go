package guest

import "golang.org/x/sys/unix"

// olderRefusals are the calls that newer architectures have dropped.
var olderRefusals = map[int32]refusal{
	unix.SYS_CHMOD:  {absent, 0, absent, unix.EPERM},
	unix.SYS_CHOWN:  {absent, 0, absent, unix.EPERM},
	unix.SYS_LCHOWN: {absent, 0, absent, unix.EPERM},
	unix.SYS_LINK:   {absent, 1, absent, unix.EPERM},
}
