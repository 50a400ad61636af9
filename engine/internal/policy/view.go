package policy

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/schemas"
)

const enabledKey = "enabled"

// View is the policy as one party set it up. An organisation has a view of its own, which nothing in the
// repository can reach.
type View struct {
	Config schemas.Config
	// Rules are sorted by id.
	Rules []*Rule
}

// Rule is a rule with its settings in one view.
type Rule struct {
	*rules.Rule
	Origin  string
	Enabled bool
	Values  map[string]any
	// Org says that the organisation wrote the rule, or set it up in its config.
	Org bool
	// Namesake marks a built-in rule whose id another rule has taken. It follows that rule in the view.
	Namesake bool

	folder *folder
	idle   bool
	// configured says that the view's own config names the rule, or has its section.
	configured bool
	advisory   []schemas.Advisory
	// reads and readsChanged have their parameters filled in.
	reads, readsChanged []string
	// sharedParams holds the values of the rules that have a namesake, by id. The built-in rules do not see them.
	sharedParams map[string]any
}

// sections names the built-in rules that apply a section of the config, and says whether a config has it.
// A rule that has nothing to do without its section is not even compiled then.
var sections = map[string]struct {
	present   func(schemas.Config) bool
	idleIfNot bool
}{
	"conventions.config": {func(c schemas.Config) bool { return len(c.Conventions) > 0 }, true},
	"calibration.waived": {func(c schemas.Config) bool { return len(c.Waivers) > 0 }, true},
	"calibration.tools":  {func(c schemas.Config) bool { return slices.ContainsFunc(c.Reviewers, remaps) }, true},
	"gate.critical":      {gatesImportant, false},
	"gate.target":        {variesByBranch, true},
	"gate.quorum":        {func(c schemas.Config) bool { return c.Quorum.Min != nil || len(c.Quorum.Required) > 0 }, false},
}

// gatesImportant stands for gate.critical too, since a finding must not escape by being rated higher.
func gatesImportant(c schemas.Config) bool {
	settings, named := c.Rules["gate.important"]
	return named && settings[enabledKey] != false
}

func remaps(reviewer schemas.ReviewerConfig) bool {
	return len(reviewer.Levels)+len(reviewer.Rules) > 0
}

// withDefaults takes from the organisation the quorum and the trust that a repository leaves unsaid.
func withDefaults(repo, org schemas.Config) schemas.Config {
	repo.Quorum.Min, repo.Reviewers = cmp.Or(repo.Quorum.Min, org.Quorum.Min), slices.Clone(repo.Reviewers)
	for _, reviewer := range org.Reviewers {
		i := slices.IndexFunc(repo.Reviewers, func(r schemas.ReviewerConfig) bool { return strings.EqualFold(r.Name, reviewer.Name) })
		if i < 0 {
			repo.Reviewers = append(repo.Reviewers, schemas.ReviewerConfig{Name: reviewer.Name, Trust: reviewer.Trust})
		} else {
			repo.Reviewers[i].Trust = cmp.Or(repo.Reviewers[i].Trust, reviewer.Trust)
		}
	}
	return repo
}

// newView sets up the built-in rules and those of one origin. Later configs override earlier ones' rule
// settings, and the last is the view's own.
func (p *Policy) newView(origin string, preset schemas.Config, configs ...schemas.Config) *View {
	view := &View{Config: configs[len(configs)-1]}
	shared := map[string]any{}
	for _, id := range slices.Sorted(maps.Keys(p.catalogue)) {
		known := p.catalogue[id]
		switch known.origin {
		case BuiltIn:
			view.add(known, origin, view.Config, append([]schemas.Config{preset}, configs...))
		case origin:
			rule := view.add(known, origin, view.Config, configs)
			if rule.sharedParams = shared; known.namesake != nil {
				shared[id] = rule.Values
			}
		}
		if known.namesake != nil {
			// What the config says under this id is meant for the other rule.
			unnamed := view.Config
			unnamed.Rules, unnamed.Advisory = nil, lists.Filter(unnamed.Advisory, func(a schemas.Advisory) bool { return a.Rule != id })
			view.add(*known.namesake, origin, unnamed, []schemas.Config{preset}).Namesake = true
		}
	}
	return view
}

