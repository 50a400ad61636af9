package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/internal/retry"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const maxResponse = 32 << 20

// needsModel is the check that all HTTP adapters make.
func needsModel(c schemas.RunConfig) error {
	switch {
	case c.Model == "":
		return fmt.Errorf("it needs a model: set model, or write --with %s:MODEL", c.Adapter)
	case len(c.Command) > 0:
		return errors.New("an HTTP adapter runs no command; remove it")
	}
	return nil
}

// post sends JSON and decodes the answer, with retries.
func (c *Call) post(ctx context.Context, url string, header http.Header, request, into any) (response, error) {
	body := []byte(compact(request))
	var got response
	var failure error
	err := retry.Loop{
		Tries: c.job.retries() + 1,
		Wait:  func(_ error, retries int) (time.Duration, bool) { return got.wait(retries), got.retryable() },
		Sleep: func(ctx context.Context, wait time.Duration) error {
			c.job.progress("trying again in %s: %v", wait.Round(100*time.Millisecond), failure)
			return retry.Sleep(ctx, wait)
		},
	}.Do(ctx, func() error {
		if got, failure = send(ctx, url, header, body); failure == nil && got.status != http.StatusOK {
			failure = c.refused(got.status, got.message())
		}
		return failure
	})
	if err != nil {
		return got, err
	}
	if err := json.Unmarshal(got.body, into); err != nil {
		return got, fmt.Errorf("the server's answer is not the API's JSON (%w); check base_url", err)
	}
	return got, nil
}

func send(ctx context.Context, url string, header http.Header, body []byte) (response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return response{}, err
	}
	request.Header = header.Clone()
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "reviewctl")
	// A redirect would take the key and the code elsewhere.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	answer, err := client.Do(request)
	if err != nil {
		return response{}, err
	}
	defer answer.Body.Close()
	rest := &io.LimitedReader{R: answer.Body, N: maxResponse + 1}
	data, err := text.ReadAll(rest, maxResponse)
	got := response{status: answer.StatusCode, header: answer.Header, body: data}
	if err != nil {
		if rest.N > 0 {
			got.status = 0 // the connection was lost
		}
		return got, fmt.Errorf("reading the server's answer: %w", err)
	}
	got.status = got.trueStatus()
	return got, nil
}

// refused words an error of a model's API. The status is 0 when it is not known.
func (c *Call) refused(status int, message string) error {
	message = text.Clip(text.Line(c.job.task.Redact.Replace(message)), maxTail)
	if status >= http.StatusMultipleChoices {
		message = fmt.Sprintf("HTTP %d: %s", status, message)
	}
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden || strings.Contains(message, "status 401"):
		message += "; check " + cmp.Or(c.job.keyVariable, "its key or login")
	case status == http.StatusNotFound || status/100 == 3:
		message += "; check its model and base_url"
	}
	return errors.New("the model's API failed: " + message)
}

// stopped words an answer that did not come to its end.
func stopped(reason string, cutOff bool) error {
	if cutOff {
		return fmt.Errorf("the answer was cut off (%s); allow more output tokens, or lower the effort", reason)
	}
	return fmt.Errorf("the model did not finish its answer (%s)", reason)
}
