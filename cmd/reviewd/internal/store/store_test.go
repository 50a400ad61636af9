package store

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store/storetest"
)

var (
	pull  = Pull{Repo: "acme/app", Number: 7}
	first = Revision{Head: "aaa", Base: "main"}
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, database string) *Store {
	t.Helper()
	s, err := Open(t.Context(), database, time.Hour)
	check(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

func (s *Store) inboxOf(t *testing.T, pull Pull) *Inbox {
	var ticket int64
	check(t, s.direct().row(t.Context(), `SELECT ticket FROM pulls WHERE repo = $1 AND number = $2`, pull.Repo, pull.Number).Scan(&ticket))
	return s.Inbox(pull, ticket)
}

// add queues a job as a delivery would, and cancels others.
func (s *Store) add(t *testing.T, kind Kind, at Revision, cancel ...Job) Job {
	t.Helper()
	link := NewLink()
	_, err := s.Receive(t.Context(), Delivery{Pull: pull, Digest: link, Action: AskReview, Sender: "ann"})
	check(t, err)
	inbox := s.inboxOf(t, pull)
	d, err := inbox.Next(t.Context())
	check(t, err)
	check(t, inbox.Settle(t.Context(), d, Plan{Outcome: "queued", Revision: at, Add: kind, Link: link, Cancel: cancel, Why: "pushed"}))
	job, err := s.JobByLink(t.Context(), link)
	check(t, err)
	return job
}

func (s *Store) reload(t *testing.T, job Job) Job {
	t.Helper()
	job, err := s.JobByLink(t.Context(), job.Link)
	check(t, err)
	return job
}

func (s *Store) claim(t *testing.T, job Job) *Lease {
	t.Helper()
	lease, err := s.Claim(t.Context(), job.ID, s.reload(t, job).ticket, "test")
	check(t, err)
	return lease
}

// fetchAll makes every ticket look as if an instance took it long ago.
func (s *Store) fetchAll(t *testing.T) {
	_, err := s.direct().exec(t.Context(), `UPDATE river_job SET state = 'running', attempted_at = '2020-01-01 00:00:00.000' WHERE state = 'available'`)
	check(t, err)
}

func TestRepeatsAreStoredOnce(t *testing.T) {
	database := storetest.Database(t)
	if IsPostgres(database) { // the store must not depend on the server's default
		database += "&default_transaction_isolation=serializable"
	}
	stores := []*Store{open(t, database), open(t, database)}
	var added atomic.Int32
	var senders sync.WaitGroup
	for i := range 20 {
		senders.Go(func() {
			ok, err := stores[i%2].Receive(t.Context(), Delivery{Pull: pull, Digest: "same", ForgeID: fmt.Sprint(i), Action: Pushed})
			if err != nil {
				t.Error(err)
			} else if ok {
				added.Add(1)
			}
		})
	}
	senders.Wait()
	if added.Load() != 1 {
		t.Errorf("one payload under 20 ids was stored %d times", added.Load())
	}
	for i := range 20 {
		senders.Go(func() {
			if ok, err := stores[i%2].Receive(t.Context(), Delivery{Pull: pull, Digest: fmt.Sprint("distinct ", i)}); !ok {
				t.Errorf("a delivery that came with others was not stored: %v", err)
			}
		})
	}
	senders.Wait()
	for i, want := range []bool{true, false} {
		if got, err := stores[0].Receive(t.Context(), Delivery{Pull: pull, Digest: fmt.Sprint(i), ForgeID: "id"}); got != want || err != nil {
			t.Errorf("delivery %d with one id: stored %v, %v", i, got, err)
		}
	}
}

func TestOnlyTheOldestJobOfAPullRequestCanStart(t *testing.T) {
	s := open(t, storetest.Database(t))
	review, rejudge := s.add(t, Review, first), s.add(t, Rejudge, first)
	lease := s.claim(t, review)
	if s.reload(t, rejudge).ticket != 0 {
		t.Fatal("the second job has a ticket while the first runs")
	}
	check(t, lease.Release(t.Context(), 0, 1, "the forge is down"))
	if s.reload(t, rejudge).ticket != 0 {
		t.Fatal("the second job overtook one that was put back")
	}
	check(t, s.claim(t, review).Finish(t.Context(), Done, "merge", ""))
	if s.reload(t, rejudge).ticket == 0 {
		t.Fatal("the second job has no ticket after the first ended")
	}
}

func TestACancelledJobIsFencedButHoldsItsPlaceUntilItEnds(t *testing.T) {
	s := open(t, storetest.Database(t))
	running, waiting := s.add(t, Review, first), s.add(t, Rejudge, first)
	lease := s.claim(t, running)
	next := s.add(t, Review, Revision{Head: "bbb", Base: "main"}, running, waiting)
	if err := lease.Renew(t.Context()); !errors.Is(err, ErrCancelled) {
		t.Errorf("Renew = %v, want ErrCancelled", err)
	}
	if next.ticket != 0 || s.reload(t, waiting).State != Cancelled {
		t.Errorf("next: %+v\nwaiting: %+v", next, s.reload(t, waiting))
	}
	check(t, lease.Finish(t.Context(), Cancelled, "", "context canceled"))
	if got := s.reload(t, running).Detail; got != "pushed" || s.reload(t, next).ticket == 0 {
		t.Errorf("detail %q; next: %+v", got, s.reload(t, next))
	}
}

func TestTakeoverFencesTheOldHolder(t *testing.T) {
	s, ctx := open(t, storetest.Database(t)), t.Context()
	job := s.add(t, Review, first)
	old := s.claim(t, job)
	check(t, old.Save(ctx, Reviews, []byte("saved")))
	if n, err := s.Recover(ctx); n != 0 || err != nil {
		t.Fatalf("took over %d from a live instance: %v", n, err)
	}
	_, err := s.direct().exec(ctx, `UPDATE jobs SET lease_until = {now} - 1`)
	check(t, err)
	for _, want := range []int{1, 0} {
		if n, err := s.Recover(ctx); n != want || err != nil {
			t.Fatalf("took over %d, want %d: %v", n, want, err)
		}
	}
	next := s.claim(t, job)
	_, claim := s.Claim(ctx, job.ID, old.ticket, "old")
	for name, err := range map[string]error{
		"Claim": claim, "Renew": old.Renew(ctx), "Save": old.Save(ctx, Reviews, []byte("late")), "Judging": old.Judging(ctx),
		"Finish": old.Finish(ctx, Done, "merge", ""), "Release": old.Release(ctx, 0, 0, ""),
	} {
		if !errors.Is(err, ErrLost) {
			t.Errorf("the old holder's %s = %v, want ErrLost", name, err)
		}
	}
	if saved, err := next.Load(ctx, Reviews); string(saved) != "saved" || next.Failures != 1 {
		t.Errorf("the new holder has %q, %v after %d failures", saved, err, next.Failures)
	}
}

// River runs a ticket again after the recovery timeout, even though its worker still renews the lease.
func TestATicketThatRunsAgainFencesItsFirstWorker(t *testing.T) {
	s := open(t, storetest.Database(t))
	job := s.add(t, Review, first)
	hung, next := s.claim(t, job), s.claim(t, job)
	if err := hung.Renew(t.Context()); !errors.Is(err, ErrLost) || next.Renew(t.Context()) != nil || next.Failures != 1 {
		t.Errorf("the first worker's Renew = %v; the second has %+v", err, next.Job)
	}
}

func TestTicketsThatDiedBeforeTheirClaimAreReplaced(t *testing.T) {
	s := open(t, storetest.Database(t))
	job := s.add(t, Review, first)
	inbox := s.inboxOf(t, pull)
	s.fetchAll(t)
	_, err := s.direct().exec(t.Context(), `UPDATE pulls SET lease_until = 0`)
	check(t, err)
	if n, err := s.Recover(t.Context()); n != 2 || err != nil {
		t.Fatalf("replaced %d tickets, want the job's and the inbox's: %v", n, err)
	}
	if _, err := inbox.Next(t.Context()); !errors.Is(err, ErrLost) {
		t.Errorf("the old inbox's Next = %v, want ErrLost", err)
	}
	if lease := s.claim(t, job); lease.Failures != 0 {
		t.Errorf("a job that never started has %d failures", lease.Failures)
	}
}

func TestAnswersAreReusedBackToTheLastRerun(t *testing.T) {
	s := open(t, storetest.Database(t))
	for i, step := range []struct {
		kind Kind
		at   Revision
		want string
	}{
		{Review, first, ""}, {Review, first, "0"}, {Rerun, first, ""}, {Review, first, "2"},
		{Review, Revision{Head: "aaa", Base: "release"}, ""}, {Review, Revision{Head: "bbb", Base: "main"}, ""}, {Review, first, "2 3"},
	} {
		lease := s.claim(t, s.add(t, step.kind, step.at))
		answers, err := lease.Answers(t.Context())
		check(t, err)
		if got := strings.Join(slices.Sorted(maps.Keys(answers)), " "); got != step.want {
			t.Errorf("job %d may reuse %q, want %q", i, got, step.want)
		}
		check(t, lease.SaveAnswer(t.Context(), fmt.Sprint(i), []byte("{}")))
		check(t, lease.Finish(t.Context(), Done, "merge", ""))
	}
}

func TestPruneKeepsWhatIsActiveOrRecent(t *testing.T) {
	s, ctx := open(t, storetest.Database(t)), t.Context()
	old := s.claim(t, s.add(t, Review, first))
	check(t, old.Save(ctx, Page, []byte("page")))
	check(t, old.Finish(ctx, Done, "merge", ""))
	_, err := s.direct().exec(ctx, `UPDATE jobs SET finished_at = 1`)
	check(t, err)
	check(t, s.claim(t, s.add(t, Review, first)).Finish(ctx, Done, "merge", ""))
	s.add(t, Review, first)
	_, err = s.Receive(ctx, Delivery{Pull: pull, Digest: "unread"})
	check(t, err)
	_, err = s.direct().exec(ctx, `UPDATE deliveries SET received_at = 1`)
	check(t, err)

	if n, err := s.Prune(ctx, 30*24*time.Hour); n != 4 || err != nil {
		t.Errorf("deleted %d rows, want a job and three deliveries: %v", n, err)
	}
	counts, err := s.Count(ctx)
	if err != nil || counts.Deliveries != 1 || counts.Jobs[Done] != 1 || counts.Jobs[Queued] != 1 {
		t.Errorf("left %+v, %v", counts, err)
	}
	if _, err := s.Document(ctx, old.ID, Page); !errors.Is(err, ErrNotFound) {
		t.Errorf("the deleted job's page: %v", err)
	}
}

func TestABadURLDoesNotShowItsPassword(t *testing.T) {
	_, err := Open(t.Context(), "postgres://bot:hunter2%zz@127.0.0.1:x/db", time.Second)
	if err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("Open = %v", err)
	}
}

func TestADatabaseThatOnlyReadsFailsTheCheck(t *testing.T) {
	s := open(t, storetest.Database(t))
	check(t, s.CheckWrite(t.Context()))
	s.db.SetMaxOpenConns(1)
	_, err := s.direct().exec(t.Context(), map[bool]string{false: "PRAGMA query_only = ON", true: "SET default_transaction_read_only = on"}[s.postgres])
	check(t, err)
	check(t, s.db.PingContext(t.Context()))
	if s.CheckWrite(t.Context()) == nil {
		t.Error("the check passes")
	}
}
