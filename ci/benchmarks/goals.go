package main

import "slices"

// claim names a row that is one of the project's speed goals. Any other row only guards against a regression.
type claim struct{ row, work, through string }

var claims = []claim{
	{"mcp-read-4k", "Read 4 KiB", "MCP"},
	{"mcp-edit", "Edit", "MCP"},
	{"mcp-write-4k-tmpfs", "Write 4 KiB, where fsync is free", "MCP"},
	{"mcp-write-4k", "Write 4 KiB to the disk", "MCP"},
	{"mcp-true", "Confined `true`", "MCP"},
	{"cli-exec", "A whole `gangway exec true`, within 10 s of another", "Command line"},
	{"cli-exec-first", "The same, with no sandbox on standby", "Command line"},
	{"protocol-stat", "stat", "Protocol"},
	{"protocol-read-4k", "Read 4 KiB", "Protocol"},
	{"protocol-write-4k", "Write 4 KiB", "Protocol"},
	{"protocol-edit", "Edit", "Protocol"},
	{"protocol-true", "Confined `true`", "Protocol"},
	{"core-read-4k", "Read 4 KiB", "Core"},
	{"core-write-4k", "Write 4 KiB", "Core"},
	{"core-list-1000", "List 1,000 files", "Core"},
	{"cli-read-16m", "Read 16 MiB", "Command line"},
	{"cli-write-16m", "Write 16 MiB", "Command line"},
	{"cli-output-100m", "100 MiB of output", "Command line"},
	{"protocol-read-16m", "Read 16 MiB", "Protocol"},
	{"protocol-write-16m", "Write 16 MiB", "Protocol"},
	{"protocol-output-100m", "100 MiB of output", "Protocol"},
	{"protocol-page-200m", "Page 2 of a 200 MB file", "Protocol"},
	{"mcp-page-200m", "Page 2 of a 200 MB file", "MCP"},
	{"dsh-true", "`true`", "The plugin"},
	{"dsh-list-1000", "List 1,000 files", "The plugin"},
	{"dsh-read-4k", "`read`", "The plugin"},
	{"dsh-read-image-64k", "`read_image`", "The plugin"},
	{"dsh-write-4k", "`write`", "The plugin"},
	{"dsh-edit", "`edit`", "The plugin"},
	{"dsh-glob", "`glob`", "The plugin"},
	{"dsh-grep", "`grep`", "The plugin"},
	{"dsh-str-replace-editor", "`str_replace_editor`", "The plugin"},
	{"dsh-job-output", "`job_output`", "The plugin"},
	{"dsh-job-kill", "`job_kill`", "The plugin"},
	{"dsh-job-list", "`job_list`", "The plugin"},
	{"harness-scenario-local", "A scenario, on the `local` target", "The harness"},
	{"harness-scenario-container", "A scenario, on the `container` target", "The harness"},
	{"harness-plugin", "All that a third-party plugin claims", "`--dsh-plugin`"},
	{"confined-git-status-50000", "`git status` in 50,000 files", "Confined"},
	{"confined-go-build", "A warm `go build`", "Confined"},
	{"confined-npm-ci", "An offline `npm ci`", "Confined"},
	{"first-command-1000-submodules", "The first command, with 1,000 submodules", "Command line"},
	{"confined-download-128m", "A download of 128 MiB over an allowed connection", "Confined"},
	{"viewer-100MB-last-line", "A second visit to the last line of a 100 MB log", "The viewer"},
	{"memory-idle-agent", "An idle agent's memory", ""},
	{"memory-whole-reads", "The host's memory, for four whole reads of 60 MiB at once", "Protocol"},
	{"memory-file-1g-host", "The host's memory, for a file of 1 GiB", "Protocol"},
	{"memory-file-1g-agent", "The agent's memory, for the same", "Protocol"},
	{"memory-output-1g-host", "The host's memory, for 1 GiB of output", "Protocol"},
	{"memory-output-1g-agent", "The agent's memory, for the same", "Protocol"},
}

// claimOf gives the place among the claims of a row, or of the row that it is the floor of; or else -1.
func claimOf(r row) int {
	return slices.IndexFunc(claims, func(c claim) bool { return r.Name == c.row || r.Name == c.row+floorSuffix })
}
