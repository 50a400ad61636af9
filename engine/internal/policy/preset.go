package policy

import (
	"cmp"
	"sync"

	"github.com/open-policy-agent/opa/v1/util"

	"github.com/reviewctl/reviewctl/policies"
	"github.com/reviewctl/reviewctl/schemas"
)

var presets = sync.OnceValues(func() (byName map[string]map[string]map[string]any, err error) {
	text, err := policies.FS.ReadFile("presets.yaml")
	if err == nil {
		err = util.Unmarshal(text, &byName)
	}
	return byName, err
})

// preset returns the parameters that a preset sets, as a config that others override.
func preset(name string) (schemas.Config, error) {
	byName, err := presets()
	return schemas.Config{Rules: byName[cmp.Or(name, "strict")]}, err
}
