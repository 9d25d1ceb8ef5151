// Package batch has Linux schedule a run of many machines for throughput. Under the policy SCHED_BATCH, a process
// that wakes does not interrupt the one that woke it, so a chain of pipes fills before it is emptied. Timers get
// more slack too, since each Go program that starts would otherwise wake a processor every few dozen microseconds.
package batch
