package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/internal/retry"
)

const longestWait = 8 * time.Second

// response is what a server answered. Its status is 0 if it did not.
type response struct {
	status int
	header http.Header
	body   []byte
	// events hold the answer, if the status is 200.
	events [][]byte
}

// spent are the words of a 429 that is about billing or a daily quota, not pace: OpenAI's, Anthropic's and Gemini's.
var spent = []string{
	"insufficient_quota", "credit_balance_exhausted", "spend_limit_exceeded", "usage_limit_exceeded",
	"enforced_spend_limit_reached", "PerDay",
}

// retryable follows the rules that the vendors' own clients share.
func (r response) retryable() bool {
	if advice, err := strconv.ParseBool(r.header.Get("X-Should-Retry")); err == nil {
		return advice
	}
	switch r.status {
	case 0, http.StatusRequestTimeout, http.StatusConflict:
		return true
	case http.StatusTooManyRequests:
		return !r.says(spent...)
	}
	return r.status >= http.StatusInternalServerError
}

func (r response) wait(attempt int) time.Duration {
	if wait, err := time.ParseDuration(r.header.Get("Retry-After-Ms") + "ms"); err == nil && wait >= 0 {
		return wait
	}
	if wait, ok := retry.After(r.header); ok {
		return wait
	}
	for _, detail := range r.fault().Details {
		if wait, err := time.ParseDuration(detail.RetryDelay); err == nil && wait >= 0 {
			return wait
		}
	}
	wait := min(retry.FirstWait<<min(attempt, 10), longestWait)
	return wait - rand.N(wait/4)
}

// apiError is the error in a body. Only Gemini gives details.
type apiError struct {
	Type, Message string
	Code          any
	Details       []struct{ RetryDelay string }
}

func (r response) fault() apiError {
	var parsed struct {
		apiError
		Error    apiError
		Response struct{ Error apiError }
		Choices  []struct{ Error *apiError }
	}
	// Gemini wraps the object in a list. What has another shape stays empty.
	_ = json.NewDecoder(bytes.NewReader(bytes.TrimLeft(r.body, "[ \r\n"))).Decode(&parsed)
	if len(parsed.Choices) > 0 && parsed.Choices[0].Error != nil { // a provider behind OpenRouter failed midway
		return *parsed.Choices[0].Error
	}
	for _, fault := range []apiError{parsed.Error, parsed.Response.Error} {
		if fault.Message != "" {
			return fault
		}
	}
	// An event may be the error itself. Some gateways put a message beside a good answer.
	if strings.Contains(parsed.Type, "error") {
		return parsed.apiError
	}
	return apiError{}
}

func (r response) message() string { return cmp.Or(r.fault().Message, string(r.body)) }

// statusOf gives the passing faults that a stream reports by name.
var statusOf = map[string]int{
	"overloaded_error": 529, "api_error": 500, "server_error": 500, "rate_limit_error": 429, "rate_limit_exceeded": 429,
}

// trueStatus sees through the 200 that a server has already sent when its model fails.
func (r response) trueStatus() int {
	fault := r.fault()
	if r.status != http.StatusOK || fault.Message == "" {
		return r.status
	}
	if code, _ := fault.Code.(float64); code >= 400 && code < 600 {
		return int(code)
	}
	name, _ := fault.Code.(string)
	return cmp.Or(statusOf[name], statusOf[fault.Type], r.status)
}

// rejects reports whether the server refused the request for something that it calls by one of these words.
func (r response) rejects(words ...string) bool {
	return (r.status == http.StatusBadRequest || r.status == http.StatusUnprocessableEntity) && r.says(words...)
}

func (r response) says(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(r.body, []byte(word)) })
}
