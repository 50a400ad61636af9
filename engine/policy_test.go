package engine_test

import (
	"context"
	"io/fs"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/policies"
	"github.com/reviewctl/reviewctl/schemas"
)

const header = "package reviewctl.rules.repo.a\n\n"

func load(files map[string]string) (*engine.Policy, error) {
	source := engine.PolicySource{Dir: "p", Files: map[string][]byte{}}
	for name, content := range files {
		source.Files[name] = []byte(content)
	}
	return engine.LoadPolicy(source, nil)
}

func blocking(condition string) string {
	return header + "block contains {\"finding\": f.id, \"reason\": \"no\"} if {\n\tsome f in input.findings\n\t" + condition + "\n}\n"
}

func TestWhatCouldFailInSilenceDoesNotLoad(t *testing.T) {
	for name, c := range map[string]struct{ file, content, want string }{
		"package":               {"a.rego", "package reveiw\n", `p/a.rego:1: package reveiw would never run`},
		"package's root":        {"a.rego", "package reviewctl.rule.repo.a\n", `did you mean reviewctl.rules.repo.a?`},
		"syntax":                {"a.rego", header + "block contains {", `p/a.rego:3: `},
		"set's name":            {"a.rego", header + "blok contains 1\n", `p/a.rego:3: blok is not a set that reviewctl reads, and no such set uses it; did you mean "block"?`},
		"conftest's name":       {"a.rego", header + "deny contains 1\n", `did you mean "block"`},
		"set without members":   {"a.rego", header + "block if true\n", `p/a.rego:3: block must be a set`},
		"empty rule":            {"a.rego", header, `defines none of the sets`},
		"rule named as test":    {"a_test.rego", blocking("true"), `p/a_test.rego:3: block is in a file that ends in _test.rego`},
		"built-in's id":         {"a.rego", "package reviewctl.rules.gate.quorum\nincomplete contains 1\n", `belongs to one of the built-in rules`},
		"field":                 {"a.rego", blocking(`f.sevrity == "x"`), `p/a.rego:5: undefined ref`},
		"nested field":          {"a.rego", blocking(`f.sources[_].reviewr == "x"`), `did you mean "reviewer"?`},
		"negated field":         {"a.rego", blocking(`not f.withdrwn`), `did you mean "withdrawn"?`},
		"argument's field":      {"a.rego", blocking("bad(f)") + "bad(f) if f.catgory == \"x\"\n", `p/a.rego:7: the input has no field "catgory" there; did you mean "category"?`},
		"field in a function":   {"a.rego", blocking("bad(f)") + "bad(f) if {\n\tsome s in f.sources\n\ts.reviwer == 1\n}\n", `p/a.rego:9: the input has no field "reviwer"`},
		"field under every":     {"a.rego", blocking("bad(f.sources)") + "bad(all) if every s in all { s.author }\n", `no field "author" there; the fields are`},
		"another field's value": {"a.rego", blocking(`f.status == "added"`), `p/a.rego:5: that field of the input is never "added"`},
		"value in a variable":   {"a.rego", blocking(`bad := {"critcal"}; f.severity in bad`), `never "critcal"`},
		"value in a rule":       {"a.rego", blocking(`g := mine[_]; g.id == f.id; g.impact in bad`) + "bad := [\"auth\"]\nmine := [f | some f in input.findings]\n", `never "auth"`},
		"findings too early":    {"a.rego", header + "raise contains f if some f in input.findings\n", `p/a.rego:3: raise runs before there are findings`},
		"built-in's parameter":  {"a.rego", blocking(`input.params["gate.important"].agrement > 1`), `did you mean "agreement"?`},
		"empty file":            {"a.rego", "", `p/a.rego:1: empty module`},
		"value":                 {"a.rego", blocking(`f.severity == "critcal"`), `is never "critcal"; did you mean "critical"?`},
		"other scale":           {"a.rego", blocking(`f.severity in {"high"}`), `did you mean "important"?`},
		"value with a dash":     {"a.rego", blocking(`f.impact == "data_loss"`), `did you mean "data-loss"?`},
		"missing helper":        {"a.rego", blocking(`data.reviewctl.lib.paths.secret[f.path]`), `p/a.rego:5: data.reviewctl.lib.paths.secret does not exist`},
		"list as all data":      {"data.json", "[1]", `p/data.json must hold an object`},
		"key repeated in data":  {"data.json", `{"a": 1, "a": 2}`, `p/data.json:1: does not parse: the key "a" is repeated`},
		"data that expands":     {"data.yaml", "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 900) + "]", `aliases expand past the limit`},
		"config as data":        {"a.rego", blocking(`data.quorum.min == 1`), `data.quorum.min does not exist`},
		"network":               {"a.rego", blocking(`http.send({})`), `p/a.rego:5: the built-in http.send is forbidden`},
		"clock":                 {"a.rego", blocking(`time.now_ns() > 0`), `use input.now`},
		"environment":           {"a.rego", blocking(`opa.runtime().env`), `opa.runtime is forbidden`},
		"randomness":            {"a.rego", blocking(`rand.intn("a", 2) == 1`), `rand.intn is forbidden`},
		"smuggled built-in":     {"a.rego", blocking(`count({}) with count as http.send`), `http.send is forbidden`},
		"remote schema":         {"a.rego", blocking(`json.match_schema({}, {})`), `json.match_schema is forbidden`},
		"time zone":             {"a.rego", blocking(`time.clock([0, "Local"])`), `"Local" differs`},
		"parameter's owner":     {"a.rego", blocking(`input.params["repo.b"].on`), `p/a.rego:5: input.params: there is no rule "repo.b"`},
		"rule id":               {"config.yaml", "rules:\n  gate.importnt: {enabled: false}\n", `p/config.yaml:2: rules.gate.importnt: there is no rule "gate.importnt"; did you mean "gate.important"?`},
		"id without group":      {"config.yaml", "rules:\n  invented: {enabled: false}\n", `did you mean "calibration.invented"?`},
		"parameter":             {"config.yaml", "rules:\n  gate.important:\n    agreemnt: 2\n", `p/config.yaml:3: rules.gate.important.agreemnt: the rule gate.important has no parameter "agreemnt"; did you mean "agreement"?`},
		"parameter's type":      {"config.yaml", "rules: {gate.important: {agreement: two}}", `want a number, got a string`},
		"parameter's value":     {"config.yaml", "rules: {hygiene.todo: {severity: critcal}}", `did you mean "critical"?`},
		"parameter's glob":      {"config.yaml", "rules: {bats.comparison: {paths: ['[']}}", `is not a glob`},
		"parameter's items":     {"config.yaml", "rules: {gate.important: {except_impacts: [data_loss]}}", `did you mean "data-loss"?`},
		"config's name":         {"confg.yaml", "quorum: {min: 0}", `p/confg.yaml would not be read`},
		"convention's kind":     {"config.yaml", "conventions: [{id: a, message: b}]", `exactly one of forbid, require and subject`},
		"pattern":               {"config.yaml", "conventions: [{id: a, message: b, forbid: '('}]", `missing closing )`},
		"backspace":             {"config.yaml", `conventions: [{id: a, message: b, forbid: "\bx"}]`, `single quotes`},
		"pattern's last line":   {"config.yaml", "conventions:\n- id: a\n  message: b\n  forbid: |\n    x\n", `line break`},
		"backslashes":           {"config.yaml", `conventions: [{id: a, message: b, forbid: x, paths: ['src\*.go']}]`, `separate folders with /`},
		"waiver for anything":   {"config.yaml", "waivers: [{reason: a, owner: b}]", `names either a finding, or a rule`},
		"waiver's date":         {"config.yaml", "waivers: [{rule: r, reason: a, owner: b, expires: 2026-02-30}]", `not a day of the calendar`},
		"level":                 {"config.yaml", "reviewers: [{name: a, levels: {warnings: important}}]", `did you mean "warning"?`},
		"glob for the root":     {"config.yaml", "conventions: [{id: a, message: b, forbid: x, paths: [./]}]", `write "**" for every file`},
		"Go's package pattern":  {"config.yaml", "conventions: [{id: a, message: b, forbid: x, paths: [svc/...]}]", `a folder's name alone`},
		"space in a glob's set": {"config.yaml", "conventions: [{id: a, message: b, forbid: x, paths: ['*.{py, go}']}]", `spaces count`},
		"space after a glob":    {"config.yaml", "conventions: [{id: a, message: b, forbid: x, paths: ['*.go ']}]", `spaces count`},
		"two globs in one":      {"config.yaml", "conventions: [{id: a, message: b, forbid: x, paths: ['*.go *.py']}]", `spaces count`},
		"negated glob":          {"config.yaml", "conventions: [{id: a, message: b, forbid: x, paths: ['!a']}]", `list it under except`},
		"rule's pattern":        {"a.rego", blocking(`regex.match("(", f.path)`), `p/a.rego:5: error parsing regexp: missing closing )`},
		"pattern in a rule":     {"a.rego", blocking(`regex.replace(f.path, bad, "") == ""`) + "bad := `(?!a)`\n", `p/a.rego:7: error parsing regexp`},
		"category's case":       {"a.rego", blocking(`f.category == "Security"`), `did you mean "security"?`},
		"value's type":          {"a.rego", blocking(`f.line == "10"`), `p/a.rego:5: this compares number with string`},
		"typo in a message":     {"a.rego", header + "block contains {\"finding\": f.id, \"reason\": f.locations[0].pth} if some f in input.findings\n", `did you mean "path"?`},
		"reviewer twice":        {"config.yaml", "reviewers: [{name: a}, {name: A}]", `listed twice`},
	} {
		if _, err := load(map[string]string{c.file: c.content}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s:\n got %v\nwant %s", name, err, c.want)
		}
	}
}

