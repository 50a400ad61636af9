package forge

import (
	"errors"
	"fmt"
	"net/http"
	"time"
)

// ErrTooMany is the answer to a list that is too long to be read whole.
var ErrTooMany = errors.New("the pull request has a list of comments, reviews or events with more than 10,000 items or 64 MiB")

// Error is a request that failed. Status is 0 if no whole answer came.
type Error struct {
	Method, Path string
	Status       int
	Message      string
	// Limited is set for a rate limit, and Wait is then how long the forge asks for.
	Limited bool
	Wait    time.Duration
}

func (e *Error) Error() string {
	if e.Status == 0 {
		return fmt.Sprintf("%s %s: %s", e.Method, e.Path, e.Message)
	}
	return fmt.Sprintf("%s %s: the forge answered %d: %s", e.Method, e.Path, e.Status, e.Message)
}

// Answered says whether err is the forge's answer with that HTTP status, and no rate limit.
func Answered(err error, status int) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Status == status && !e.Limited
}

// Denied says whether the token may not do what was asked.
func Denied(err error) bool { return Answered(err, http.StatusForbidden) }

// Missing says whether the forge has no such thing, or hides it.
func Missing(err error) bool { return Answered(err, http.StatusNotFound) }

// Unavailable says whether a call is not open to the token, or the forge has no such call. GitHub answers 404
// to a person's token that may not write.
func Unavailable(err error) bool {
	return Denied(err) || Missing(err) || Answered(err, http.StatusMethodNotAllowed) || Answered(err, http.StatusNotImplemented)
}

// Transient says whether trying again could help. A write that failed in this way may still have been made.
func Transient(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && (e.Limited || e.Status == 0 || e.Status >= http.StatusInternalServerError && e.Status != http.StatusNotImplemented)
}
