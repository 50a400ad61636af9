//go:build e2e

package githubtest

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"
)

// Descriptions are GitHub's published OpenAPI description and GraphQL schema.
type Descriptions struct {
	rest  *openapi3.T
	graph *ast.Schema
	// sound holds the digests of the exchanges that have passed, since tests repeat most of them many times.
	sound sync.Map
}

// Load reads the descriptions from the folder that make installs them in.
func Load(dir string) (*Descriptions, error) {
	restData, err := os.ReadFile(filepath.Join(dir, "api.github.com.json"))
	if err != nil {
		return nil, fmt.Errorf("%w; run this test with make e2e-forge, which installs GitHub's descriptions", err)
	}
	graphData, err := os.ReadFile(filepath.Join(dir, "schema.graphql"))
	if err != nil {
		return nil, err
	}
	d := &Descriptions{}
	if restData, err = extract(restData); err != nil {
		return nil, err
	}
	if d.rest, err = openapi3.NewLoader().LoadFromData(restData); err != nil {
		return nil, err
	}
	d.graph, err = gqlparser.LoadSchema(&ast.Source{Name: "schema.graphql", Input: string(graphData)})
	return d, err
}

// extract keeps the double's paths and what they refer to, since the whole description is slow to load.
func extract(data []byte) ([]byte, error) {
	var whole struct {
		OpenAPI    string
		Paths      map[string]json.RawMessage
		Components map[string]map[string]json.RawMessage
	}
	if err := json.Unmarshal(data, &whole); err != nil {
		return nil, err
	}
	paths, components := map[string]json.RawMessage{}, map[string]map[string]json.RawMessage{}
	reference := regexp.MustCompile(`"#/components/(\w+)/([^"/]+)`)
	var follow func(json.RawMessage)
	follow = func(part json.RawMessage) {
		for _, match := range reference.FindAllStringSubmatch(string(part), -1) {
			kind, name := match[1], match[2]
			if components[kind] == nil {
				components[kind] = map[string]json.RawMessage{}
			}
			if components[kind][name] == nil {
				components[kind][name] = whole.Components[kind][name]
				follow(components[kind][name])
			}
		}
	}
	for pattern := range routes() {
		if _, path, _ := strings.Cut(pattern, " "); whole.Paths[path] != nil {
			paths[path] = whole.Paths[path]
			follow(paths[path])
		}
	}
	return json.Marshal(object{"openapi": whole.OpenAPI, "paths": paths, "components": components})
}

// Check says how an exchange departs from the descriptions.
func (d *Descriptions) Check(e Exchange) error {
	digest := sha256.Sum256(fmt.Appendf(nil, "%s %s %s %v %d %d %s%s",
		e.Request.Method, e.Route, e.Request.URL.RequestURI(), e.Request.Header, e.Status, len(e.Body), e.Body, e.AnswerBody))
	if _, passed := d.sound.Load(digest); passed {
		return nil
	}
	check := d.checkREST
	if e.Route == "/graphql" {
		check = d.checkGraph
	}
	err := check(e)
	if err == nil {
		d.sound.Store(digest, true)
	}
	return err
}

func (d *Descriptions) checkREST(e Exchange) error {
	item := d.rest.Paths.Value(e.Route)
	if item == nil || item.GetOperation(e.Request.Method) == nil {
		return fmt.Errorf("there is no operation %s %s", e.Request.Method, e.Route)
	}
	request := e.Request.Clone(e.Request.Context())
	request.Body = io.NopCloser(bytes.NewReader(e.Body))
	in := &openapi3filter.RequestValidationInput{
		Request: request, PathParams: map[string]string{},
		Route: &routers.Route{Spec: d.rest, Path: e.Route, PathItem: item, Method: request.Method, Operation: item.GetOperation(request.Method)},
		// The description lists only some of an operation's refusals.
		Options: &openapi3filter.Options{SkipSettingDefaults: true, IncludeResponseStatus: e.Status < http.StatusBadRequest},
	}
	for part := range strings.SplitSeq(e.Route, "/") {
		if name := strings.Trim(part, "{}"); name != part {
			in.PathParams[name] = e.Request.PathValue(name)
		}
	}
	if err := openapi3filter.ValidateRequest(request.Context(), in); err != nil {
		return err
	}
	return openapi3filter.ValidateResponse(request.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: in, Options: in.Options, Status: e.Status,
		Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(bytes.NewReader(e.AnswerBody)),
	})
}

func (d *Descriptions) checkGraph(e Exchange) error {
	var in struct {
		Query     string
		Variables object
	}
	decoder := json.NewDecoder(bytes.NewReader(e.Body))
	decoder.UseNumber()
	if err := decoder.Decode(&in); err != nil {
		return err
	}
	query, problems := gqlparser.LoadQueryWithRules(d.graph, in.Query, nil)
	if problems != nil {
		return problems
	}
	if _, err := validator.VariableValues(d.graph, query.Operations[0], in.Variables); err != nil {
		return err
	}
	var answer struct{ Data object }
	if err := json.Unmarshal(e.AnswerBody, &answer); err != nil || answer.Data == nil {
		return err
	}
	return selected(query.Operations[0].SelectionSet, answer.Data)
}

func fields(set ast.SelectionSet) (list []*ast.Field) {
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.Field:
			list = append(list, s)
		case *ast.InlineFragment:
			list = append(list, fields(s.SelectionSet)...)
		}
	}
	return list
}

// selected checks that an answer has just the fields that were asked for, each of its type.
func selected(set ast.SelectionSet, answer object) error {
	asked := fields(set)
	if len(asked) != len(answer) {
		return fmt.Errorf("%d fields were asked for, but the answer is %v", len(asked), answer)
	}
	for _, field := range asked {
		value, present := answer[field.Alias]
		if !present {
			return fmt.Errorf("the answer lacks %s", field.Alias)
		}
		if err := typed(field, field.Definition.Type, value); err != nil {
			return err
		}
	}
	return nil
}

func typed(field *ast.Field, want *ast.Type, value any) error {
	ok := false
	switch value := value.(type) {
	case nil:
		ok = !want.NonNull
	case bool:
		ok = want.NamedType == "Boolean"
	case float64:
		ok = want.NamedType == "Int"
	case string:
		ok = want.NamedType == "String" || want.NamedType == "GitObjectID" || want.NamedType == "ID" || want.NamedType == "DateTime"
	case object:
		if want.Elem == nil && field.SelectionSet != nil {
			return selected(field.SelectionSet, value)
		}
	case []any:
		ok = want.Elem != nil
		for i := 0; ok && i < len(value); i++ {
			if err := typed(field, want.Elem, value[i]); err != nil {
				return err
			}
		}
	}
	if !ok {
		return fmt.Errorf("%s is %v, which is no %s", field.Alias, value, want)
	}
	return nil
}
