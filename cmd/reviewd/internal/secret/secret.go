// Package secret keeps the bot's secrets out of its logs, statuses and pages.
package secret

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"html"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const mask = "[redacted]"

// minLength keeps a placeholder key such as "none" from being cut out of every message.
const minLength = 6

// Set is the secrets to hide. Its zero value is ready, and it is safe for concurrent use.
type Set struct {
	mu       sync.Mutex
	expiry   map[string]time.Time
	replacer *strings.Replacer
}

// Add hides values for good.
func (s *Set) Add(values ...string) {
	for _, value := range values {
		s.AddUntil(value, time.Time{})
	}
}

// AddUntil hides a value at least until it has expired, as it is and as it looks when it is escaped.
func (s *Set) AddUntil(value string, expiry time.Time) {
	if len(value) < minLength {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.expiry == nil {
		s.expiry = map[string]time.Time{}
	}
	s.expiry[value] = expiry

	var forms []string
	for value, expiry := range s.expiry {
		if !expiry.IsZero() && time.Since(expiry) > time.Hour {
			delete(s.expiry, value)
			continue
		}
		quoted := strconv.Quote(value)
		encoded, _ := json.Marshal(value)
		forms = append(forms, value, quoted[1:len(quoted)-1], string(encoded[1:len(encoded)-1]),
			html.EscapeString(value), url.QueryEscape(value), Basic(value))
	}
	// The longest goes first, or a secret that starts another would leave the other's end showing.
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var pairs []string
	for _, form := range slices.Compact(forms) {
		pairs = append(pairs, form, mask)
	}
	s.replacer = strings.NewReplacer(pairs...)
}

// Basic is a forge's token as the credentials that git sends.
func Basic(token string) string {
	return base64.StdEncoding.EncodeToString([]byte("x-access-token:" + token))
}

// Redact returns text without the secrets.
func (s *Set) Redact(text string) string {
	s.mu.Lock()
	replacer := s.replacer
	s.mu.Unlock()
	if replacer == nil {
		return text
	}
	return replacer.Replace(text)
}

// Writer redacts each write to w. A log handler writes a whole record at a time, so no secret is split.
func (s *Set) Writer(w io.Writer) io.Writer { return writer{s, w} }

type writer struct {
	set *Set
	to  io.Writer
}

func (w writer) Write(p []byte) (int, error) {
	if _, err := io.WriteString(w.to, w.set.Redact(string(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}
