package grammar_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/fakes/wsl/cmdline"
	"github.com/gangway-wsl/gangway/fakes/wsl/grammar"
	"github.com/gangway-wsl/gangway/fakes/wsl/prose"
)

// Any line is a command or a launcher's error. A command's text is the end of the line, untouched,
// and any arguments survive being joined into a line.
func FuzzCommandLine(f *testing.F) {
	for _, seed := range []string{
		"", guid + " ~ ls -l", `-d U -u root --cd "C:\a b" -e "/bin/a b" "c\"d" e\\`, "--shell-type login -- a  b", `-l "-v" --all`,
		`--export "U" - --format tar.gz`, `--import U "C:\a b" f --version 1`, "--set-version U 2", "--manage U --set-default-user a", "-t",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		g := NewWithT(t)
		command, err := grammar.Parse(line)
		if err != nil {
			g.Expect(err).To(BeAssignableToTypeOf(&prose.LauncherError{}))
			g.Expect(strings.Count(err.Error(), "%!")).To(BeNumerically("<=", strings.Count(strings.ReplaceAll(line, `"`, ""), "%!")), "%v", err)
		} else {
			g.Expect(line).To(HaveSuffix(command.ShellCommand))
			g.Expect(command.Argv == nil || command.ShellCommand == "").To(BeTrue(), "it is both a program and a line for the shell")
			g.Expect(grammar.Parse(" \t" + line)).To(Equal(command))
		}
		for _, args := range [][]string{cmdline.Split(line), strings.Split(line, "-")} {
			argv := append([]string{"/bin/a b"}, args...)
			g.Expect(grammar.Parse("-d U -e " + cmdline.Join(argv))).To(Equal(grammar.Command{Verb: grammar.Run, Distro: "U", Argv: argv}))
		}
	})
}
