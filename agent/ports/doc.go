// Package ports finds the TCP ports that listen in a distro. It looks only when asked, so it never
// keeps an agent busy.
package ports
