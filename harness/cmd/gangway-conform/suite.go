package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gangway-wsl/gangway/harness/catalog"
)

// suiteFlags choose the scenarios that a command works on.
type suiteFlags struct {
	folders []string
	filter  catalog.Filter
}

func (f *suiteFlags) addFolders(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.folders, "features", nil, "also read the features and ID pages in `DIR` (may be repeated)")
}

func (f *suiteFlags) addFilter(cmd *cobra.Command) {
	f.addFolders(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&f.filter.IDs, "id", nil, "only these areas, `IDs` or keys, such as FS-04,SBX")
	flags.StringVar(&f.filter.Tags, "tags", "", "only scenarios whose tags fit `EXPR`, such as '@files and not @hardened'")
	flags.StringVar(&f.filter.Shard, "shard", "", "only part `I/N` of the scenarios")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if flags.Changed("id") && len(f.filter.IDs) == 0 {
			return errors.New("--id is empty; name an area, an ID or a key, or leave it out")
		}
		return nil
	}
}

func (f *suiteFlags) sources() ([]catalog.Source, error) {
	sources := catalog.BuiltIn()
	for _, folder := range f.folders {
		source, err := catalog.Folder(folder)
		if err != nil {
			return nil, err
		}
		// A user's folder is likely to be called features too.
		for slices.ContainsFunc(sources, func(other catalog.Source) bool { return other.Name == source.Name }) {
			source.Name = "extra-" + source.Name
		}
		sources = append(sources, source)
	}
	return sources, nil
}

func (f *suiteFlags) load() (*catalog.Catalog, error) {
	sources, err := f.sources()
	if err != nil {
		return nil, err
	}
	return catalog.Load(sources...)
}
