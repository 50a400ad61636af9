package sarif

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// rule is a descriptor with the component that defines it.
type rule struct {
	*descriptor
	component *component
}

// unknown stands in for a rule that the log does not describe.
var unknown = rule{&descriptor{}, &component{}}

// catalog finds the rules, or the notifications, of a run's driver and extensions.
type catalog struct {
	run        *run
	list       func(*component) []*descriptor
	components map[string]*component // by name and by GUID
	rules      map[ruleKey]rule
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
	c := &catalog{run: run, list: list, components: map[string]*component{}, rules: map[ruleKey]rule{}}
	for _, owner := range run.components() {
		c.components[owner.Name], c.components[owner.GUID] = owner, owner
		for _, d := range list(owner) {
			if d == nil {
				continue
			}
			for _, key := range []ruleKey{{owner, d.ID}, {owner, d.GUID}, {nil, d.ID}, {nil, d.GUID}} {
				if _, taken := c.rules[key]; !taken && key.name != "" {
					c.rules[key] = rule{d, owner}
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
			named = c.components[cmp.Or(to.GUID, to.Name)]
		}
	}
	owner := cmp.Or(named, &c.run.Tool.Driver)
	indexed := at(c.list(owner), ref.Index)
	if indexed != nil && (ref.ID == "" || ref.ID == indexed.ID) {
		return rule{indexed, owner}
	}
	// An id may be hierarchical: "CA5350/md5" is a case of the rule "CA5350".
	parent := ref.ID[:max(strings.LastIndexByte(ref.ID, '/'), 0)]
	for _, name := range []string{ref.GUID, ref.ID, parent} {
		if found, ok := c.rules[ruleKey{named, name}]; ok {
			return found
		}
	}
	if indexed != nil {
		return rule{indexed, owner}
	}
	return rule{unknown.descriptor, owner}
}

// at returns the element at an index, or the zero value if there is none.
func at[T any](list []T, index *int) (element T) {
	if index != nil && *index >= 0 && *index < len(list) {
		return list[*index]
	}
	return element
}

// text returns a message with its arguments filled in.
func (r *reader) text(m message, of rule) string {
	template := m.Text
	if template == "" && m.ID != "" {
		template = cmp.Or(of.Messages[m.ID].Text, of.component.Messages[m.ID].Text, r.Tool.Driver.Messages[m.ID].Text)
	}
	template = cmp.Or(template, m.Markdown)
	*r.budget -= len(template)
	if template == "" {
		return strings.Join(m.Arguments, ", ")
	}
	// Tools that use no arguments do not double their braces, and often quote code that has them.
	if len(m.Arguments) == 0 && m.Text != "" {
		return template
	}
	var b strings.Builder
	for rest := template; rest != "" && *r.budget >= 0; {
		var piece string
		piece, rest = nextPiece(rest, m.Arguments)
		*r.budget -= len(piece)
		b.WriteString(piece)
	}
	return b.String()
}

// nextPiece expands the start of a template: a doubled brace, a placeholder, or plain text.
func nextPiece(template string, arguments []string) (piece, rest string) {
	if strings.HasPrefix(template, "{{") || strings.HasPrefix(template, "}}") {
		return template[:1], template[2:]
	}
	if end := strings.IndexByte(template[:min(len(template), 8)], '}'); template[0] == '{' && end > 0 {
		if i, err := strconv.Atoi(template[1:end]); err == nil && i >= 0 && i < len(arguments) {
			return arguments[i], template[end+1:]
		}
	}
	if next := strings.IndexAny(template[1:], "{}"); next >= 0 {
		return template[:next+1], template[next+1:]
	}
	return template, ""
}
