package winjob

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Extent says which processes end with a job.
type Extent uint32

const (
	// Tree is the program and all that descends from it.
	Tree Extent = 0
	// Program spares what the program starts. wsl.exe needs that: it starts the Windows programs that a command
	// asks for, such as an editor, and means them to outlive it.
	Program Extent = windows.JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK
)

// Job ends its processes when it is killed, and when this process ends in any way.
type Job struct {
	handle windows.Handle
	// process is kept open, so that no other process can get its id.
	process windows.Handle
	pid     uint32
	name    string
}

// Start starts a command, whose SysProcAttr must be set, in a new job.
func Start(command *exec.Cmd, extent Extent) (*Job, error) {
	handle, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | uint32(extent)
	// Suspended, it can start nothing before it is in the job.
	command.SysProcAttr.CreationFlags |= windows.CREATE_SUSPENDED
	if _, err = windows.SetInformationJobObject(handle, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err == nil {
		err = command.Start()
	}
	if err != nil {
		_ = windows.CloseHandle(handle)
		return nil, err
	}
	job := &Job{handle: handle, pid: uint32(command.Process.Pid), name: filepath.Base(command.Path)}
	if err := job.enlist(); err != nil {
		return nil, errors.Join(err, command.Process.Kill(), command.Wait(), job.Kill())
	}
	return job, nil
}

// os/exec closes the handle of the first thread, so the process is resumed as a whole.
var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

func (j *Job) enlist() (err error) {
	const rights = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME |
		windows.PROCESS_QUERY_LIMITED_INFORMATION | windows.SYNCHRONIZE
	if j.process, err = windows.OpenProcess(rights, false, j.pid); err != nil {
		return err
	}
	if err := windows.AssignProcessToJobObject(j.handle, j.process); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(j.process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// Kill ends the job's processes. It is called once.
func (j *Job) Kill() error {
	state, _ := windows.WaitForSingleObject(j.process, 0)
	err := windows.TerminateJobObject(j.handle, 1)
	if state == uint32(windows.WAIT_TIMEOUT) {
		j.killNamesakes()
	}
	return errors.Join(err, windows.CloseHandle(j.handle), windows.CloseHandle(j.process))
}

// killNamesakes ends the children that have the program's own name, whatever the extent: System32's wsl.exe
// only forwards to the real one.
func (j *Job) killNamesakes() {
	snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPPROCESS, 0)
	if err != nil {
		return
	}
	defer windows.CloseHandle(snapshot)
	entry := windows.ProcessEntry32{Size: uint32(unsafe.Sizeof(windows.ProcessEntry32{}))}
	for err := windows.Process32First(snapshot, &entry); err == nil; err = windows.Process32Next(snapshot, &entry) {
		if entry.ParentProcessID == j.pid && strings.EqualFold(windows.UTF16ToString(entry.ExeFile[:]), j.name) {
			j.killChild(entry.ProcessID)
		}
	}
}

func (j *Job) killChild(pid uint32) {
	child, err := windows.OpenProcess(windows.PROCESS_TERMINATE|windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return
	}
	defer windows.CloseHandle(child)
	// One that is older than the program is the child of an earlier process with the same id.
	if startOf(child) >= startOf(j.process) {
		_ = windows.TerminateProcess(child, 1)
	}
}

func startOf(process windows.Handle) int64 {
	var start, unused windows.Filetime
	_ = windows.GetProcessTimes(process, &start, &unused, &unused, &unused)
	return start.Nanoseconds()
}
