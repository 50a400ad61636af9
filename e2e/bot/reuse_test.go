//go:build e2e && linux

package bot

func sameCodeIsPaidForOnce(s *scene) {
	s.open(nil)
	s.pull.Say(s, s.writer, "/reviewctl review")
	s.awaitJobs("review done")
	s.pull.Say(s, s.writer, "The discussion is another now.")
	empty := s.pull.Push(s, nil)
	s.awaitStatus(empty, blocked)
	s.awaitCalls("main", s.head, 1)
	s.awaitCalls("main", empty, 0)
}
