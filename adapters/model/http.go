package model

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/internal/retry"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// maxResponse leaves room for a stream, which takes a few hundred bytes for each token.
const maxResponse = 64 << 20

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

// fallback asks for less of a server that refuses a request in one of these words.
type fallback struct {
	words []string
	apply func(response)
}

func without(request object, fields ...string) func(response) {
	return func(response) {
		for _, field := range fields {
			delete(request, field)
		}
	}
}

// schemaWords adds to an API's words for structured output those for a schema that is too much for the server. The
// prompt holds the schema too, so a request can do without.
func schemaWords(words ...string) []string {
	return append(words, "compiled grammar", "too complex for compilation")
}

// reader takes an API's answer out of a response. With an error, it still gives the text so far.
type reader func(*Call, response) (Answer, error)

// post sends a request to a path below the endpoint. Each fallback is used at most once.
func (c *Call) post(ctx context.Context, path string, header http.Header, request object, read reader, fallbacks ...fallback) (response, error) {
	address, err := url.Parse(c.Endpoint)
	if err != nil {
		return response{}, err
	}
	if strings.HasPrefix(path, "/v1/") && strings.HasSuffix(strings.TrimRight(address.Path, "/"), "/v1") {
		path = path[len("/v1"):]
	}
	maps.Copy(header, c.Header)
	for {
		got, err := c.sendWithRetries(ctx, address.JoinPath(path).String(), header, []byte(compact(request)), read)
		at := slices.IndexFunc(fallbacks, func(f fallback) bool { return got.rejects(f.words...) })
		if at < 0 {
			return got, err
		}
		fallbacks[at].apply(got)
		fallbacks = slices.Delete(fallbacks, at, at+1)
	}
}

func (c *Call) sendWithRetries(ctx context.Context, address string, header http.Header, body []byte, read reader) (response, error) {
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
		if got, failure = send(ctx, address, header, body); failure == nil && (got.status != http.StatusOK || got.fault().Message != "") {
			failure = c.refused(got.status, got.message())
		}
		if failure != nil {
			begun, _ := read(c, got) // It fails for the same cause.
			c.interrupted = append(c.interrupted, begun.Text)
		}
		return failure
	})
	return got, err
}

func send(ctx context.Context, address string, header http.Header, body []byte) (response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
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
	var broken error
	if got.status == http.StatusOK {
		broken = got.split()
	}
	switch {
	case err != nil:
		if rest.N > 0 {
			got.status = 0 // the connection was lost
		}
		return got, fmt.Errorf("reading the server's answer: %w", err)
	case broken != nil:
		return response{events: got.events}, broken
	}
	got.status = got.trueStatus()
	return got, nil
}

var overContext = regexp.MustCompile(`(?i)context.(size|length|window)|prompt is too long`)

// refused words an error of a model's API. The status is 0 when it is not known.
func (c *Call) refused(status int, message string) error {
	message = text.Clip(text.Line(c.job.task.Redact.Replace(message)), maxTail)
	if status >= http.StatusMultipleChoices {
		message = fmt.Sprintf("HTTP %d: %s", status, message)
	}
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden || strings.Contains(message, "status 401"):
		message += "; check " + cmp.Or(c.job.keyVariable, strings.Join(c.job.headerVariables(), " and "), "its key or login")
	case status == http.StatusNotFound || status/100 == 3:
		message += "; check its model and base_url"
	case overContext.MatchString(message) && !c.job.RunsProgram():
		message += "; lower its context_tokens, or give the server a larger context"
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
