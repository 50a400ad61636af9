package rounds

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/policies"
	"github.com/reviewctl/reviewctl/schemas"
)

// Policy is a team's policy, which the engine applies with one setting after another.
type Policy struct {
	source  engine.PolicySource
	org     *engine.PolicySource
	options judge.Options
	config  schemas.Config

	// threshold is the one in force. explicit says that the config sets up its rule, so a preset alone would not do.
	threshold float64
	explicit  bool
	presets   []Setting
}

// OpenPolicy loads a policy, and asks it for the threshold of each preset.
func OpenPolicy(ctx context.Context, source engine.PolicySource, org *engine.PolicySource, timeout time.Duration) (*Policy, error) {
	p := &Policy{source: source, org: org, options: judge.Options{Timeout: timeout}}
	loaded, err := judge.LoadPolicy(ctx, source, org, p.options)
	if err != nil {
		return nil, fmt.Errorf("the policy does not load:\n%w", err)
	}
	p.config, p.threshold = loaded.Config(), thresholdOf(loaded)
	p.explicit = len(p.config.Rules[thresholdRule]) > 0
	names, err := presetNames()
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if loaded, err = p.with(ctx, name, nil); err != nil {
			return nil, err
		}
		p.presets = append(p.presets, Setting{Preset: name, Threshold: thresholdOf(loaded)})
	}
	return p, nil
}

func presetNames() ([]string, error) {
	var presets map[string]any
	text, err := policies.FS.ReadFile("presets.yaml")
	if err == nil {
		err = yaml.Unmarshal(text, &presets)
	}
	return slices.Sorted(maps.Keys(presets)), err
}

func thresholdOf(policy *engine.Policy) (threshold float64) {
	for _, rule := range policy.Rules() {
		if rule.ID == thresholdRule && rule.Enabled {
			threshold, _ = strconv.ParseFloat(fmt.Sprint(rule.Parameters["threshold"].Value), 64) // Loading has checked that it is a number.
			break
		}
	}
	return threshold
}

// with loads the policy with another preset, if one is named, and with a threshold or else the preset's.
func (p *Policy) with(ctx context.Context, preset string, threshold *float64) (*engine.Policy, error) {
	config, source := p.config, p.source
	config.Preset, config.Rules = cmp.Or(preset, config.Preset), map[string]map[string]any{}
	maps.Copy(config.Rules, p.config.Rules)
	parameters := map[string]any{}
	maps.Copy(parameters, p.config.Rules[thresholdRule])
	delete(parameters, "enabled")
	if delete(parameters, "threshold"); threshold != nil {
		parameters["threshold"] = *threshold
	}
	config.Rules[thresholdRule] = parameters
	text, err := json.Marshal(config)
	if err != nil {
		return nil, err
	}
	source.Files = map[string][]byte{"config.json": text}
	for name, content := range p.source.Files {
		if !slices.Contains([]string{"config.yaml", "config.yml", "config.json"}, strings.ToLower(name)) {
			source.Files[name] = content
		}
	}
	return judge.LoadPolicy(ctx, source, p.org, p.options)
}

func (p *Policy) wouldBlock(ctx context.Context, setting Setting, findings []schemas.ReportFinding) ([]bool, error) {
	policy, err := p.with(ctx, setting.Preset, &setting.Threshold)
	if err != nil {
		return nil, err
	}
	return engine.WouldBlock(ctx, engine.Input{Policy: policy, Now: time.Now().UTC().Format(time.DateOnly), Timeout: p.options.Timeout}, findings)
}
