package authoring

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/engine"
)

// ListText lists rules for a terminal.
func ListText(rules []engine.Rule) string {
	var out strings.Builder
	for _, rule := range rules {
		fmt.Fprintf(&out, "%s  (%s, %s)\n", rule.ID, rule.Origin, state(rule))
		if rule.Description != "" {
			out.WriteString(wrap(rule.Description, "    "))
		}
		for _, name := range slices.Sorted(maps.Keys(rule.Parameters)) {
			parameter := rule.Parameters[name]
			fmt.Fprintf(&out, "    %s: %s\n%s", name, compact(parameter.Value), wrap(parameter.Description, "        "))
		}
		out.WriteString("\n")
	}
	return text.Printable(strings.TrimSuffix(out.String(), "\n"))
}

// ListMarkdown lists rules as a reference page.
func ListMarkdown(rules []engine.Rule) string {
	var out strings.Builder
	out.WriteString("# Rules\n\n<!-- Generated from the rules' METADATA by `reviewctl policy list --format markdown`. -->\n\n" +
		"Switch a rule, or set its parameters, under `rules` in `.reviewctl/config.yaml`:\n\n" +
		"```yaml\nrules:\n  hygiene.todo: {enabled: true, severity: important}\n```\n")
	group := ""
	for _, rule := range rules {
		if next, _, _ := strings.Cut(rule.ID, "."); next != group {
			group = next
			fmt.Fprintf(&out, "\n## %s\n", group)
		}
		fmt.Fprintf(&out, "\n### %s\n\n%s\nState: %s. Sets: `%s`.\n", rule.ID, wrap(rule.Description, ""), state(rule), strings.Join(rule.Sets, "`, `"))
		if rule.Fires != "" {
			fmt.Fprintf(&out, "\n- Fires: %s\n- Does not fire: %s\n", rule.Fires, rule.DoesNotFire)
		}
		if len(rule.Parameters) > 0 {
			out.WriteString("\n| Parameter | Value | Meaning |\n|---|---|---|\n")
		}
		for _, name := range slices.Sorted(maps.Keys(rule.Parameters)) {
			parameter := rule.Parameters[name]
			cell := strings.NewReplacer("|", `\|`, "\n", " ").Replace
			fmt.Fprintf(&out, "| `%s` | `%s` | %s |\n", name, cell(compact(parameter.Value)), cell(parameter.Description))
		}
	}
	return text.Printable(out.String())
}

func state(rule engine.Rule) string {
	if rule.Enabled {
		return "enabled"
	}
	return "disabled"
}

func compact(value any) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // A parameter came from JSON or YAML.
	return strings.TrimSpace(out.String())
}

func wrap(paragraph, indent string) string {
	const width = 100
	var out strings.Builder
	line := ""
	for word := range strings.FieldsSeq(paragraph) {
		if line != "" && len(indent+line+word) >= width {
			out.WriteString(indent + line + "\n")
			line = ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	if line != "" {
		out.WriteString(indent + line + "\n")
	}
	return out.String()
}
