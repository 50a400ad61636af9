package policy

import (
	"cmp"
	"io/fs"
	"sync"

	"github.com/open-policy-agent/opa/v1/util"

	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/policies"
	"github.com/reviewctl/reviewctl/schemas"
)

// builtIns are the rules and presets that are embedded in the binary.
type builtIns struct {
	folder
	// presets holds the parameters that each preset sets, by the rule's id.
	presets map[string]map[string]map[string]any
}

var builtIn = sync.OnceValues(func() (*builtIns, error) {
	ours, files := &builtIns{}, map[string][]byte{}
	err := fs.WalkDir(policies.FS, ".", func(name string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() && !rules.IsTest(name) {
			files["policies/"+name], err = policies.FS.ReadFile(name)
		}
		return err
	})
	const presetsFile = "policies/presets.yaml"
	if err := cmp.Or(err, util.Unmarshal(files[presetsFile], &ours.presets)); err != nil {
		return nil, err
	}
	delete(files, presetsFile)
	if ours.bundle, err = rules.Parse(files, map[string]any{}); err != nil {
		return nil, err
	}
	// Most runs need only the rules that run with no config. Each of the others is compiled when it first runs.
	var usual []*rules.Rule
	ours.onDemand = map[string]func() (*rules.Program, error){}
	for _, rule := range ours.bundle.Rules {
		if rule.OptIn || sections[rule.ID].idleIfNot {
			ours.onDemand[rule.ID] = sync.OnceValues(func() (*rules.Program, error) { return ours.bundle.CompileTrusted([]*rules.Rule{rule}) })
		} else {
			usual = append(usual, rule)
		}
	}
	ours.program, err = ours.bundle.CompileTrusted(usual)
	return ours, err
})

// preset returns the parameters that a preset sets, as a config that others override.
func (b *builtIns) preset(name string) schemas.Config {
	return schemas.Config{Rules: b.presets[cmp.Or(name, "strict")]}
}
