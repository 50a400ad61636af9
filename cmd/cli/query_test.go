package cli

import (
	"context"
	"encoding/json"

	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/rogpeppe/go-internal/testscript"
)

// query FILE REGO demands that a Rego query holds, with a JSON file (or stdout) as its input.
func query(ts *testscript.TestScript, negated bool, args []string) {
	var input any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &input))
	results, err := rego.New(
		rego.Module("query.rego", "package query\nholds if {\n"+args[1]+"\n}"),
		rego.Query("data.query.holds"),
		rego.Input(input),
	).Eval(context.Background())
	ts.Check(err)
	if results.Allowed() == negated {
		ts.Logf("%s", ts.ReadFile(args[0]))
		ts.Fatalf("the query is %t", negated)
	}
}
