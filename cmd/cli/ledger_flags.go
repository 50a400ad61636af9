package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/ledger"
	"github.com/reviewctl/reviewctl/adapters/publish"
	"github.com/reviewctl/reviewctl/cmd/internal/rounds"
)

const maxLastPulls = 1000

// ledgerFlags name the ledgers of many pull requests: files, or those that were published on a forge.
type ledgerFlags struct {
	last  int
	forge forgeFlags
}

func (f *ledgerFlags) register(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.last, "last", 0, "read the ledgers of the repository's last `N` pull requests, in place of files")
	var all cobra.Command
	f.forge.register(&all)
	for _, name := range []string{"forge", "forge-url", "repo", "bot-login"} {
		cmd.Flags().AddFlag(all.Flags().Lookup(name))
	}
}

func (f *ledgerFlags) read(cmd *cobra.Command, paths []string) (*rounds.Tally, error) {
	switch fromForge := cmd.Flags().Changed("last"); {
	case fromForge && len(paths) > 0:
		return nil, errors.New("--last takes the place of ledger files; give one or the other")
	case fromForge && (f.last < 1 || f.last > maxLastPulls):
		return nil, fmt.Errorf("--last %d: expected a number from 1 to %d", f.last, maxLastPulls)
	case fromForge:
		return f.readPublished(cmd)
	case len(paths) == 0:
		return nil, fmt.Errorf("name at least one ledger, as in '%s ledgers/*.json', or read a repository's with --last N", cmd.CommandPath())
	}
	return readLedgerFiles(paths)
}

func readLedgerFiles(paths []string) (*rounds.Tally, error) {
	var tally rounds.Tally
	var counted []os.FileInfo
	for _, path := range slices.Sorted(slices.Values(paths)) {
		info, err := os.Stat(path)
		if err != nil {
			return nil, explainMissingLedger(path, err)
		}
		if slices.ContainsFunc(counted, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
			continue // or each of its findings would count twice
		}
		counted = append(counted, info)
		l, err := ledger.Read(path)
		if err != nil {
			return nil, err
		}
		tally.Add(path, l)
	}
	return &tally, nil
}

func (f *ledgerFlags) readPublished(cmd *cobra.Command) (*rounds.Tally, error) {
	numbers, err := f.recentPulls(cmd)
	if err != nil {
		return nil, err
	}
	var tally *rounds.Tally
	for _, number := range numbers {
		target, err := f.open(cmd, number)
		if err != nil {
			return nil, err
		}
		state, err := target.Read(cmd.Context())
		if err != nil {
			return nil, err
		}
		if len(state.Ledger.Rounds) > 0 {
			tally = cmp.Or(tally, &rounds.Tally{})
			tally.Add("#"+strconv.Itoa(number), state.Ledger)
		}
	}
	if tally == nil {
		return nil, fmt.Errorf("found no ledger in the last %d pull requests; if another account publishes them, name it with --bot-login", f.last)
	}
	return tally, nil
}

func (f *ledgerFlags) recentPulls(cmd *cobra.Command) ([]int, error) {
	target, err := f.open(cmd, 1) // A forge is opened on a pull request, though this one is not read.
	if err != nil {
		return nil, err
	}
	lister, ok := target.Forge().(forge.Lister)
	if !ok {
		return nil, errors.New("this forge cannot list pull requests; give ledger files")
	}
	numbers, err := lister.RecentPulls(cmd.Context(), f.last)
	if err != nil {
		return nil, fmt.Errorf("listing the pull requests: %w", err)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers), nil // One that is opened meanwhile shifts the pages.
}

func (f *ledgerFlags) open(cmd *cobra.Command, number int) (*publish.Target, error) {
	f.forge.number = strconv.Itoa(number)
	pull, _, err := f.forge.open(cmd, false, nil)
	if err != nil {
		return nil, err
	}
	return pull.Target, nil
}
