package main

// launchExperiments time a new gangway's first call, with the agent installed already.
func launchExperiments() []experiment {
	return []experiment{
		firstCall("first-call-read", smallBytes, "read", smallFile),
		firstCall("first-call-exec", 0, "exec", "--", "true"),
	}
}

func firstCall(name string, printed int, verb string, args ...string) experiment {
	const bare = "wsl.exe -e true"
	return experiment{name, func(l *lab) []row {
		l.arrange(printText(smallBytes) + " > " + smallFile)
		ours := func() { l.pipe(l.cli(verb, args...), nil, printed) }
		times := l.medians(60, timed(ours), timed(func() { l.pipe(l.launcher("true"), nil, 0) }))
		before := len(l.machine.Launches())
		ours()
		launches := len(l.machine.Launches()) - before
		return []row{
			within(bare, 5).row(name, "ms", times[0], times[1]),
			within(bare, 1).row(name+"-launches", "launches", float64(launches), 1),
		}
	}}
}
