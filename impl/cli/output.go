package cli

import (
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"
)

func jsonFlag(command *cobra.Command) *bool {
	return command.Flags().Bool("json", false, "print JSON, in the protocol's shape")
}

func printJSON(out io.Writer, value any) error {
	return json.MarshalEncode(jsontext.NewEncoder(out, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)), value, json.Deterministic(true))
}

// newTable lines up the cells that tabs separate, once it is flushed.
func newTable(command *cobra.Command) *tabwriter.Writer {
	return tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
}

// printable quotes text that would break a line or steer the terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) || !utf8.ValidString(text) {
		return strconv.Quote(text)
	}
	return text
}
