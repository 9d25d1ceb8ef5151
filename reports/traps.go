package reports

import (
	"regexp"
	"slices"
	"strings"
)

// trap is a way in which WSL catches most bridges, and how a failure shows that it may have. Each sign that is set must fit.
type trap struct {
	title, advice string
	// ids are the requirements that it breaks, with spaces between them.
	ids string
	// These are regular expressions for the step that failed, all the steps, the message and the runs of wsl.exe.
	step, steps, message, launches string
}

// trapOf gives the first trap that fits, so the more telling signs come first in traps.
func trapOf(s Scenario) (trap, bool) {
	if s.Failure == nil {
		return trap{}, false
	}
	var steps []string
	for _, step := range s.Failure.Steps {
		steps = append(steps, step.Text)
	}
	for _, t := range traps {
		breaks := func(id string) bool { return slices.Contains(strings.Fields(t.ids), id) }
		if (t.ids == "" || slices.ContainsFunc(s.Requirements, breaks)) && shows(t.step, s.Failure.FailedStep()) &&
			shows(t.message, s.Failure.Message) && shows(t.steps, steps...) && shows(t.launches, s.Failure.Launches...) {
			return t, true
		}
	}
	return trap{}, false
}

func shows(sign string, texts ...string) bool {
	return sign == "" || slices.ContainsFunc(texts, regexp.MustCompile(sign).MatchString)
}

var traps = []trap{
	{
		title: "wsl.exe takes the exit codes 67 and 87 for errors of its own",
		advice: "It prints a message and exits -1 (WSL-04). Have a wrapper in the distro report the command's status, " +
			"for example in a marked last line, and do not rely on the status of `wsl.exe`.",
		step: `the exit code is (67|87)$`, launches: `\(exit (-1|255)\)$`,
	},
	{
		title: "wsl.exe gives a signal's number as the exit code",
		advice: "A command that dies of SIGKILL looks like `exit 9` (WSL-04). Have a wrapper in the distro wait for the command, " +
			"and report whether it exited or was signalled.",
		step: `the signal is`, message: `(?m)got "?exit [1-9]`,
	},
	{
		title: "The messages of wsl.exe are taken for the command's output",
		advice: "`wsl.exe` prints its errors on stdout and its warnings on stderr, before the command starts (WSL-03). " +
			"Let the command print a marker on each stream first: what comes before it, or without it, is the launcher's.",
		ids: "RUN-07", steps: `(?i)\bwarn|unregistered|launch|proxy|WSL is`,
	},
	{
		title: "The text of wsl.exe is UTF-16, and is read as UTF-8",
		advice: "Set `WSL_UTF8=1` in the launcher's environment, or decode its own messages and listings as UTF-16LE (WSL-02). " +
			"A command's output is not affected.",
		message: `([A-Za-z ](\\x00|\\u0000|\x00)){5}`,
	},
	{
		title: "The command is too long for a Windows command line",
		advice: "Windows starts no program whose line is longer than 32,767 characters (WSL-01). " +
			"Send scripts and file contents through stdin.",
		steps: `\{\d{4,} times`, message: `(?i)too long|command line|E2BIG|ENAMETOOLONG`,
	},
	{
		title: "wsl.exe runs a command even when --cd fails",
		advice: "It warns, and runs the command in `/` (WSL-03). Change the folder in the script, as in `cd -- \"$1\" || exit`, " +
			"and turn that failure into an error that names the folder.",
		ids: "RUN-02", message: `got success`,
	},
	{
		title: "Killing wsl.exe does not end the command",
		advice: "It only hangs up: the command gets no SIGTERM, and whatever survives a hang-up goes on (WSL-04). Learn the command's " +
			"process group or mark its environment, and signal it from inside the distro with a second launch.",
		ids: "RUN-05 TOL-01 TOL-04 AGT-07 SRC-01", step: `no process .* remains|processes remains|holds "tidied`,
	},
	{
		title: "WSL hangs up on what a finished command leaves running",
		advice: "Each launch has a terminal, which closes when its first process exits (WSL-04). " +
			"Start the command under `setsid --wait`, so that it has no terminal to lose.",
		ids: "RUN-05", step: `is running$|"survived"`, steps: `I run .*&`,
	},
	{
		title: "A command has a terminal that nobody answers",
		advice: "`/dev/tty` opens under `wsl.exe` even when all three streams are pipes (WSL-04), so a password prompt waits for ever. " +
			"Start the command under `setsid --wait`.",
		ids: "RUN-07", steps: `/dev/tty`,
	},
	{
		title: "The user's rc files run in the command's own shell",
		advice: "With `bash -lc`, what a profile prints, reads or changes folder to becomes the command's. Run the login shell once, " +
			"on its own, keep the environment that it ends with, and start commands with that and plain `bash -c`.",
		ids: "RUN-03", launches: `sh"? "?(-l|-il|--login)`,
	},
	{
		title: "Commands lack the PATH of the user's terminal",
		advice: "nvm and its like are set up in `.bashrc` or `.zshrc`, which only an interactive shell reads. Ask the user's own shell " +
			"for its environment with `-ilc`, under a deadline, and start commands with that.",
		ids: "RUN-04", steps: `nvm`, message: `^stdout|exit 127`,
	},
	{
		title: "The command's text is expanded twice",
		advice: "After `--`, or with no `-e`, the rest of the line goes through the user's shell, which expands `$` and quotes before your " +
			"own `bash -c` sees them (WSL-01). Use `wsl.exe -e bash -c TEXT`.",
		steps: "I (start to )?run `[^`]*\\$", launches: `^wsl\.exe( (-d|--distribution|-u|--user|--cd) ("[^"]*"|\S+))* (-- )?\S*sh -l?c `,
	},
	{
		title:  "Variables do not cross from Windows",
		advice: "A command inherits nothing but what `WSLENV` lists (WSL-05). Export the variables in a script that you send through stdin.",
		ids:    "RUN-08", steps: `NO_COLOR|\$DSH_WSL_|set to`, step: `it prints`,
	},
	{
		title: "A Windows program wins over the Linux one",
		advice: "WSL adds the folders of Windows' `PATH` to the distro's (WSL-05), and a profile may add its own after them. " +
			"Move the entries under the automount root to the end.",
		ids: "RUN-09", step: `prints "Linux`,
	},
	{
		title: "A look into a stopped distro starts it",
		advice: "Any launch, and any access to `\\\\wsl.localhost`, starts a distro (WSL-06). " +
			"Ask `wsl.exe -l -q --running` first, which starts nothing.",
		ids: "DST-05 LIM-29", step: `was never started|fails with DISTRO_STOPPED`,
	},
	{
		title: "Files go through the share",
		advice: "`\\\\wsl.localhost` is slow, and has no Linux modes, links or atomic publication. " +
			"Read and write with a process inside the distro.",
		ids: "FS-01", message: `what was done to the share|got .*"decoy"`,
	},
	{
		title: "A file is written in place",
		advice: "Inside the distro, write a private file in the same folder, give it the old file's mode, fsync it, " +
			"and rename it over the old one.",
		ids: "FS-04 FS-06 FS-07 FS-12", message: `could not be held|has not reached the point|not published by a rename`,
	},
}
