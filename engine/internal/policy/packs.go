package policy

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/util"

	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/pack"
)

// notePacks records the packs' revisions, and says which copies differ from their locks.
func (f *folder) notePacks(packs []pack.Pack, files map[string][]byte) {
	for _, p := range packs {
		edited := p.Edited(files)
		f.packs = append(f.packs, schemas.PackSummary{
			Name: p.Name, Source: p.Lock.Source, Ref: p.Lock.Ref, Commit: p.Lock.Commit, Digest: p.Lock.Digest, Edited: len(edited) > 0,
		})
		if len(edited) > 0 {
			f.notices = append(f.notices, schemas.Notice{Rule: "policy.pack", Prominent: true, Reason: fmt.Sprintf(
				"the copy of the pack %s was edited, so it is not what its digest pins: %s; 'reviewctl policy update %[1]s --force' fetches it again",
				p.Name, strings.Join(edited, ", "))})
		}
	}
}

// withPacks puts the packs' configs under the folder's own, which wins wherever it has a setting.
func withPacks(own schemas.Config, packs []configFile) (merged schemas.Config, err error) {
	if len(packs) == 0 {
		return own, nil
	}
	ours, all := asSettings(own), asSettings(own)
	for _, p := range packs {
		if clash := fillIn(all, asSettings(p.config), ours, nil); clash != nil {
			return merged, fmt.Errorf("%s and another pack differ on %s; settle it by setting that in the policy's own config.yaml", p.name, strings.Join(clash, "."))
		}
	}
	return merged, util.UnmarshalJSON(util.MustMarshalJSON(all), &merged)
}

// asSettings gives a config as plain maps and lists. It came from JSON or YAML, so that cannot fail.
func asSettings(config schemas.Config) map[string]any {
	return util.MustUnmarshalJSON(util.MustMarshalJSON(config)).(map[string]any)
}

// fillIn adds a pack's settings to all. It returns the path of one on which packs differ and ours is silent.
func fillIn(all, settings, ours map[string]any, at []string) (clash []string) {
	const parameterDepth = 3 // rules, the id, the parameter
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		value, here := settings[key], append(slices.Clip(at), key)
		old, taken := all[key]
		_, settled := ours[key]
		object, isObject := value.(map[string]any)
		list, isList := value.([]any)
		switch {
		case !taken:
			all[key] = value
		case isObject && len(here) < parameterDepth:
			into, _ := old.(map[string]any)
			own, _ := ours[key].(map[string]any)
			clash = fillIn(into, object, own, here)
		case isList && len(at) == 0:
			earlier, _ := old.([]any)
			own, _ := ours[key].([]any)
			all[key], clash = join(key, earlier, list, own)
		case !settled && !reflect.DeepEqual(old, value):
			clash = here
		}
		if clash != nil {
			return clash
		}
	}
	return nil
}

// join adds a pack's list, such as its conventions. An entry of ours replaces one with the same id or name.
func join(key string, all, added, ours []any) (_ []any, clash []string) {
	if key == "overrides" { // A later one wins, so ours stay last.
		return slices.Insert(all, len(all)-len(ours), added...), nil
	}
	for _, entry := range added {
		same := func(other any) bool { return nameOf(entry) != "" && strings.EqualFold(nameOf(entry), nameOf(other)) }
		switch i := slices.IndexFunc(all, same); {
		case i < 0:
			all = append(all, entry)
		case i >= len(ours) && !reflect.DeepEqual(all[i], entry):
			return nil, []string{key, nameOf(entry)}
		}
	}
	return all, nil
}

func nameOf(entry any) string {
	fields, _ := entry.(map[string]any)
	id, _ := fields["id"].(string)
	name, _ := fields["name"].(string)
	return id + name
}
