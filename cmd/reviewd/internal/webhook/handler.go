// Package webhook receives the deliveries of GitHub, GitLab, Forgejo and Gitea. It never calls the forge, so it
// answers as soon as a delivery is stored.
package webhook

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

const (
	// maxBody is far above an event on a pull request, which is about 30 kB and its text.
	maxBody = 5 << 20
	// maxBuffered bounds the bodies that are in memory at once, before their signatures can be checked.
	maxBuffered = 128 << 20
	// storeTimeout is below the five seconds for which Gitea and Forgejo wait.
	storeTimeout = 4 * time.Second
)

// Handler is the webhook's endpoint.
type Handler struct {
	options  Options
	buffered *semaphore.Weighted
}

// Options says whose deliveries count and where they go.
type Options struct {
	// With neither of these, the forge is Gitea or Forgejo.
	GitHub, GitLab bool

	Secret  string
	Allows  func(repo string) bool
	IsOwn   func(sender string) bool
	Receive func(context.Context, store.Delivery) (bool, error)
	Observe func(result string, took time.Duration)
	Log     *slog.Logger
}

// New returns a handler.
func New(options Options) *Handler {
	return &Handler{options: options, buffered: semaphore.NewWeighted(maxBuffered)}
}

// answer is what the forge is told, and shows in its list of deliveries.
type answer struct {
	code   int
	result string
	reason string
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	start := time.Now()
	a := h.receive(w, r)
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(h.status(a))
	fmt.Fprintf(w, "%s: %s\n", a.result, a.reason)
	h.options.Observe(a.result, time.Since(start))

	level := slog.LevelDebug
	if a.code >= http.StatusBadRequest {
		level = slog.LevelWarn
	}
	h.options.Log.Log(r.Context(), level, "webhook", "delivery", h.header(r, "Delivery"), "result", a.result, "reason", a.reason)
}

// status spares GitLab the errors that one event can cause, since it pauses the whole webhook after four in a row.
func (h *Handler) status(a answer) int {
	if h.options.GitLab && slices.Contains([]int{http.StatusBadRequest, http.StatusForbidden, http.StatusRequestEntityTooLarge}, a.code) {
		return http.StatusOK
	}
	return a.code
}

func (h *Handler) receive(w http.ResponseWriter, r *http.Request) answer {
	unsigned := answer{http.StatusUnauthorized, "unsigned", "the signature is missing or wrong; give the webhook the secret in REVIEWD_WEBHOOK_SECRET"}
	tooLarge := answer{http.StatusRequestEntityTooLarge, "too-large", fmt.Sprintf("the limit is %d MiB", maxBody>>20)}
	if r.ContentLength > maxBody {
		return tooLarge
	}
	verify := h.verifier(r)
	if verify == nil || h.options.Secret == "" {
		return unsigned
	}
	body := &metered{from: http.MaxBytesReader(w, r.Body, maxBody), budget: h.buffered}
	defer body.release()
	payload, err := io.ReadAll(body)
	if _, is := errors.AsType[*http.MaxBytesError](err); is {
		return tooLarge
	}
	if errors.Is(err, errBusy) {
		return answer{http.StatusServiceUnavailable, "error", err.Error()}
	}
	if err != nil {
		return answer{http.StatusBadRequest, "invalid", "the body was cut short"}
	}
	// GitHub signs a form as it is sent. Gitea and Forgejo sign the JSON in it.
	if !h.options.GitHub && !h.options.GitLab {
		payload = unwrap(payload)
	}
	if !verify(payload) {
		return unsigned
	}
	return h.accept(r, payload)
}

func (h *Handler) accept(r *http.Request, payload []byte) answer {
	read := parse
	if h.options.GitLab {
		read = parseGitLab
	}
	d, err := read(h.header(r, "Event"), payload)
	switch {
	case err != nil:
		return answer{http.StatusBadRequest, "invalid", err.Error()}
	case d.Repo != "" && !h.options.Allows(d.Repo):
		return answer{http.StatusForbidden, "not-allowed", d.Repo + " is not under repositories in the config"}
	case d.Action == "":
		return answer{http.StatusOK, "ignored", "the event changes no verdict"}
	case h.options.IsOwn(d.Sender):
		return answer{http.StatusOK, "ignored", "the event is the bot's own"}
	}
	digest := sha256.Sum256(payload)
	d.Digest, d.ForgeID = hex.EncodeToString(digest[:]), h.header(r, "Delivery")
	// Opening a thread or approving for the second time can give the same payload, and must be judged again.
	if (h.options.GitLab || h.header(r, "Event") == "pull_request_review_thread") && d.Action == store.Discussed {
		d.Digest += d.ForgeID
	}

	// A forge that hangs up does not send the delivery again, so it is stored all the same.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), storeTimeout)
	defer cancel()
	switch added, err := h.options.Receive(ctx, d); {
	case err != nil:
		h.options.Log.Error("cannot store a delivery", "pull", d.String(), "error", err)
		return answer{http.StatusServiceUnavailable, "error", "the delivery was not stored; send it again"}
	case !added && d.Number == 0:
		return answer{http.StatusOK, "ignored", "the event is new to no merge request"}
	case !added:
		return answer{http.StatusOK, "repeated", "this delivery is already stored"}
	}
	return answer{http.StatusAccepted, "accepted", d.String() + " " + string(d.Action)}
}

// verifier says whether the forge sent a payload. It is nil if the headers alone show that it did not.
type verifier func(payload []byte) bool

func (h *Handler) verifier(r *http.Request) verifier {
	if h.options.GitLab {
		return gitlabVerifier(r.Header, h.options.Secret)
	}
	value, _ := strings.CutPrefix(r.Header.Get("X-Hub-Signature-256"), "sha256=")
	if !h.options.GitHub {
		value = cmp.Or(h.header(r, "Signature"), value)
	}
	signature, err := hex.DecodeString(value)
	if err != nil || len(signature) != sha256.Size {
		return nil
	}
	return func(payload []byte) bool {
		mac := hmac.New(sha256.New, []byte(h.options.Secret))
		mac.Write(payload)
		return hmac.Equal(signature, mac.Sum(nil))
	}
}

// header reads one of the forge's own headers. Gitea sends GitHub's too, so they cannot tell the forge.
func (h *Handler) header(r *http.Request, name string) string {
	var value string
	switch {
	case h.options.GitHub:
		value = r.Header.Get("X-GitHub-" + name)
	case h.options.GitLab && name == "Delivery":
		value = cmp.Or(r.Header.Get("Webhook-Id"), r.Header.Get("Idempotency-Key"))
	case h.options.GitLab:
		value = r.Header.Get("X-Gitlab-" + name)
	default:
		value = cmp.Or(r.Header.Get("X-Forgejo-"+name), r.Header.Get("X-Gitea-"+name))
	}
	return text.Clip(text.Line(value), 100)
}

var errBusy = errors.New("too many deliveries are being read; send it again")

// metered charges a shared budget for the bytes that have arrived, so a slow sender holds only what it sent.
type metered struct {
	from   io.Reader
	budget *semaphore.Weighted
	held   int64
}

func (m *metered) Read(p []byte) (int, error) {
	n, err := m.from.Read(p)
	if !m.budget.TryAcquire(int64(n)) {
		return 0, errBusy
	}
	m.held += int64(n)
	return n, err
}

func (m *metered) release() { m.budget.Release(m.held) }
