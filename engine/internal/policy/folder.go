package policy

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/util"

	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/pack"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

var (
	configNames = []string{"config.yaml", "config.yml", "config.json"}
	dataNames   = []string{"data.json", "data.yaml", "data.yml"}
)

// folder is one origin's policy, read and compiled.
type folder struct {
	// config is own's, with the packs' under it.
	config      schemas.Config
	own         configFile
	packConfigs []configFile
	packs       []schemas.PackSummary
	notices     []schemas.Notice
	bundle      *rules.Bundle
	digest      string
	// program holds the bundle's rules, other than those that onDemand compiles.
	program  *rules.Program
	onDemand map[string]func() (*rules.Program, error)
}

// configFile is one config as it was written.
type configFile struct {
	name   string
	text   []byte
	config schemas.Config
}

func (f *folder) empty() bool { return f.own.name == "" && len(f.packConfigs)+len(f.bundle.Rules) == 0 }

// readFolder loads the files of a policy folder. Messages name each as dir/name.
func readFolder(dir string, files map[string][]byte) (*folder, error) {
	packs, err := pack.Find(dir, files)
	if err != nil {
		return nil, err
	}
	f := &folder{}
	f.notePacks(packs, files)
	rego, data, digest := map[string][]byte{}, map[string]any{}, sha256.New()
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(files)) {
		shown, lower, text := path.Join(dir, name), strings.ToLower(name), files[name]
		switch {
		case rules.IsTest(name):
			rego[shown] = text
			continue
		case path.Ext(lower) == ".rego":
			rego[shown] = text
		case slices.Contains(configNames, lower), path.Dir(name) == "reviewctl/config" && slices.Contains(dataNames, path.Base(lower)):
			faults = append(faults, f.own.read(shown, text))
		case slices.ContainsFunc(packs, func(p pack.Pack) bool { return name == p.ConfigFile() }):
			var c configFile
			faults = append(faults, c.read(shown, text))
			f.packConfigs = append(f.packConfigs, c)
		case slices.Contains(dataNames, path.Base(lower)), slices.ContainsFunc(packs, func(p pack.Pack) bool { return name == p.DataFile(name) }):
			// The rules would seem to read data that does not exist.
			if err := addData(data, path.Dir(name), shown, text); err != nil {
				return nil, errors.Join(append(faults, err)...)
			}
		default:
			faults = append(faults, strayFile(shown, lower))
			continue
		}
		fmt.Fprintf(digest, "%q %d\n%s", name, len(text), text)
	}
	f.digest = fmt.Sprintf("sha256:%x", digest.Sum(nil))

	faults = append(faults, f.own.readFromData(path.Join(dir, "data.json"), data))
	f.config, err = withPacks(f.own.config, f.packConfigs)
	faults = append(faults, err)
	if f.bundle, err = rules.Parse(rego, data); err == nil {
		f.program, err = f.bundle.Compile()
	}
	return f, errors.Join(append(faults, err)...)
}

func (c *configFile) read(name string, text []byte) error {
	if c.name != "" {
		return fmt.Errorf("%s and %s are both a config; keep one", c.name, name)
	}
	c.name, c.text = name, text
	return schemas.Decode("config", name, text, &c.config)
}

// readFromData takes data.reviewctl.config, which is what `opa build` makes of reviewctl/config/data.yaml.
func (c *configFile) readFromData(name string, data map[string]any) error {
	ours, _ := data["reviewctl"].(map[string]any)
	if ours["config"] == nil {
		return nil
	}
	return c.read(name+" (reviewctl.config)", util.MustMarshalJSON(ours["config"]))
}

// strayFile refuses a file that was meant to be read but whose name is slightly off.
func strayFile(shown, lower string) error {
	if strings.HasPrefix(lower, ".") {
		return nil
	}
	if _, near := suggest.Nearest(lower, configNames); near || lower == "config.yaml.txt" || path.Base(lower) == "config.yaml" {
		return fmt.Errorf("%s would not be read; the config is config.yaml, at the top of the policy folder", shown)
	}
	if strings.HasSuffix(lower, ".rego.txt") {
		return fmt.Errorf("%s would not be read; the name of a rule's file ends in .rego", shown)
	}
	return nil
}

// addData mounts a data file at its folder's path, as OPA does.
func addData(data map[string]any, dir, shown string, text []byte) error {
	// OPA's reader gives the values that `opa test` would, but it has none of our limits and takes a repeated key.
	if err := schemas.DecodeWith([]byte("#Data: _"), "#Data", shown, text, nil); err != nil {
		return err
	}
	var document any
	if err := util.Unmarshal(text, &document); err != nil {
		return fmt.Errorf("%s does not parse: %w", shown, err)
	}
	if dir != "." {
		for _, key := range slices.Backward(strings.Split(dir, "/")) {
			document = map[string]any{key: document}
		}
	}
	object, isObject := document.(map[string]any)
	if !isObject && document != nil {
		return fmt.Errorf("%s must hold an object; a list goes in a folder, whose name it takes", shown)
	}
	if key, clash := mergeData(data, object); clash {
		return fmt.Errorf("%s sets %q, which another data file sets too", shown, key)
	}
	return nil
}

func mergeData(into, from map[string]any) (key string, clash bool) {
	for _, key := range slices.Sorted(maps.Keys(from)) {
		if _, taken := into[key]; !taken {
			into[key] = from[key]
			continue
		}
		old, oldIsObject := into[key].(map[string]any)
		added, addedIsObject := from[key].(map[string]any)
		if !oldIsObject || !addedIsObject {
			return key, true
		}
		if key, clash := mergeData(old, added); clash {
			return key, true
		}
	}
	return "", false
}
