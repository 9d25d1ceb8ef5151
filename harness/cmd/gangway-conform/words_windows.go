package main

import "golang.org/x/sys/windows"

func splitCommand(line string) ([]string, error) { return windows.DecomposeCommandLine(line) }

func quoteWord(word string) string { return windows.EscapeArg(word) }
