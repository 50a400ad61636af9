package format

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func inFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)
	return dir
}

// load gives each review as "file=name" and its problems.
func load(t *testing.T, args ...string) []string {
	t.Helper()
	reviews, err := Load(args, strings.NewReader(cleanMarkdown))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range reviews {
		got = append(got, strings.TrimSpace(r.File+"="+r.Reviewer.Name+" "+r.Problems.Error()))
	}
	return got
}

func TestLoad(t *testing.T) {
	outside := inFolder(t, map[string]string{"far.md": cleanMarkdown})
	dir := inFolder(t, map[string]string{
		"r/z.json": cleanJSON, "r/b/ash.v2.md": cleanMarkdown, "r/.DS_Store": "x", "r/.git/x": "x", "empty/.keep": "", "vet.out": "",
	})
	equal(t, load(t, "r"), []string{"r/b/ash.v2.md=ash.v2", "r/z.json=a"})
	equal(t, load(t, filepath.Join(dir, "r", "z.json"), "./r/z.json", "json:r/z.json"), []string{"r/z.json=a"})
	equal(t, load(t, "-", "markdown:-"), []string{"stdin=stdin"})
	equal(t, load(t, "vet.out", "RDJSONL:vet.out"), []string{"vet.out=vet"})
	equal(t, load(t, filepath.Join(outside, "far.md"), filepath.Join(outside, "gone.md")), []string{"far.md=far", "gone.md=gone gone.md: no such file"})
	equal(t, load(t, "empty"), []string{"empty=empty empty: the folder holds no reviews"})
	if got := load(t, "sarfi:vet.out")[0]; !strings.Contains(got, `"sarfi" is not a format`) {
		t.Errorf("got %s", got)
	}
	if _, err := Load([]string{"json:vet.out", "sarif:vet.out"}, nil); err == nil {
		t.Error("one file was read in two formats")
	}
}

func TestFoldersNameReviewersWhoseFilesDoNot(t *testing.T) {
	inFolder(t, map[string]string{
		"a/claude/review.md": cleanMarkdown, "a/codex-1/Review.md": cleanMarkdown, "a/codex-2/review.md": cleanMarkdown,
		"b/pass-1/review.md": cleanMarkdown, "b/pass-2/review.md": cleanMarkdown,
		"c/first/claude.md": cleanMarkdown, "c/second/claude.md": cleanMarkdown,
	})
	equal(t, load(t, "a"), []string{"a/claude/review.md=claude", "a/codex-1/Review.md=codex", "a/codex-2/review.md=codex"})
	equal(t, load(t, "b"), []string{"b/pass-1/review.md=review", "b/pass-2/review.md=review"})
	equal(t, load(t, "c"), []string{"c/first/claude.md=claude", "c/second/claude.md=claude"})
}

func TestColonInAPath(t *testing.T) {
	equal(t, parseArgument(`C:\r\a.json`), source{path: `C:\r\a.json`})
	equal(t, parseArgument(`sarif:C:\r\a.json`).path, `C:\r\a.json`)
	if runtime.GOOS != "windows" {
		inFolder(t, map[string]string{"codex:1.md": cleanMarkdown, "10:30.md": cleanMarkdown})
		equal(t, load(t, "codex:1.md", "markdown:10:30.md"), []string{"codex:1.md=codex:1", "10:30.md=10:30"})
	}
}

func TestLinksCountOnceAndDoNotLoop(t *testing.T) {
	inFolder(t, map[string]string{"r/a.md": cleanMarkdown})
	for name, target := range map[string]string{"r/b.md": "a.md", "r/loop": ".", "r/broken": "nowhere"} {
		if err := os.Symlink(target, name); err != nil {
			t.Skip(err)
		}
	}
	equal(t, load(t, "r"), []string{"r/a.md=a", "r/broken=broken r/broken: no such file"})
}

func TestHugeFileIsRefusedUnread(t *testing.T) {
	inFolder(t, map[string]string{"big.json": ""})
	if err := os.Truncate("big.json", maxFileBytes+1); err != nil {
		t.Fatal(err)
	}
	equal(t, load(t, "big.json"), []string{"big.json=big big.json: larger than the limit of 128 MiB"})
}

func TestLinksCannotHideFilesPastTheLimit(t *testing.T) {
	inFolder(t, map[string]string{"r/a.md": cleanMarkdown, "r/z.json": blockerJSON})
	for i := range maxFiles {
		if err := os.Symlink("a.md", fmt.Sprintf("r/b%d.md", i)); err != nil {
			t.Skip(err)
		}
	}
	if _, err := Load([]string{"r"}, nil); err == nil || !strings.Contains(err.Error(), "limit of 1000 files") {
		t.Errorf("got %v", err)
	}
}

// Two links from each folder to the next make a billion ways to the last.
func TestAFolderIsWalkedOnce(t *testing.T) {
	files := map[string]string{"0/z.md": cleanMarkdown}
	for i := range 31 {
		files[fmt.Sprint(i, "/.keep")] = ""
	}
	inFolder(t, files)
	for i := range 30 {
		for _, name := range []string{"/x", "/y"} {
			if err := os.Symlink(fmt.Sprint("../", i+1), fmt.Sprint(i, name)); err != nil {
				t.Skip(err)
			}
		}
	}
	equal(t, load(t, "0"), []string{"0/z.md=z"})
}

type panicking struct{}

func (panicking) Read([]byte) (int, error) { panic("boom") }

func TestAPanicWhileReadingIsAFailedReview(t *testing.T) {
	reviews, err := Load([]string{"-"}, panicking{})
	if err != nil || !lostFinding(reviews[0]) || !strings.Contains(reviews[0].Problems.Error(), "boom") {
		t.Errorf("got %s, %v", asJSON(reviews), err)
	}
}
