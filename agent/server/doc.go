// Package server answers the wire's calls: as the agent, which routes each call by its policy, or
// as a confined resident, which performs them.
package server
