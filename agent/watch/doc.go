// Package watch reports the changes to a file, or to all that lies under a folder.
//
// Each folder is on inotify where that can serve, and is polled otherwise. Nothing is queued here: a
// caller that falls behind fills the kernel's queue, whose overflow becomes one rescan.
package watch