// add sets up a rule in the view of an origin, whose config is own.
func (v *View) add(known entry, origin string, own schemas.Config, configs []schemas.Config) *Rule {
	rule := &Rule{Rule: known.rule, Origin: known.origin, Enabled: !known.rule.OptIn, Values: map[string]any{}, folder: known.folder}
	for name, parameter := range rule.Parameters {
		if parameter.Default != nil {
			rule.Values[name] = parameter.Default
		}
	}
	for _, config := range configs {
		maps.Copy(rule.Values, config.Rules[rule.ID])
	}
	if enabled, ok := rule.Values[enabledKey].(bool); ok {
		rule.Enabled = enabled
	}
	delete(rule.Values, enabledKey)
	rule.reads, rule.readsChanged = expand(rule.Reads, rule.Values), expand(rule.ReadsChanged, rule.Values)

	_, configured := own.Rules[rule.ID]
	if section, ok := sections[rule.ID]; ok && known.origin == BuiltIn {
		configured = configured || section.present(own)
		rule.idle = section.idleIfNot && !section.present(own)
	}
	rule.Org = origin == Organisation && (known.origin == Organisation || configured)
	rule.configured, rule.advisory = configured, advisoryFor(rule.ID, own.Advisory)
	v.Rules = append(v.Rules, rule)
	return rule
}

// Runs reports whether the rule is on and has something to do.
func (r *Rule) Runs() bool { return r.Enabled && !r.idle }

// MayReadLines is exact for the built-in rules, which read lines only as file.added and file.removed, and true for all others.
func (r *Rule) MayReadLines() bool {
	return r.Origin != BuiltIn || r.folder.bundle.Selects(r.Rule, "added", "removed")
}

// Run evaluates the rule for a stage in which it acts.
func (r *Rule) Run(ctx context.Context, stage rules.Stage, input ast.Value) ([]rules.Outcome, error) {
	program, err := r.folder.program, error(nil)
	if compile := r.folder.onDemand[r.ID]; compile != nil {
		if program, err = compile(); err != nil {
			return nil, err
		}
	}
	outcomes, err := program.Run(ctx, r.Rule, stage, r.OwnInput(input))
	for i := range outcomes {
		outcomes[i].Org, outcomes[i].AdvisoryUntil = r.Org, r.advisoryUntil(outcomes[i])
	}
	return outcomes, err
}

// ignored tells a repository which of its settings cannot touch the organisation's rules.
func (v *View) ignored(repo schemas.Config) []schemas.Notice {
	var notices []schemas.Notice
	for _, override := range repo.Overrides {
		repo = overridden(repo, override)
	}
	for _, rule := range v.Rules {
		settings := repo.Rules[rule.ID]
		loosens := settings[enabledKey] == false || slices.ContainsFunc(repo.Advisory, func(a schemas.Advisory) bool {
			return a.Rule == rule.ID || rule.ID == conventionsRule && namesConvention(a, v.Config.Conventions)
		})
		if rule.Org && (loosens && rule.Enabled || rule.Origin == Organisation && len(settings) > 0) {
			notices = append(notices, schemas.Notice{
				Rule: rule.ID, Reason: "the organisation sets up this rule, so the repository's settings do not loosen it",
			})
		}
	}
	return notices
}

// unsetParameters warns of a rule that cannot fire, because it reads a parameter that has no value.
func (v *View) unsetParameters() []schemas.Notice {
	var notices []schemas.Notice
	for _, rule := range v.Rules {
		if rule.Origin == BuiltIn || !rule.Enabled {
			continue
		}
		for _, use := range rule.ParameterUses() {
			if _, set := rule.Values[use.Name]; !set && use.Rule == rule.ID && use.Name != "" && !use.Optional {
				notices = append(notices, schemas.Notice{Rule: rule.ID, Reason: fmt.Sprintf(
					"%s:%d reads the parameter %q, which has no value; set it in the config or give it a default in METADATA",
					use.File, use.Line, use.Name)})
			}
		}
	}
	return notices
}
