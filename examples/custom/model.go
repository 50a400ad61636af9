package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// gateway speaks to a company's own model server, which takes a prompt as plain text and answers in plain text.
type gateway struct{}

func (gateway) Describe(schemas.RunConfig) (model.Needs, error) {
	return model.Needs{Keys: []string{"GATEWAY_KEY"}, URLVariable: "GATEWAY_URL", DefaultURL: "https://models.example.com/ask"}, nil
}

func (gateway) Ask(ctx context.Context, call *model.Call) (model.Answer, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, call.Endpoint, strings.NewReader(call.Prompt))
	if err != nil {
		return model.Answer{}, err
	}
	request.Header.Set("Authorization", "Bearer "+call.Key)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return model.Answer{}, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return model.Answer{}, fmt.Errorf("the gateway answered %s", response.Status)
	}
	answer, err := text.ReadAll(response.Body, schemas.MaxBytes)
	return model.Answer{Text: string(answer)}, err
}
