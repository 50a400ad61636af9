package forge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/text"
)

const (
	maxAnswer      = 64 << 20
	maxRedirects   = 5
	requestTimeout = 2 * time.Minute
)

// Config names a pull request and says how to reach it.
type Config struct {
	// URL is the address of the server or of its API.
	URL string
	// Repo is OWNER/NAME. On GitLab the owner may be GROUP/SUBGROUP.
	Repo   string
	Number int
	// Token is called for each request, so it can renew a short-lived token. Nil sends none.
	Token func(context.Context) (string, error)
	// Transport is http.DefaultTransport if nil. It sees only requests for the forge's own host, so it may
	// add credentials itself.
	Transport http.RoundTripper
	Sleep     Sleeper
}

// Parse checks the address, the repository and the number.
func (c Config) Parse() (server *url.URL, owner, name string, err error) {
	server, err = url.Parse(strings.TrimRight(c.URL, "/"))
	// The address is not repeated, because a wrong one may hold a password.
	if err != nil || server.Host == "" || server.Scheme != "https" && server.Scheme != "http" {
		return nil, "", "", errors.New("the forge's URL must start with https:// or http:// and name a host")
	}
	if server.User != nil || server.RawQuery != "" || server.Fragment != "" {
		return nil, "", "", errors.New("the forge's URL must hold no credentials, query or fragment")
	}
	owner, name, _ = strings.Cut(c.Repo, "/")
	if !plainName(owner) || !plainName(name) {
		return nil, "", "", fmt.Errorf("the repository %q is not of the form OWNER/NAME", c.Repo)
	}
	if c.Number < 1 {
		return nil, "", "", fmt.Errorf("%d is not the number of a pull request", c.Number)
	}
	return server, owner, name, nil
}

// ParseNested is Parse for a forge whose groups have subgroups.
func (c Config) ParseNested() (server *url.URL, err error) {
	if parts := strings.Split(c.Repo, "/"); len(parts) > 2 && !slices.ContainsFunc(parts, func(s string) bool { return !plainName(s) }) {
		c.Repo = parts[0] + "/" + parts[1]
	}
	server, _, _, err = c.Parse()
	return server, err
}

func plainName(s string) bool {
	return strings.Trim(s, ".") != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.", r)
	})
}

// Client returns a client that speaks only to api's host, retries GET requests, bounds answers, and turns
// every refusal into an *Error.
func (c Config) Client(api *url.URL) *http.Client {
	return &http.Client{
		Transport: transport{c, api},
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			// A write that is redirected as a GET would seem to have succeeded.
			if len(via) > maxRedirects || next.Method != via[0].Method {
				return fmt.Errorf("the forge redirects %s %s; check its URL and the repository's name", via[0].Method, via[0].URL.Path)
			}
			return nil
		},
	}
}

type transport struct {
	Config
	api *url.URL
}

func (t transport) RoundTrip(req *http.Request) (resp *http.Response, err error) {
	if req.URL.Scheme != t.api.Scheme || !strings.EqualFold(req.URL.Host, t.api.Host) {
		return nil, fmt.Errorf("the forge redirects to %s://%s, which is not its URL; nothing was sent there", req.URL.Scheme, req.URL.Host)
	}
	if req.Method != http.MethodGet {
		return t.send(req)
	}
	err = t.Sleep.Retry(req.Context(), func() (err error) {
		resp, err = t.send(req) //nolint:bodyclose // it is in memory, and the caller's to close
		return err
	})
	return resp, err
}

func (t transport) send(req *http.Request) (*http.Response, error) {
	token, err := t.token(req.Context())
	if err != nil {
		return nil, err
	}
	resp, body, err := t.exchange(req, token)
	failure := &Error{Method: req.Method, Path: req.URL.Path}
	switch {
	case err != nil && req.Context().Err() != nil:
		return nil, context.Cause(req.Context())
	case err != nil:
		failure.Message = err.Error()
	case len(body) > maxAnswer:
		return nil, fmt.Errorf("%s %s: the forge's answer is larger than %d MiB", req.Method, req.URL.Path, maxAnswer>>20)
	case resp.StatusCode >= http.StatusBadRequest:
		failure.Status, failure.Message = resp.StatusCode, explanation(resp.StatusCode, body)
	case resp.StatusCode < http.StatusMultipleChoices && len(body) > 0 && !json.Valid(body):
		return nil, fmt.Errorf("%s %s: the answer is not JSON; check the forge's kind and URL", req.Method, req.URL.Path)
	case graphLimited(req, body):
		failure.Status, failure.Message = http.StatusTooManyRequests, "GraphQL rate limit"
	default:
		// go-github would refuse the next call by itself, where we would rather wait for the forge.
		resp.Header.Del("X-Ratelimit-Reset")
		if token != "" && req.Method == http.MethodPost && strings.HasSuffix(req.URL.Path, "/graphql") {
			body = bytes.ReplaceAll(body, []byte(token), []byte("[redacted]")) // its errors come with a 200
		}
		resp.Body, resp.ContentLength, resp.Request = io.NopCloser(bytes.NewReader(body)), int64(len(body)), req
		return resp, nil
	}
	if err == nil {
		failure.Limited, failure.Wait = rateLimit(failure.Status, resp.Header, failure.Message)
	}
	if token != "" {
		failure.Message = strings.ReplaceAll(failure.Message, token, "[redacted]")
	}
	failure.Message = text.Clip(text.Line(failure.Message), 300)
	return nil, failure
}

func (t transport) token(ctx context.Context) (string, error) {
	if t.Token == nil {
		return "", nil
	}
	token, err := t.Token(ctx)
	if err != nil {
		return "", fmt.Errorf("getting the forge's token: %w", err)
	}
	token = strings.TrimSpace(token)
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", errors.New("the forge's token holds a space, a line break or a character outside ASCII")
	}
	return token, nil
}

// exchange reads the whole answer, so that one that breaks off counts as a failed request.
func (t transport) exchange(req *http.Request, token string) (*http.Response, []byte, error) {
	ctx, cancel := context.WithTimeout(req.Context(), requestTimeout)
	defer cancel()
	req = req.Clone(ctx)
	req.Header.Set("User-Agent", "reviewctl")
	if token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	next := t.Transport
	if next == nil {
		next = http.DefaultTransport
	}
	resp, err := next.RoundTrip(req)
	if err != nil {
		return nil, nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxAnswer+1))
	return resp, body, err
}

func explanation(status int, body []byte) string {
	var answer struct {
		// GitLab gives a failed validation's message as an object, and a bad parameter or scope as Error.
		Message json.RawMessage
		Error   string
		Errors  []json.RawMessage
	}
	_ = json.Unmarshal(body, &answer) // a proxy's HTML page says no more than its status
	var message string
	if json.Unmarshal(answer.Message, &message) != nil {
		message = string(answer.Message)
	}
	message = cmp.Or(message, answer.Error, http.StatusText(status))
	if len(answer.Errors) > 0 {
		message += ": " + string(answer.Errors[0])
	}
	return message
}

// graphLimited spots GitHub's GraphQL rate limits, which come with a 200 and have their times in the headers.
// A secondary one is known only by its message.
func graphLimited(req *http.Request, body []byte) bool {
	var answer struct {
		Errors []struct{ Type, Message string }
	}
	if !strings.HasSuffix(req.URL.Path, "/graphql") || json.Unmarshal(body, &answer) != nil || len(answer.Errors) == 0 {
		return false
	}
	first := answer.Errors[0]
	return strings.HasPrefix(first.Type, "RATE_LIMIT") || namesLimit(first.Message)
}
