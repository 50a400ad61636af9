//go:build e2e && linux

package bot

import (
	"fmt"
	"net/http"
	"syscall"

	"golang.org/x/sys/unix"
)

// kill is kill -9. A lone instance is started again; where there are two, the other must take over.
func (s *scene) kill(in *instance) {
	in.stop(syscall.SIGKILL)
	s.await("the reviewer's processes", "0", func() string { return fmt.Sprint(s.model.stragglers()) })
	if len(s.instances) == 1 {
		in.start(s)
	}
}

func killInMidReview(s *scene) {
	s.open(map[string]string{".reviewctl/config.yaml": "reviewers: [{name: main}, {name: quick}]\n"})
	release := s.model.hold(s, s.code)
	s.pull.Say(s, s.writer, "/reviewctl rerun")
	s.awaitCalls("main", s.head, 1)
	s.awaitLog("review ended", "reviewer", "quick")
	if got := s.model.stragglers(); got != 1 {
		s.Fatalf("%d detached processes run, want the waiting reviewer's", got)
	}
	s.pull.Say(s, s.writer, "A remark that the snapshot does not have.")
	s.awaitJobs("rerun running, rejudge queued")
	name := s.jobs(s, s.pull.Repo.Name)[1].Instance
	s.kill(s.named(name))
	release()

	s.awaitJobs("rerun done, rejudge done")
	s.awaitStatus(s.head, blocked)
	s.published()
	s.awaitCalls("main", s.head, 2)
	s.awaitCalls("quick", s.head, 1)
}

func killInMidPublication(request string) func(*scene) {
	return func(s *scene) {
		s.open(nil)
		caught, release := s.holdAnswer(s, request)
		s.pull.Say(s, s.writer, "/reviewctl review")
		s.kill(caught())
		release()
		s.awaitJobs("review done")
		s.awaitStatus(s.head, blocked)
		s.published()
		s.awaitCalls("main", s.head, 1)
		if job := s.jobs(s, s.pull.Repo.Name)[0]; job.Attempts != 2 {
			s.Errorf("the job is %+v, want a second attempt", job)
		}
	}
}

func freezeInMidPublication(s *scene) {
	if len(s.instances) == 1 {
		s.Skip("this needs a second instance")
	}
	s.open(nil)
	caught, release := s.holdAnswer(s, `^POST .*/issues/1/comments$`)
	s.pull.Say(s, s.writer, "/reviewctl review")
	frozen := caught()
	frozen.signal(syscall.SIGSTOP)
	release()
	s.awaitJobs("review done")

	writes := frozen.writes.Load()
	frozen.signal(syscall.SIGCONT)
	s.awaitLog("job lost to another instance", "instance", frozen.name)
	if more := frozen.writes.Load() - writes; more != 0 {
		s.Errorf("the instance that lost its job wrote %d more times", more)
	}
	frozen.stop(syscall.SIGTERM)
	s.awaitStatus(s.head, blocked)
	s.published()
	s.awaitCalls("main", s.head, 1)
}

func shutdownHandsTheJobBack(s *scene) {
	s.open(nil)
	release := s.model.hold(s, s.code)
	s.pull.Say(s, s.writer, "/reviewctl review")
	s.awaitCalls("main", s.head, 1)
	worker := s.named(s.jobs(s, s.pull.Repo.Name)[0].Instance)
	if code := worker.stop(syscall.SIGTERM); code != 0 {
		s.Errorf("reviewd exited with %d", code)
	}
	s.awaitLog("job put back", "detail", "the instance is stopping")
	release()
	worker.start(s)
	s.awaitJobs("review done")
	s.published()
}

func outageCostsNoReview(s *scene) {
	s.open(nil)
	release := s.model.hold(s, s.code)
	s.pull.Say(s, s.writer, "/reviewctl review")
	s.awaitCalls("main", s.head, 1)
	s.forgeDown.Store(true)
	defer s.forgeDown.Store(false)
	release()
	s.awaitLog("job put back", "state", "queued")
	s.forgeDown.Store(false)
	s.awaitJobs("review done")
	s.awaitStatus(s.head, blocked)
	s.published()
	s.awaitCalls("main", s.head, 1)
	if job := s.jobs(s, s.pull.Repo.Name)[0]; job.Attempts < 2 || job.Failures != 0 {
		s.Errorf("the job is %+v, want another attempt and no failure", job)
	}
}

// A limit of zero on the size of files stands for the full disk, since it needs no mount.
func fullDiskIsNotReady(s *scene) {
	in := s.instances[0]
	var usual unix.Rlimit
	check(s, unix.Prlimit(in.cmd.Process.Pid, unix.RLIMIT_FSIZE, nil, &usual))
	for _, step := range []struct {
		limit uint64
		want  int
	}{{0, http.StatusServiceUnavailable}, {usual.Cur, http.StatusOK}} {
		check(s, unix.Prlimit(in.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: step.limit, Max: usual.Max}, nil))
		if status, answer := send(s.Context(), http.MethodGet, in.address()+"/readyz", nil, nil); status != step.want {
			s.Errorf("/readyz gives %d %s, want %d", status, answer, step.want)
		}
	}
}
