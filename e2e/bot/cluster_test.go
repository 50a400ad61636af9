//go:build e2e && linux

package bot

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const (
	webhookSecret    = "the-webhook-secret"
	modelKey         = "the-model-key-0123456789"
	databasePassword = "the-database-password"
)

type object = map[string]any

// cluster is the bot's instances behind a balancer, which tries again until one answers.
type cluster struct {
	ctx           context.Context
	url, forgeURL string
	settings      object
	env           []string
	model         *model
	instances     []*instance
	turn          atomic.Int32
	trap          atomic.Pointer[trap]
	forgeDown     atomic.Bool
}

// deployments are the two ways to run the bot.
var deployments = []struct {
	name      string
	instances int
}{{"SQLite", 1}, {"PostgreSQL", 2}}

func newCluster(t testing.TB, forgeURL string, instances int, settings object, env ...string) *cluster {
	c := &cluster{ctx: t.Context(), forgeURL: forgeURL, model: startModel(t)}
	balancer := httptest.NewUnstartedServer(c)
	t.Cleanup(balancer.Close)
	c.url = "http://" + balancer.Listener.Addr().String()
	c.settings = object{
		"listen": "127.0.0.1:0", "public_url": c.url, "forge": object{"kind": "gitea"}, "repositories": []string{"owner/*"},
		"default_reviewers": []string{"main"}, "review_on": []string{"push"}, "cross_examine": false,
		"sandbox":  object{"memory": "256MiB", "disk": "32MiB", "processes": 128},
		"timeouts": object{"lease": "6s", "shutdown": "1s"},
	}
	maps.Copy(c.settings, settings)
	c.env = append([]string{"REVIEWD_WEBHOOK_SECRET=" + webhookSecret, "REVIEWD_LEDGER_KEY=the-ledger-key-0123456789", "MODEL_KEY=" + modelKey}, env...)
	if instances > 1 {
		c.env = append(c.env, "REVIEWD_DATABASE="+startPostgres(t))
	}
	for range instances {
		c.instances = append(c.instances, c.newInstance(t))
	}
	balancer.Start()
	return c
}

func (c *cluster) start(t testing.TB) {
	for _, in := range c.instances {
		if in.address() == "" {
			in.start(t)
		}
	}
}

func (c *cluster) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	r.Header.Del("Accept-Encoding")
	for ; c.ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		address := c.instances[int(c.turn.Add(1))%len(c.instances)].address()
		if address == "" {
			continue
		}
		if status, answer := send(c.ctx, r.Method, address+r.URL.Path, r.Header, body); status != 0 {
			w.WriteHeader(status)
			_, _ = io.WriteString(w, answer)
			return
		}
	}
}

// holdAnswer sets a trap, and returns a function that waits for the instance that it catches.
func (c *cluster) holdAnswer(t testing.TB, request string) (caught func() *instance, release func()) {
	trap := &trap{request: regexp.MustCompile(request), sprung: make(chan *instance, 1), open: make(chan struct{})}
	c.trap.Store(trap)
	release = sync.OnceFunc(func() { close(trap.open) })
	t.Cleanup(release)
	return func() *instance {
		select {
		case in := <-trap.sprung:
			return in
		case <-time.After(3 * time.Minute):
			t.Fatalf("the bot never sent %s", request)
			return nil
		}
	}, release
}

// job is an entry of `reviewd jobs`.
type job struct {
	ID, Attempts, Failures                               int
	Head, Kind, State, Verdict, Detail, Instance, Report string
}

// jobs lists a repository's jobs, newest first.
func (c *cluster) jobs(t testing.TB, repo string) (jobs []job) {
	check(t, json.Unmarshal([]byte(c.run(t, "jobs", "--repo", repo, "--limit", "10000", "--format", "json")), &jobs))
	return jobs
}

func (c *cluster) run(t testing.TB, args ...string) string {
	out, err := c.instances[0].command(t, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("reviewd %v: %v\n%s", args, err, out)
	}
	return string(out)
}

// logged is the size of all instances' logs.
func (c *cluster) logged() (size int) {
	for _, in := range c.instances {
		size += len(in.logs())
	}
	return size
}

func (c *cluster) records(message string) (found []object) {
	for _, in := range c.instances {
		found = append(found, in.records(message)...)
	}
	return found
}

// delivery is a webhook's request. Its headers suit every forge.
type delivery struct {
	id, event, secret string
	body              []byte
}

func newDelivery(event, action, repo string, number int, sender string, more object) delivery {
	payload := object{"action": action, "repository": object{"full_name": repo}, "sender": object{"login": sender}, "pull_request": object{"number": number}}
	maps.Copy(payload, more)
	body, _ := json.Marshal(payload)
	return delivery{id: rand.Text(), event: event, secret: webhookSecret, body: body}
}

func (d delivery) send(ctx context.Context, address string) (int, string) {
	mac := hmac.New(sha256.New, []byte(d.secret))
	mac.Write(d.body)
	return send(ctx, http.MethodPost, address+"/webhook", http.Header{
		"X-Gitea-Event": {d.event}, "X-Gitea-Delivery": {d.id}, "X-Github-Event": {d.event}, "X-Github-Delivery": {d.id},
		"X-Hub-Signature-256": {"sha256=" + hex.EncodeToString(mac.Sum(nil))},
	}, d.body)
}

// send returns the status 0, with the error as the body, if no answer came.
func send(ctx context.Context, method, address string, header http.Header, body []byte) (int, string) {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return 0, err.Error()
	}
	maps.Copy(request.Header, header)
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer answer.Body.Close()
	text, _ := io.ReadAll(answer.Body)
	return answer.StatusCode, string(text)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
