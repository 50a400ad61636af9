//go:build unix

package checkout

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gitrepo "github.com/reviewctl/reviewctl/adapters/git"
	"github.com/reviewctl/reviewctl/schemas"
)

func sh(t *testing.T, dir, script string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v: %s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}

// source makes a repository by running one script for the base and one for the change.
func source(t *testing.T, base, change string) *Source {
	t.Helper()
	const commit = "\ngit add -Af; git -c user.name=t -c user.email=t@example.invalid commit -q --allow-empty -m c\n"
	dir := t.TempDir()
	sh(t, dir, "git init -qb main\n"+base+commit+"git checkout -qb change\n"+change+commit)
	repo, err := gitrepo.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	revisions, err := repo.Resolve(t.Context(), "main", "HEAD")
	if err != nil {
		t.Fatal(err)
	}
	diff, err := repo.Change(t.Context(), revisions)
	if err != nil {
		t.Fatal(err)
	}
	s := FromCommits(dir, diff)
	t.Cleanup(func() { s.Close() })
	return s
}

func create(t *testing.T, s *Source, trust Trust) (string, error) {
	t.Helper()
	dest := filepath.Join(t.TempDir(), "repo")
	_, err := s.Create(t.Context(), dest, trust)
	return dest, err
}

func TestCheckoutIsTheExactHeadWithoutAgentConfig(t *testing.T) {
	s := source(t, "echo old > a.txt", `mkdir -p x/y/.Claude; echo new > a.txt; ln -s a.txt near; ln -s ../../outside far
		touch x/y/.Claude/settings.json x/AGENTS.override.md x/y/.env x/.ignore .rgignore opencode.jsonc x/keep.md
		echo 'a.txt text eol=crlf export-ignore' > .gitattributes`)
	sh(t, s.dir, "echo dirty > a.txt; touch untracked; git config http.extraHeader forge-token")
	dest, err := create(t, s, Trust{})
	if err != nil {
		t.Fatal(err)
	}
	got := sh(t, dest, `git rev-parse HEAD; git diff --name-only merge-base HEAD -- a.txt; cat near far; echo
		find . -name .git -prune -o ! -type d -print | LC_ALL=C sort; grep -rl -e forge-token -e `+s.dir+` .git || true`)
	want := s.change.Head + "\na.txt\nnew\n../../outside\n./.gitattributes\n./a.txt\n./far\n./near\n./x/keep.md"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestChangeCannotRewriteItsReviewer(t *testing.T) {
	const base = "mkdir tools; echo base > tools/r.sh; echo base > 'my r.sh'; ln -s tools/r.sh link.sh; ln -s tools bin"
	const edit = "echo change > tools/r.sh; echo change > 'my r.sh'"
	for _, c := range []struct{ command, change, file string }{
		{"./tools/r.sh", edit, "tools/r.sh"},
		{"cd tools && ./r.sh", edit, "tools/r.sh"},
		{`"$PWD"/tools/r.sh|cat`, edit, "tools/r.sh"},
		{`"$(git rev-parse --show-toplevel)/tools/r.sh"`, edit, "tools/r.sh"},
		{"`pwd`/tools/r.sh", edit, "tools/r.sh"},
		{`D=tools; "$D"/r.sh`, edit, "tools/r.sh"},
		{"lint --config=tools/r.sh", edit, "tools/r.sh"},
		{`sh "my r.sh"`, edit, "my r.sh"},
		{`sh my\ r.sh`, edit, "my r.sh"},
		{"./link.sh", edit, "link.sh"},
		{"bin/r.sh", edit, "bin/r.sh"},
		{"tools/r.sh", "rm -r tools", "tools/r.sh"},
		{"tools/r.sh", "mv tools evil; ln -s evil tools; echo change > evil/r.sh", "tools/r.sh"},
		{"tools/r.sh", "echo change > evil; ln -sf ../evil tools/r.sh", "tools/r.sh"},
	} {
		dest, err := create(t, source(t, base, c.change), Trust{Command: []string{"sh", "-c", c.command}})
		if got, _ := os.ReadFile(filepath.Join(dest, c.file)); err != nil || string(got) != "base\n" {
			t.Errorf("%s after %s: got %q, %v", c.command, c.change, got, err)
		}
	}
}

func TestPythonModuleComesFromTheBase(t *testing.T) {
	s := source(t, "mkdir tools; echo base > tools/r.py", "echo change | tee tools/r.py tools/__init__.py ruff.py app.py")
	for want, command := range map[string][]string{
		"ruff.py":                      {"sh", "-c", "python3 -m ruff check ."},
		"tools/__init__.py tools/r.py": {"python3", "-m", "tools.r"},
		"":                             {"pytest", "-m", "app"},
	} {
		dest, err := create(t, s, Trust{Command: command})
		if err != nil {
			t.Fatal(err)
		}
		if got := sh(t, dest, "echo $(for f in app.py ruff.py tools/__init__.py tools/r.py; do grep -qs change $f || echo $f; done)"); got != want {
			t.Errorf("%q: not the change's: %q", command, got)
		}
	}
}

func TestOperandsAreToldFromTheReviewersOwnFiles(t *testing.T) {
	for want, scripts := range map[bool][]string{
		true: {
			"lint src/a.py", "lint --strict ./src/a.py", "lint --file=src/a.py", "sh lint.sh 'src/a.py'", "cd src && lint a.py || true",
			"python3 -m lint src/a.py", "lint < src/a.py", "cat src/a.py | lint -", `F=src; lint "$F/a.py"`, `lint "$PWD"/src/a.py`,
			"A=1 timeout 5m lint -c rules.yml \\\n src/a.py", "bash -c 'lint src/a.py'",
		},
		false: {
			"src/a.py", "python3 -u src/a.py .", "uv run src/a.py", "env A=1 src/a.py", "chmod +x src/a.py && src/a.py", "lint src",
			"lint -c src/a.py .", "lint --config=src/a.py", "lint --rcfile src/a.py", "cat > /dev/null; cat src/a.py || true",
			`echo '{"title": "a; b src/a.py"}' src/a.py`, "lint data.py", "if true; then . src/a.py; fi",
		},
	} {
		for _, script := range scripts {
			if got := (Trust{Command: []string{"sh", "-ec", script}}).Checks("src/a.py"); got != want {
				t.Errorf("%s: got %t", script, got)
			}
		}
	}
}

func TestFileThatOnlyTheChangeHasDoesNotRun(t *testing.T) {
	s := source(t, "", "mkdir evil; echo x > evil/r.sh; ln -s evil tools; echo x > check")
	for _, file := range []string{"./evil/r.sh", "tools/r.sh", "check"} {
		dest, err := create(t, s, Trust{Command: []string{"sh", file, "evil", "."}})
		if _, missing := os.Stat(filepath.Join(dest, file)); err != nil || missing == nil || sh(t, dest, "ls -d evil") != "evil" {
			t.Errorf("%s: got %v, %v", file, missing, err)
		}
	}
	if _, err := create(t, s, Trust{Globs: []string{"tools/*.sh"}}); err == nil {
		t.Error("a link stands in for a trusted folder")
	}
}

func TestTrustedGlobsAreAsInTheBase(t *testing.T) {
	s := source(t, "echo base > .lint.yml; echo base > AGENTS.md", "mkdir a; echo change | tee .lint.yml a/.lint.yml AGENTS.md a/code")
	dest := filepath.Join(t.TempDir(), "repo")
	restored, err := s.Create(t.Context(), dest, Trust{Globs: []string{"**/.lint.yml", "AGENTS.md"}})
	if got := sh(t, dest, "cat .lint.yml AGENTS.md; ls -A a"); err != nil || got != "base\nbase\ncode" || len(restored) != 3 {
		t.Errorf("got %q, %v, %v", got, restored, err)
	}
}

func TestShallowCloneCanBeCheckedOut(t *testing.T) {
	s := source(t, "echo 1 > a; git add a; git -c user.name=t -c user.email=t@example.invalid commit -qm first; echo 2 > a", "echo 3 > a")
	clone := t.TempDir()
	sh(t, clone, "git clone -q --depth 2 file://"+s.dir+" .")
	shallow := FromCommits(clone, s.change)
	defer shallow.Close()
	if dest, err := create(t, shallow, Trust{}); err != nil || sh(t, dest, "cat a") != "3" {
		t.Error(err)
	}
}

func TestPartialCloneCanBeCheckedOut(t *testing.T) {
	s := source(t, "git config uploadpack.allowFilter true; echo 1 > a; echo 2 > b", "echo 3 > a")
	clone := t.TempDir()
	sh(t, clone, "git clone -q --filter=blob:none --no-checkout file://"+s.dir+" .")
	partial := FromCommits(clone, s.change)
	defer partial.Close()
	if dest, err := create(t, partial, Trust{}); err != nil || sh(t, dest, "cat a b") != "3\n2" {
		t.Error(err)
	}
}

func TestPatchTreeIsCopiedWithTrustedFilesReverted(t *testing.T) {
	dir := t.TempDir()
	sh(t, dir, `printf ': one\necho new\n' > r.sh; chmod +x r.sh; ln -s r.sh link.sh; touch CLAUDE.md ignored added.sh odd.yml`)
	hunk := schemas.Hunk{Span: schemas.Span{OldStart: 2, OldLines: 1, NewStart: 2, NewLines: 1}, Lines: []string{"-echo old", "+echo new"}}
	s := FromFolder(dir, []string{"CLAUDE.md", "added.sh", "gone", "link.sh", "odd.yml", "r.sh"}, &schemas.Change{Files: []schemas.File{
		{Path: "added.sh", Status: schemas.FileAdded}, {Path: "gone", Status: schemas.FileDeleted},
		{Path: "odd.yml", Status: schemas.FileModified, Hunks: []schemas.Hunk{hunk}},
		{Path: "r.sh", Status: schemas.FileModified, Hunks: []schemas.Hunk{hunk}},
	}})
	for want, trust := range map[string]Trust{
		"new added.sh link.sh odd.yml r.sh": {},
		"old added.sh link.sh odd.yml r.sh": {Command: []string{"./link.sh"}},
		"old link.sh odd.yml r.sh":          {Globs: []string{"*.sh"}},
	} {
		if dest, err := create(t, s, trust); err != nil || sh(t, dest, "echo $(./link.sh) *") != want {
			t.Errorf("%+v: got %v", trust, err)
		}
	}
	for _, file := range []string{"gone", "odd.yml"} {
		if _, err := create(t, s, Trust{Globs: []string{file}}); err == nil || !strings.Contains(err.Error(), "--base") {
			t.Errorf("%s: got %v", file, err)
		}
	}
	before, _ := s.Digest(t.Context())
	sh(t, dir, "echo more >> r.sh")
	if after, err := s.Digest(t.Context()); err != nil || after == before {
		t.Errorf("the digest stays %s, %v", after, err)
	}
}

func FuzzCommandWordsStayInTheCheckout(f *testing.F) {
	for _, seed := range []string{"cd a && ./b", "cd", "x -C", "../a /b .git/c", `"a b" c\ d`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, script string) {
		if words := (Trust{Command: []string{"sh", script}}).words(); slices.ContainsFunc(words, func(w string) bool { return !filepath.IsLocal(w) }) {
			t.Errorf("got %q", words)
		}
		if (Trust{Command: []string{"sh", "-c", script}, Globs: []string{"b"}}).Checks("b") {
			t.Error("a trusted file counts as checked")
		}
	})
}
