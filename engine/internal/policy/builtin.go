package policy

import (
	"io/fs"
	"slices"
	"sync"

	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/policies"
)

// builtIn holds every built-in rule. Its program has those that run with no config, as nearly every policy needs them.
var builtIn = sync.OnceValues(func() (*folder, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(policies.FS, "reviewctl", func(name string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() && !rules.IsTest(name) {
			files["policies/"+name], err = policies.FS.ReadFile(name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	ours := &folder{}
	if ours.bundle, err = rules.Parse(files, nil); err != nil {
		return nil, err
	}
	ours.program, err = ours.bundle.CompileTrusted(slices.DeleteFunc(slices.Clone(ours.bundle.Rules), isExtra))
	return ours, err
})

func isExtra(rule *rules.Rule) bool { return rule.OptIn || sections[rule.ID].idleIfNot }

// compileExtras compiles the built-in rules that a config, or one of its overrides, has switched on or given something to do.
func (p *Policy) compileExtras() (err error) {
	views := p.Views()
	for i := range p.Overrides() {
		under, err := p.Under([]int{i})
		if err != nil {
			return err
		}
		views = append(views, under.Views()...)
	}
	var needed []*rules.Rule
	for _, view := range views {
		for _, rule := range view.Rules {
			if rule.folder == p.extras && rule.Runs() && !slices.Contains(needed, rule.Rule) {
				needed = append(needed, rule.Rule)
			}
		}
	}
	if len(needed) > 0 {
		p.extras.program, err = p.extras.bundle.CompileTrusted(needed)
	}
	return err
}
