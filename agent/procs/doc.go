// Package procs runs commands inside a distro, and ends them whole.
//
// Each command is the child of a shim: another copy of the agent that is a subreaper, so that
// whatever the command starts stays below the shim however it detaches. A shim whose tree has
// emptied serves the next command, so a run costs no more than the shell's own start.
package procs