func TestSoundPoliciesLoad(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"helpers": {
			"a.rego":   blocking("bad(f); data.reviewctl.lib.mine.on") + "default limit := 1\nbad(f) if f.line > limit\n",
			"lib.rego": "package reviewctl.lib.mine\non := true\nspare := 1\n",
		},
		"else":                       {"a.rego": blocking("level(f) > 0") + "level(f) := 1 if f.line > 1\nelse := fallback\nfallback := 2\n"},
		"own data's values":          {"a.rego": blocking(`some s in data.services; s.severity == "high"; hit(s, f)`) + "hit(z, f) if z.owners[_] == f.path\n", "data.yaml": "services: []"},
		"own parameters":             {"a.rego": blocking(`p := input.params["repo.a"]; p.severity == "high"`), "config.yml": "rules: {repo.a: {severity: high}}"},
		"one function for two kinds": {"a.rego": blocking(`named(f); named(f.sources[0]); named(object.get(f, "x", {}))`) + "named(x) if x.reviewer\nnamed(x) if x.other\n"},
		"comprehension":              {"a.rego": header + `block := {{"finding": f.id, "reason": "no"} | some f in input.findings}`},
		"own objects":                {"a.rego": blocking(`big({"lines": 3})`) + "big(x) if x.lines > 2\n"},
		"undeclared parameter":       {"a.rego": blocking(`f.line > input.params["repo.a"].limit`), "config.yml": "rules: {repo.a: {limit: 3}}"},
		"levels and globs":           {"config.yaml": "reviewers: [{name: a, levels: {Warning: important, warn: important}}]\nconventions: [{id: a, message: b, forbid: x, paths: ['**', my docs/, .github/]}]"},
		"data that is a list":        {"a.rego": blocking(`f.path in data.owned`), "owned/data.json": `["a.go", null, {"b": null}, 1.5]`},
		"data":                       {"a.rego": blocking(`f.path in data.owned.paths`), "owned/data.yaml": "paths: [a.go]"},
	} {
		if _, err := load(files); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAParameterWithNoValueIsReported(t *testing.T) {
	policy, err := load(map[string]string{"a.rego": blocking(`f.line > input.params["repo.a"].limit`)})
	if err != nil || len(policy.Warnings()) != 1 || !strings.Contains(policy.Warnings()[0].Reason, `p/a.rego:5 reads the parameter "limit"`) {
		t.Errorf("got %v", err)
	}
}

// No run spends time on checking the built-in rules, so this test loads them as if a repository had written them.
func TestBuiltInRulesPassTheChecksOfARepositorysRules(t *testing.T) {
	files := map[string]string{}
	err := fs.WalkDir(policies.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.rego") {
			return err
		}
		content, err := policies.FS.ReadFile(name)
		files[name] = strings.Replace(string(content), "package reviewctl.rules.", "package reviewctl.rules.copy_", 1)
		if _, missing := fs.Stat(policies.FS, strings.Replace(name, ".rego", "_test.rego", 1)); missing != nil && strings.Contains(name, "/rules/") {
			t.Errorf("%s has no test", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	policy, err := load(files)
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range policy.Rules() {
		if rule.Description == "" {
			t.Errorf("%s has no description", rule.ID)
		}
	}
}

func TestMalformedResultsGiveNoVerdict(t *testing.T) {
	for element, want := range map[string]string{
		`block contains "no"`:                                                 "want an object",
		`block contains {"finding": id}`:                                      `"reason" must be a string`,
		`block contains {"finding": "nope", "reason": "r"}`:                   "not the id of one of input.findings",
		`at_most contains {"finding": id, "severity": "low", "reason": "r"}`:  `"severity" is "low"`,
		`settle contains {"finding": id, "status": "dropped", "reason": "r"}`: `"status" is "dropped"`,
		`raise contains {"title": "t"}`:                                       "severity",
		`raise contains {"title": "t", "severity": "important", "pth": "a"}`:  "pth",
	} {
		policy, err := load(map[string]string{"a.rego": header + strings.Replace(element, ": id", ": input.findings[0].id", 1)})
		if err != nil {
			t.Fatalf("%s: %v", element, err)
		}
		_, err = engine.Evaluate(context.Background(), engine.Input{Policy: policy, Now: today, Reviews: oneFinding()})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "p/a.rego:3: ") {
			t.Errorf("%s:\n got %v\nwant %s", element, err, want)
		}
	}
}

func TestEffectsCombineWhateverTheirOrder(t *testing.T) {
	type outcome struct {
		schemas.Severity
		schemas.Status
		blocking bool
	}
	for effects, want := range map[string]outcome{
		"at_most:important at_most:suggestion":      {schemas.Suggestion, schemas.Open, false},
		"at_most:suggestion at_least:important":     {schemas.Important, schemas.Open, true},
		"at_least:important at_least:critical":      {schemas.Critical, schemas.Open, true},
		"drop block":                                {schemas.Important, schemas.Dropped, false},
		"drop at_least:suggestion":                  {schemas.Important, schemas.Open, true},
		"settle:deferred settle:waived block":       {schemas.Important, schemas.Waived, false},
		"settle:declined settle:fixed":              {schemas.Important, schemas.Fixed, false},
		"block excuse":                              {schemas.Important, schemas.Open, false},
		"at_most:critical at_least:suggestion fold": {schemas.Important, schemas.Open, true},
	} {
		rule := header
		for effect := range strings.FieldsSeq(effects) {
			set, value, _ := strings.Cut(effect, ":")
			extra := map[string]string{"at_most": "severity", "at_least": "severity", "settle": "status"}[set]
			if extra != "" {
				extra = `, "` + extra + `": "` + value + `"`
			}
			rule += set + ` contains {"finding": input.findings[0].id, "reason": "r"` + extra + "}\n"
		}
		policy, err := load(map[string]string{"a.rego": rule})
		if err != nil {
			t.Fatal(err)
		}
		f := evaluate(t, engine.Input{Policy: policy, Now: today, Reviews: oneFinding()}).Report.Findings[0]
		if got := (outcome{f.Severity, f.Status, f.Blocking}); got != want || f.Folded {
			t.Errorf("%s: got %v, want %v", effects, got, want)
		}
	}
}

func oneFinding() []schemas.Review {
	return []schemas.Review{{Reviewer: schemas.Reviewer{Name: "ann"}, Findings: []schemas.Finding{{Title: "A leak", Severity: schemas.Important}}}}
}

func FuzzLoadPolicy(f *testing.F) {
	f.Add(blocking(`f.severity == "critical"; input.params["repo.a"].on`), "rules: {repo.a: {on: true}}")
	f.Add("# METADATA\n# custom: {parameters: {a: 1}}\npackage reviewctl.lib\nf(x) := x.a", "waivers: [{rule: a, path: '{', reason: b, owner: c}]")
	f.Fuzz(func(t *testing.T, rego, config string) {
		if policy, err := load(map[string]string{"a.rego": rego, "config.yaml": config}); (policy == nil) == (err == nil) {
			t.Errorf("got policy %v and error %v", policy, err)
		}
	})
}
