package steps

import (
	"fmt"
	"strconv"

	"github.com/cucumber/godog"

	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = define(
	step("a server of the user's listens on {word} port {n}", func(w *World, address string, port int) {
		const server = `python3 -c "import socket, time; host = '%s'; family = socket.AF_INET6 if ':' in host else socket.AF_INET
held = socket.create_server((host, %d), family=family), socket.create_connection((host, %[2]d))
open('/tmp/listening-%[2]d', 'w'); time.sleep(300)"`
		w.must(w.distro().Require(w.ctx, "python3"))
		w.startUserProcess(fmt.Sprintf(server, address, port))
		w.soon(func() { w.expectPresent("/tmp/listening-" + strconv.Itoa(port)) })
	}),
	// All of a machine's distros share one network, so on real WSL the servers of the user's own would show.
	step("only WSL's own name server listens", func(w *World) {
		if w.arrange(at(w.workspace(), `cat /proc/net/tcp /proc/net/tcp6 | awk '$4 == "0A" && $2 != "FEFFFF0A:0035"'`)) != "" {
			w.must(rig.OnlyFake("a network with no other servers"))
		}
	}),
	step("the user's servers stop", func(w *World) {
		for _, pid := range stateOf[userProcesses](w).pids {
			w.arrange(at(w.workspace(), `kill $2`, strconv.Itoa(pid)))
		}
	}),
	act("I ask for the listening ports", func(w *World) { call(w, protocol.PortsList, w.scope()) }, protocol.PortsList.Name),
	step("the listening ports are soon:", func(w *World, table *godog.Table) {
		w.repeatUntil(func() {
			eachResult(w, func(found protocol.PortsResult) {
				records := make([]record, len(found.Ports))
				for i, port := range found.Ports {
					records[i] = record{"port": strconv.Itoa(port.Port), "address": port.Address, "process": port.Process}
				}
				w.expectTable(table, records)
			})
		})
	}),
)
