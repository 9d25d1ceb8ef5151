// Package cmdline converts between a Windows command line and its arguments.
package cmdline

import "strings"

// MaxLength is the most UTF-16 units that Windows takes for a command line, with its closing NUL.
const MaxLength = 32767

// Join quotes arguments as Go and Node do when they start a Windows program.
func Join(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = quote(arg)
	}
	return strings.Join(quoted, " ")
}

func quote(arg string) string {
	var text strings.Builder
	backslashes := 0
	for _, c := range []byte(arg) {
		if c == '"' {
			text.WriteString(strings.Repeat(`\`, backslashes+1))
		}
		text.WriteByte(c)
		if backslashes++; c != '\\' {
			backslashes = 0
		}
	}
	if arg != "" && !strings.ContainsAny(arg, " \t") {
		return text.String()
	}
	return `"` + text.String() + strings.Repeat(`\`, backslashes) + `"`
}

// SplitProgram is CommandLineToArgvW: the first word is a program's name, which knows no escapes.
func SplitProgram(line string) []string {
	if line == "" {
		return nil
	}
	if inner, quoted := strings.CutPrefix(line, `"`); quoted {
		program, rest, _ := strings.Cut(inner, `"`)
		return append([]string{program}, Split(rest)...)
	}
	end := strings.IndexAny(line+" ", " \t")
	return append([]string{line[:end]}, Split(line[end:])...)
}

// AfterProgram gives the raw rest of a whole command line, as wsl.exe reads it.
func AfterProgram(line string) string {
	if inner, quoted := strings.CutPrefix(line, `"`); quoted {
		_, rest, _ := strings.Cut(inner, `"`)
		return TrimBlanks(rest)
	}
	return TrimBlanks(line[strings.IndexAny(line+" ", " \t"):])
}

// Split divides the part of a command line that follows the program's name.
func Split(line string) []string {
	var args []string
	for line = TrimBlanks(line); line != ""; line = TrimBlanks(line) {
		var arg string
		arg, line = nextArgument(line)
		args = append(args, arg)
	}
	return args
}

// TrimBlanks removes leading spaces and tabs, the only separators.
func TrimBlanks(line string) string {
	return strings.TrimLeft(line, " \t")
}

func nextArgument(line string) (arg, rest string) {
	var text []byte
	inQuotes, backslashes := false, 0
	for i := 0; i < len(line); i++ {
		c := line[i]
		switch {
		case (c == ' ' || c == '\t') && !inQuotes:
			return string(text), line[i:]
		case c != '"':
			text = append(text, c)
		case backslashes%2 == 1:
			text = append(text[:len(text)-backslashes/2-1], c)
		default:
			text = text[:len(text)-backslashes/2]
			// Inside quotes a doubled quote is a literal one, and ends the quoting too.
			if inQuotes && strings.HasPrefix(line[i+1:], `"`) {
				text = append(text, c)
				i++
			}
			inQuotes = !inQuotes
		}
		if backslashes++; c != '\\' {
			backslashes = 0
		}
	}
	return string(text), ""
}
