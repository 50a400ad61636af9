package model_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/schemas"
)

// inHouse stands for a client of a company's own model.
type inHouse struct{}

func (inHouse) Describe(schemas.RunConfig) (model.Needs, error) { return model.Needs{}, nil }

func (inHouse) Ask(_ context.Context, call *model.Call) (model.Answer, error) {
	if !strings.Contains(call.Prompt, "+panic(err)") {
		return model.Answer{}, fmt.Errorf("%s was not sent the diff", call.Settings.Model)
	}
	return model.Answer{Text: `{"findings": [{"title": "It panics", "severity": "important", "locations": [{"path": "a.go"}]}]}`}, nil
}

func init() { model.Register("in-house", inHouse{}) }

// Once it is registered, a config can name the adapter. A program that then calls cli.Main is reviewctl with it.
func ExampleRegister() {
	file := []byte("reviewers: [{name: ours, adapter: in-house, model: large}]")
	var config schemas.Config
	fmt.Println(schemas.Decode("config", "config.yaml", file, &config), model.CheckAdapters(config.Reviewers, "config.yaml", file))

	reviewer, _ := model.New(config.Reviewers[0], os.Getenv, time.Minute)
	job, _ := reviewer.Plan(model.Task{Redact: strings.NewReplacer(), Change: &schemas.Change{Files: []schemas.File{
		{Path: "a.go", Status: schemas.FileAdded, Hunks: []schemas.Hunk{{Lines: []string{"+panic(err)"}}}},
	}}})
	review, _ := job.Run(context.Background())
	fmt.Println(review.Reviewer.Name, review.Status, review.Findings[0].Title)
	// Output:
	// <nil> <nil>
	// ours complete It panics
}
