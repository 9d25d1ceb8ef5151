package child

import (
	"errors"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// tree is a job object whose closing, which the host's death does too, kills its processes.
type tree struct{ job windows.Handle }

func startTree(command *exec.Cmd) (tree, error) {
	job, err := newJob()
	if err != nil {
		return tree{}, err
	}
	// Without a console of its own, wsl.exe would put the caller's into raw mode.
	// It starts suspended, since System32's wsl.exe at once starts the real one, which must be in the job too.
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_SUSPENDED, HideWindow: true}
	if err := command.Start(); err != nil {
		_ = windows.CloseHandle(job)
		return tree{}, err
	}
	handleErr := command.Process.WithHandle(func(process uintptr) { err = enlist(job, process) })
	if err := errors.Join(handleErr, err); err != nil {
		return tree{}, errors.Join(err, command.Process.Kill(), command.Wait(), windows.CloseHandle(job))
	}
	return tree{job}, nil
}

// os/exec closes the handle of the first thread, so the process is resumed as a whole.
var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

func enlist(job windows.Handle, process uintptr) error {
	if err := windows.AssignProcessToJobObject(job, windows.Handle(process)); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(process); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		_ = windows.CloseHandle(job)
		return 0, err
	}
	return job, nil
}

func (t tree) kill() {
	_ = windows.TerminateJobObject(t.job, 1)
	_ = windows.CloseHandle(t.job)
}
