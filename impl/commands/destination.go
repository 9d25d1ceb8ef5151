package commands

import (
	"io"
	"os"

	"golang.org/x/term"
)

// oneDestination reports whether two outputs are one terminal or one regular file. Pipes never count,
// since on Windows os.SameFile takes any two of them for the same.
func oneDestination(a, b io.Writer) bool {
	first, second := terminalOrFile(a), terminalOrFile(b)
	return first != nil && second != nil && os.SameFile(first, second)
}

// terminalOrFile describes an output that is one of those, and is nil for any other.
func terminalOrFile(output io.Writer) os.FileInfo {
	file, ok := output.(*os.File)
	if !ok {
		return nil
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() && !term.IsTerminal(int(file.Fd())) {
		return nil
	}
	return info
}
