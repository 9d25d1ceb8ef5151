// Package batch has Linux schedule a run of many machines for throughput. Under the policy SCHED_BATCH, a process
// that wakes does not interrupt the one that woke it, so a chain of pipes fills before it is emptied.
package batch
