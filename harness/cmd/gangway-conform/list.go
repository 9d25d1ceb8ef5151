package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gangway-wsl/gangway/harness/catalog"
	"github.com/gangway-wsl/gangway/harness/run"
	"github.com/gangway-wsl/gangway/reports"
)

func listCommand() *cobra.Command {
	var f suiteFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the scenarios",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			suite, err := f.load()
			if err != nil {
				return err
			}
			selected, err := suite.Select(f.filter)
			if err != nil {
				return err
			}
			listings := make([]reports.Listing, len(selected))
			for i, scenario := range selected {
				listings[i] = run.ListingOf(scenario)
			}
			if asJSON {
				return reports.WriteJSON(os.Stdout, listings)
			}
			return printListings(listings)
		},
	}
	f.addFilter(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func printListings(listings []reports.Listing) error {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, s := range listings {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", s.Key, s.Profile, s.Level, reports.Printable(s.Name))
	}
	err := table.Flush()
	fmt.Print(text.String())
	return err
}

func explainCommand() *cobra.Command {
	var f suiteFlags
	cmd := &cobra.Command{
		Use:     "explain ID",
		Short:   "Show a requirement and the scenarios that check it",
		Example: "  gangway-conform explain FS-04",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			suite, err := f.load()
			if err != nil {
				return err
			}
			text, err := explain(suite, args[0])
			fmt.Print(reports.Printable(text))
			return err
		},
	}
	f.addFolders(cmd)
	return cmd
}

// explain gives the requirements that a name stands for, and then their scenarios.
func explain(suite *catalog.Catalog, name string) (string, error) {
	var text strings.Builder
	name = strings.ToUpper(strings.TrimPrefix(name, "@"))
	scenarios := suite.Named(name)
	for _, r := range suite.Requirements {
		ofKey := strings.Contains(name, "/") && len(scenarios) > 0 && slices.Contains(scenarios[0].IDs(), r.ID)
		if r.ID == name || strings.HasPrefix(r.ID, name+"-") || ofKey {
			fmt.Fprintf(&text, "%s %s (%s)\n\n%s\n\n", r.ID, r.Title, r.Page, r.Text)
		}
	}
	if text.Len() == 0 && len(scenarios) == 0 {
		return "", fmt.Errorf("no requirement has the ID %q; `gangway-conform list` shows them all", name)
	}
	for _, scenario := range scenarios {
		fmt.Fprintf(&text, "%s  %s\n  %s  @%s\n", scenario.Key, scenario.Name, scenario.Location(), strings.Join(scenario.Tags, " @"))
		for _, step := range scenario.Steps {
			fmt.Fprintln(&text, reports.Indent(step.String(), "    "))
		}
		text.WriteString("\n")
	}
	return text.String(), nil
}
