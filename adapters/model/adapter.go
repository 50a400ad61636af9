package model

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// Adapter speaks to one kind of reviewer. It only carries text: prompts, budgets, validation and redaction are done
// for it. It must be safe for concurrent use.
type Adapter interface {
	// Describe says what the adapter needs, or what is wrong with the settings.
	Describe(schemas.RunConfig) (Needs, error)
	// Ask sends one prompt. Even with an error, the answer's usage counts, and so do the findings in its text.
	Ask(context.Context, *Call) (Answer, error)
}

// Needs is what an adapter needs.
type Needs struct {
	// Program is an agent's CLI, which gets a checkout. Without one, the prompt holds the diff and the code around it.
	Program string
	// Keys are the vendor's variables for the key, best first.
	Keys        []string
	KeyOptional bool
	// URLVariable is the vendor's variable for the endpoint, and DefaultURL is its own endpoint.
	URLVariable, DefaultURL string

	// install is the program's npm package, and login the file that holds its login, from the home folder.
	install, login string
}

// Call is one prompt to send.
type Call struct {
	Prompt string
	// Schema is the JSON Schema of the answer. The prompt holds it too.
	Schema        json.RawMessage
	Settings      schemas.RunConfig
	Key, Endpoint string
	// Header holds the configured headers, with the values of their variables.
	Header http.Header

	job *Job
	// interrupted holds the text of each try that broke off.
	interrupted []string
}

// Answer is what came back, before it is validated. Model may be empty.
type Answer struct {
	Text, Model string
	Usage       schemas.Usage
}

var adapters = map[string]Adapter{}

// Register lets a config and --with name an adapter. Call it before anything else of this package, as from an init
// function. It panics if the name is taken, is not in lower case, or has a colon or a comma.
func Register(name string, adapter Adapter) {
	if adapter == nil || adapters[name] != nil || name == "" || name != strings.ToLower(name) || strings.ContainsAny(name, ":,") {
		panic(fmt.Sprintf("model: cannot register an adapter as %q", name))
	}
	adapters[name] = adapter
}

// Adapters lists the adapters' names.
func Adapters() []string { return slices.Sorted(maps.Keys(adapters)) }

// CheckAdapters reports the reviewers whose adapter is not registered, which the config's schema cannot know. The
// file and its content give the place.
func CheckAdapters(reviewers []schemas.ReviewerConfig, file string, content []byte) error {
	var problems schemas.Problems
	for i, reviewer := range reviewers {
		if reviewer.Adapter == "" || adapters[reviewer.Adapter] != nil {
			continue
		}
		advice := suggest.Hint(reviewer.Adapter, Adapters(), "choose from "+strings.Join(Adapters(), ", "))
		problems = append(problems, schemas.Problem{
			File: file, Line: schemas.Line(content, "reviewers", strconv.Itoa(i), "adapter"), Field: fmt.Sprintf("reviewers[%d].adapter", i),
			Message: fmt.Sprintf("there is no adapter %q; %s", reviewer.Adapter, advice),
		})
	}
	if problems == nil {
		return nil
	}
	return problems
}
