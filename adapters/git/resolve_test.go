package git

import (
	"strings"
	"testing"
)

func (s scratch) wantBase(base, name, id string) {
	s.Helper()
	revs, err := s.open().Resolve(s.Context(), base, "")
	if err != nil || revs.BaseName != name || revs.Base != id {
		s.Errorf("the base %q is %+v, %v; want %s at %s", base, revs, err, name, id)
	}
}

func (s scratch) resolveError(base, head string) error {
	_, err := s.open().Resolve(s.Context(), base, head)
	return err
}

// follow runs the command that an error recommends.
func (s scratch) follow(err error) {
	s.Helper()
	s.wantError(err, "`git fetch ")
	s.git(strings.Fields(strings.Split(err.Error(), "`")[1])[1:]...)
}

func TestTheDefaultBase(t *testing.T) {
	s, fork, main := forked(t)
	s.wantBase("", "main", main)
	s.git("branch", "-m", "main", "master")
	s.wantBase("", "master", main)
	s.git("branch", "-m", "master", "trunk")
	s.wantError(s.resolveError("", ""), "--base")

	s.git("branch", "release", fork)
	s.git("checkout", "-q", "trunk")
	clone := s.clone()
	clone.git("checkout", "-q", "-b", "main", "origin/feature")
	clone.wantBase("", "origin/trunk", main)
	for _, variable := range targetVariables {
		t.Setenv(variable, "release")
		clone.wantBase("", "origin/release", fork)
		s.wantBase("", "release", fork)
		t.Setenv(variable, "")
	}
}

func TestNamesakesDoNotHijackTheBase(t *testing.T) {
	s, fork, main := forked(t)
	clone := s.clone()
	for _, repo := range []scratch{s, clone} {
		repo.git("tag", "main")
		repo.git("tag", "refs/remotes/origin/HEAD")
		repo.git("branch", "origin/main")
		repo.wantBase("main", "main", main)
		repo.wantBase("main~1", "main~1", fork)
	}
	clone.git("remote", "set-head", "origin", "-d")
	clone.wantBase("", "origin/main", main)
	clone.wantBase("origin/main", "origin/main", main)
	s.wantBase("", "main", main)
	s.wantError(s.resolveError("origin/main", ""), "is not a commit")

	t.Setenv("GITHUB_BASE_REF", "main")
	clone.git("update-ref", "-d", "refs/remotes/origin/main")
	clone.git("update-ref", "refs/heads/main", "HEAD")
	clone.follow(clone.resolveError("", ""))
	clone.wantBase("", "origin/main", main)
}

func TestRevisions(t *testing.T) {
	s, fork, main := forked(t)
	s.git("tag", "-a", "-m", "One", "v1", main)
	for _, rev := range []string{"v1", "refs/tags/v1", main, main[:9], "refs/heads/main"} {
		s.wantBase(rev, rev, main)
	}
	s.wantBase("HEAD^", "HEAD^", fork)
	for _, rev := range []string{"--output=x", "-h", "main\n"} {
		s.wantError(s.resolveError(rev, ""), "is not a revision")
		s.wantError(s.resolveError("", rev), "is not a revision")
	}
	for _, rev := range []string{"nope", "^main", "HEAD~9", "HEAD:svc"} {
		s.wantError(s.resolveError(rev, ""), "is not a commit")
	}
	s.wantError(s.resolveError("main..feature", ""), "is a range")
	s.git("checkout", "-q", "--orphan", "apart")
	s.wantError(s.resolveError("", ""), "HEAD has no commit")
	s.commit("Alone")
	s.wantError(s.resolveError("", ""), "share no history")
}

func TestAShallowCloneIsToldHowToMendIt(t *testing.T) {
	s, fork, _ := forked(t)
	for _, flags := range [][]string{{"--depth=1"}, {"--depth=1", "--no-single-branch"}} {
		clone := s.clone(flags...)
		clone.follow(clone.resolveError("origin/main", ""))
		if got := clone.change("origin/main").MergeBase; got != fork {
			t.Errorf("with %v the merge base is %s, want %s", flags, got, fork)
		}
	}
	if got := s.clone("--depth=2", "--no-single-branch").change("origin/main").MergeBase; got != fork {
		t.Errorf("a clone that is deep enough has the merge base %s, want %s", got, fork)
	}
}

func TestAMergeBaseThatShallownessMakesWrongIsRefused(t *testing.T) {
	s, fork, main := forked(t)
	s.git("checkout", "-q", "-b", "side", "main")
	for range 4 {
		s.commit("Side")
	}
	s.git("checkout", "-q", "main")
	s.commit("Newer")
	s.git("checkout", "-q", "feature")
	s.git("merge", "-q", "-m", "Merge side", "side")
	s.git("branch", "-D", "side")
	clone := s.clone("--depth=3", "--no-single-branch")
	if apparent := clone.git("merge-base", "origin/main", "HEAD"); apparent != fork {
		t.Fatalf("git is not misled: it finds %s", apparent)
	}
	clone.follow(clone.resolveError("origin/main", ""))
	if got := clone.change("origin/main").MergeBase; got != main {
		t.Errorf("the merge base is %s, want %s", got, main)
	}
}

// crossed has two merge bases. The flags are those of the feature's merge of main.
func crossed(t *testing.T, mergeFlags ...string) scratch {
	s, _, fix := forked(t)
	side := s.git("rev-parse", "HEAD")
	s.git("checkout", "-q", "main")
	s.git("merge", "-q", "-m", "Merge the side", side)
	s.commit("Only on main", "main.txt", "main\n")
	s.git("checkout", "-q", "feature")
	s.git(append([]string{"merge", "-q", "-m", "Merge the fix", fix}, mergeFlags...)...)
	return s
}

func TestSeveralMergeBasesHideNothing(t *testing.T) {
	s := crossed(t, "-s", "ours")
	if got := summary(s.change("main")); len(got) != 1 || !strings.HasPrefix(got["other.txt"], "deleted") {
		t.Errorf("a merge that undoes the base's fix is the change %v", got)
	}
}

func TestSeveralMergeBasesGiveTheTrialMerge(t *testing.T) {
	s := crossed(t)
	head := s.commit("Own", "own.txt", "own\n")
	change := s.change("main")
	if got := summary(change); len(got) != 1 || got["own.txt"] == "" || change.Head != head || change.MergeBase != change.Base {
		t.Errorf("the change is %+v", change)
	}
	if got := s.git("show", change.Result()+":main.txt"); got != "main" {
		t.Errorf("the result holds %q", got)
	}
	if again := s.clone("--bare").change("main"); again.Result() != change.Result() {
		t.Errorf("a bare clone merges to %s, not %s", again.Result(), change.Result())
	}
	s.commit("Conflict", "main.txt", "feature\n")
	s.wantError(s.resolveError("main", ""), "2 merge bases, and merging them conflicts (main.txt)")
}
