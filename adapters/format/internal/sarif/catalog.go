package sarif

import (
	"cmp"
	"slices"
	"strings"
)

// rule is a descriptor with the component that defines it.
type rule struct {
	*descriptor
	component *component
	// undescribed is the id of a rule that the log does not describe. Its descriptor is blank.
	undescribed string
}

var blank = &descriptor{}

// catalog finds the rules, or the notifications, of a run's driver and extensions.
type catalog struct {
	run        *run
	list       func(*component) []*descriptor
	components map[string]*component // by name and by GUID
	rules      map[ruleKey]rule
	levels     map[setting]string
}

// setting names the level that one invocation gave to one rule.
type setting struct {
	invocation int
	rule       rule
}

// ruleKey is an id or a GUID, in one component or, with nil, in the first that has it.
type ruleKey struct {
	component *component
	name      string
}

func (r *run) components() []*component {
	all := append([]*component{&r.Tool.Driver}, r.Tool.Extensions...)
	return slices.DeleteFunc(all, func(c *component) bool { return c == nil })
}

func (rs runs) descriptors() (count int) {
	for _, run := range rs {
		for _, c := range run.components() {
			count += len(c.Rules) + len(c.Notifications)
		}
	}
	return count
}

func newCatalog(run *run, list func(*component) []*descriptor) *catalog {
	c := &catalog{run: run, list: list, components: map[string]*component{}, rules: map[ruleKey]rule{}, levels: map[setting]string{}}
	for _, owner := range run.components() {
		c.components[owner.Name], c.components[strings.ToLower(owner.GUID)] = owner, owner
		for _, d := range list(owner) {
			if d == nil {
				continue
			}
			guid := strings.ToLower(d.GUID)
			for _, key := range []ruleKey{{owner, d.ID}, {owner, guid}, {nil, d.ID}, {nil, guid}} {
				if _, taken := c.rules[key]; !taken && key.name != "" {
					c.rules[key] = rule{descriptor: d, component: owner}
				}
			}
		}
	}
	return c
}

func (c *catalog) find(ref reference) rule {
	var named *component
	if to := ref.Component; to != nil {
		if named = at(c.run.Tool.Extensions, to.Index); named == nil && to.GUID+to.Name != "" {
			named = c.components[cmp.Or(strings.ToLower(to.GUID), to.Name)]
		}
	}
	owner := cmp.Or(named, &c.run.Tool.Driver)
	indexed := at(c.list(owner), ref.Index)
	// An id may be hierarchical: "CA5350/md5" is a case of the rule "CA5350".
	parent := ref.ID[:max(strings.LastIndexByte(ref.ID, '/'), 0)]
	if indexed != nil && (ref.ID == "" || ref.ID == indexed.ID || parent != "" && parent == indexed.ID) {
		return rule{descriptor: indexed, component: owner}
	}
	for _, name := range []string{strings.ToLower(ref.GUID), ref.ID, parent} {
		if found, ok := c.rules[ruleKey{named, name}]; ok {
			return found
		}
	}
	if indexed != nil {
		return rule{descriptor: indexed, component: owner}
	}
	return rule{blank, owner, ref.ID}
}

// configure notes the levels that an invocation gives in place of the defaults.
func (c *catalog) configure(invocation int, overrides []override) {
	for _, o := range overrides {
		if of := c.find(o.Descriptor); o.Configuration.Level != "" && (of.descriptor != blank || of.undescribed != "") {
			c.levels[setting{invocation, of}] = o.Configuration.Level
		}
	}
}

// level is that of a result or a notification that states none.
func (c *catalog) level(invocation int, of rule) string {
	return cmp.Or(c.levels[setting{invocation, of}], of.Configuration.Level, "warning")
}

// at returns the element at an index, or the zero value if there is none.
func at[T any](list []T, index *int) (element T) {
	if index != nil && *index >= 0 && *index < len(list) {
		return list[*index]
	}
	return element
}
