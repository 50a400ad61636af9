package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/policydir"
	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/cmd/internal/packs"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas/pack"
)

// packFlags are those of the commands that change a policy's packs.
type packFlags struct {
	policyFlags
	dryRun, force bool
}

// apply makes cmd run an edit, which is saved only if the policy still loads.
func (f *packFlags) apply(cmd *cobra.Command, edit func(folder *packs.Folder, args []string) error) *cobra.Command {
	f.register(cmd)
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "show what would change, and write nothing")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		dir, _ := f.locate(nil)
		folder, err := packs.Open(dir)
		if err == nil {
			err = edit(folder, args)
		}
		if err != nil {
			return err
		}
		org, err := judge.ReadOrgPolicy(cmd.Context(), f.org)
		if err != nil {
			return err
		}
		source := engine.PolicySource{Dir: filepath.ToSlash(dir), Files: folder.Files}
		if _, err := judge.LoadPolicy(cmd.Context(), source, org, judge.Options{Timeout: f.timeout}); err != nil {
			return fmt.Errorf("the policy would not load, so nothing was changed:\n%w", err)
		}
		if builder, stale := authoring.StaleBuilder(cmd.Context(), source); stale {
			folder.Files[builder.Name] = builder.Content
		}
		if !f.dryRun {
			err = folder.Save()
		}
		if err != nil {
			return err
		}
		return folder.Show(cmd.OutOrStdout())
	}
	return cmd
}

// unedited finds a pack whose copy may be replaced.
func (f *packFlags) unedited(folder *packs.Folder, key string) (pack.Pack, error) {
	p, found := folder.Find(key)
	if !found {
		var names []string
		for _, p := range folder.Packs {
			names = append(names, p.Name)
		}
		return p, fmt.Errorf("there is no pack %q; the policy has %s", key, cmp.Or(strings.Join(names, ", "), "none"))
	}
	if edited := p.Edited(folder.Files); len(edited) > 0 && !f.force {
		return p, fmt.Errorf("the copy of the pack %s was edited, in %s; pass --force to discard the edits", p.Name, strings.Join(edited, ", "))
	}
	return p, nil
}

func policyAddCommand() *cobra.Command {
	var flags packFlags
	var name string
	cmd := &cobra.Command{
		Use:   "add GIT-URL@REF",
		Short: "Copy a pack of rules and config into the policy, pinned by commit and digest",
		Long: `Copy a pack of rules and config into .reviewctl/packs, pinned by commit and digest.

A pack is a policy folder in a git repository: at its root, in its .reviewctl, or
in the folder that GIT-URL//FOLDER names. REF is a tag, a branch or a full commit
id. Commit the copy; eval never fetches it.`,
		Example: "  reviewctl policy add https://git.example.com/acme/policy.git@v1.2.0",
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&name, "name", "", "the pack's `NAME` (default: the last part of the URL)")
	return flags.apply(cmd, func(folder *packs.Folder, args []string) error {
		from, err := policydir.ParseRemote(args[0])
		if err != nil {
			return err
		}
		return folder.Add(cmd.Context(), cmp.Or(name, from.Name()), from)
	})
}

func policyUpdateCommand() *cobra.Command {
	var flags packFlags
	cmd := &cobra.Command{
		Use:   "update [PACK[@REF]...]",
		Short: "Move the pins of packs, and show what changes",
		Long: `Move the pins of packs, and show what changes. PACK is a pack's name or its URL.
Without a REF, a pack follows the tag or branch that it was added with. Without a
PACK, all of them do.`,
		Example: `  reviewctl policy update policy@v1.3.0
  reviewctl policy update --dry-run`,
	}
	cmd.Flags().BoolVar(&flags.force, "force", false, "discard edits to the copy")
	return flags.apply(cmd, func(folder *packs.Folder, args []string) error {
		if len(folder.Packs) == 0 {
			return errors.New("the policy has no pack; add one with 'reviewctl policy add GIT-URL@REF'")
		}
		if len(args) == 0 {
			for _, p := range folder.Packs {
				args = append(args, p.Name)
			}
		}
		for _, arg := range args {
			asked, err := policydir.ParseRemote(arg)
			if err != nil {
				asked.Source = arg
			}
			p, err := flags.unedited(folder, asked.Public())
			if err != nil {
				return err
			}
			if asked.Public() != p.Lock.Source { // A URL may carry a token, which the lock does not keep.
				asked.Source = p.Lock.Source
			}
			asked.Ref = cmp.Or(asked.Ref, p.Lock.Ref)
			if err := folder.Update(cmd.Context(), p, asked); err != nil {
				return err
			}
		}
		return nil
	})
}

func policyRemoveCommand() *cobra.Command {
	var flags packFlags
	cmd := &cobra.Command{
		Use:     "remove PACK",
		Short:   "Take a pack out of the policy",
		Example: "  reviewctl policy remove policy",
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().BoolVar(&flags.force, "force", false, "discard edits to the copy")
	return flags.apply(cmd, func(folder *packs.Folder, args []string) error {
		p, err := flags.unedited(folder, args[0])
		if err == nil {
			folder.Remove(p)
		}
		return err
	})
}
