package main

// launchExperiments time a new gangway's first call, with the agent installed already.
func launchExperiments() []experiment {
	return []experiment{
		firstCall("cli-first-read", "", smallBytes, "read", smallFile),
		firstCall("cli-first-exec", confinedLogin, 0, "exec", "--", "true"),
	}
}

// sandboxed starts a command that runs in the simplest sandbox.
const sandboxed = "bwrap --unshare-user --unshare-pid --ro-bind / / --dev /dev --proc /proc --bind " + project + " " + project + " "

// confinedLogin is the least that a first command needs: a sandbox, the rc files, and a fresh shell.
const confinedLogin = sandboxed + `bash -lic "exec bash -c true"`

// agentStarts are for the agent, the resident, the shim, and the copy that prints the login's environment.
const agentStarts = 4

// firstCall has a floor if it is given the least that must be launched.
func firstCall(name, least string, printed int, verb string, args ...string) experiment {
	const bare = "wsl.exe -e true"
	return experiment{name, func(l *lab) []row {
		l.arrange(printText(smallBytes) + " > " + smallFile)
		ours := func() { l.pipe(l.cli(verb, args...), nil, printed) }
		samplers := []sampler{timed(ours), timed(func() { l.pipe(l.launcher("true"), nil, 0) })}
		if least != "" {
			samplers = append(samplers, timed(func() {
				l.startHost()
				l.startAgent(agentStarts)
				l.pipe(l.launcher(least), nil, 0)
			}))
		}
		times := l.medians(60, samplers...)
		rows := []row{within(bare, 5).row(name, "ms", times[0], times[1])}
		if least != "" {
			rows = append(rows, within(bare, 5).floor(name, "the same processes, started in turn and doing nothing", times[2], times[1]))
		}
		before := len(l.machine.Launches())
		ours()
		launches := len(l.machine.Launches()) - before
		return append(rows, within(bare, 1).row(name+"-launches", "launches", float64(launches), 1))
	}}
}
