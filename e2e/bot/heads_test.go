//go:build e2e && linux

package bot

func sharedHeadHasTheWorstStatus(s *scene) {
	s.open(nil)
	twin := s.pull.Twin(s)
	twin.Say(s, s.writer, "/reviewctl review")
	s.awaitStatus(s.head, blocked+"; see #2")
	s.pull.Say(s, s.writer, "/reviewctl review")
	s.awaitStatus(s.head, blocked+"; see #1")
	s.pull.Reply(s, s.owner, s.published(), "/reviewctl decline Not on this branch.")
	s.awaitStatus(s.head, "failure merge, but #2 has the same commit")
	twin.Close(s)
	s.awaitStatus(s.head, "success merge; see #1")
}

func emptyChangePasses(s *scene) {
	s.open(nil)
	head := s.pull.Push(s, map[string]string{"app.txt": "start\n"})
	s.pull.Say(s, s.writer, "/reviewctl review")
	s.awaitStatus(head, "success merge: no file changes")
	s.awaitCalls("main", head, 0)
}
