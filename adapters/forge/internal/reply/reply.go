// Package reply is what the forges' adapters share in reading answers.
package reply

import (
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/forge"
)

// The bounds on one list. A longer one is refused, since part of a discussion could hide a decision.
const (
	MaxItems = 10000
	maxBytes = 64 << 20
)

// Plain strips the wrapping that net/http puts around an error, which only repeats the request.
func Plain(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}

// Tally bounds a list that comes in pages.
type Tally struct {
	pages, items int
	bytes        int64
}

// Add counts a page, and returns forge.ErrTooMany once the list is past a bound.
func (t *Tally) Add(items int, page *http.Response) error {
	t.pages, t.items, t.bytes = t.pages+1, t.items+items, t.bytes+page.ContentLength
	if t.pages > MaxItems || t.items > MaxItems || t.bytes > maxBytes {
		return forge.ErrTooMany
	}
	return nil
}

// Present leaves out a list's nulls.
func Present[T any](list []*T) []*T {
	return slices.DeleteFunc(list, func(item *T) bool { return item == nil })
}

// First gives the numbers of the first n items of a list that comes in pages, which count from 1.
func First[T any](n int, number func(*T) int, page func(int) ([]*T, error)) (numbers []int, err error) {
	for i := 1; len(numbers) < n && i <= n; i++ {
		items, err := page(i)
		if err != nil || len(items) == 0 {
			return numbers, Plain(err)
		}
		for _, item := range Present(items) {
			numbers = append(numbers, number(item))
		}
	}
	return numbers[:min(n, len(numbers))], nil
}
