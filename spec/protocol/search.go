package protocol

// The methods of the search profile.
var (
	SearchGlob = method[GlobParams, GlobResult]("search.glob")
	SearchGrep = method[GrepParams, GrepResult]("search.grep")
	SearchRg   = method[RgParams, RgResult]("search.rg")
)

// GlobParams finds files by name.
type GlobParams struct {
	Scope
	Pattern string `json:"pattern"`
	Path    string `json:"path,omitzero"  jsonschema:"where to look; by default the workspace"`
	Limit   int    `json:"limit,omitzero" jsonschema:"100 by default"`
}

// GlobResult is the files found, as absolute Linux paths.
type GlobResult struct {
	Distro    string   `json:"distro"`
	Paths     []string `json:"paths"`
	Truncated bool     `json:"truncated"`
}

// GrepParams finds lines by a regular expression.
type GrepParams struct {
	Scope
	Pattern string `json:"pattern"`
	Path    string `json:"path,omitzero"    jsonschema:"where to look; by default the workspace"`
	Include string `json:"include,omitzero" jsonschema:"a glob that file names must match"`
	Limit   int    `json:"limit,omitzero"   jsonschema:"250 by default"`
}

// GrepResult is the lines found.
type GrepResult struct {
	Distro    string  `json:"distro"`
	Matches   []Match `json:"matches"`
	Truncated bool    `json:"truncated"`
}

// Match is one line that matched.
type Match struct {
	Path string `json:"path" jsonschema:"an absolute Linux path"`
	Line int    `json:"line"`
	Text string `json:"text" jsonschema:"without its line end"`
}

// RgParams runs rg in the workspace.
type RgParams struct {
	Scope
	Args  []string `json:"args"           jsonschema:"passed on verbatim"`
	Paths []string `json:"paths,omitzero" jsonschema:"translated, and passed last, after --"`
}

// RgResult is rg's own answer.
type RgResult struct {
	Distro   string `json:"distro"`
	ExitCode int    `json:"exitCode"`
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
}
