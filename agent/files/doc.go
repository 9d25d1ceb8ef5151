// Package files reads and changes files inside a distro. The agent and its confined residents run
// the same code; what differs is what the kernel lets each of them see and write.
package files
