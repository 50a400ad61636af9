package ground

import (
	"maps"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

func pathTrees() (before, after files) {
	before = files{"old/legacy.go": filler("legacy", 9), "vendor/lib": unreadable}
	for _, name := range []string{
		"svc/main.go", "src/a.go", "README.md", "docs/README.md", "x/util.go", "y/util.go", "x/both.go", "y/both.go",
		"my page.md", "my%20own.md", "my own.md", "a#b.go", "100% done.go", "root.go", "app/root.go", "svc/dup.go", "dup.go", "b/real.go", "real.go",
	} {
		before[name] = filler(strings.NewReplacer("/", "_", ".", "_").Replace(name), 5)
	}
	after = maps.Clone(before)
	for _, name := range []string{"svc/main.go", "x/util.go", "x/both.go", "y/both.go"} {
		after[name] += "added\n"
	}
	after["docs/README.md"] += filler("more", 50)
	after["new/modern.go"] = after["old/legacy.go"]
	delete(after, "old/legacy.go")
	return before, after
}

func TestPathsResolve(t *testing.T) {
	before, after := pathTrees()
	change := changeOf(before, after, "old/legacy.go", "new/modern.go")
	for _, tc := range []struct{ dir, cited, want string }{
		{"svc", "main.go", "svc/main.go in-range"},
		{"svc", "./main.go", "svc/main.go in-range"},
		{"svc", "svc/main.go", "svc/main.go in-range"},
		{"svc", "../src/a.go", "src/a.go in-range"},
		{"svc", "./dup.go", "svc/dup.go in-range"},
		{"svc", "dup.go", "dup.go ambiguous"},
		{"svc", "/app/main.go", "svc/main.go in-range"},
		{"", "main.go", "svc/main.go in-range"},
		{"", "b/svc/main.go", "svc/main.go in-range"},
		{"", "a/dup.go", "dup.go in-range"},
		{"", "b/real.go", "b/real.go in-range"},
		{"", "/home/ci/work/repo/svc/main.go", "svc/main.go in-range"},
		{"", "/home/ci/work/repo/dup.go", "dup.go in-range"},
		{"", `src\a.go`, "src/a.go in-range"},
		{"", `.\src\a.go`, "src/a.go in-range"},
		{"", `D:\w\repo\SRC\A.go`, "src/a.go in-range"},
		{"", "file:///C:/w/repo/dup.go", "dup.go in-range"},
		{"", "FILE://host/w/my%20page.md", "my page.md in-range"},
		{"", "my%20page.md", "my page.md in-range"},
		{"", "my%20own.md", "my%20own.md in-range"},
		{"", "a#b.go", "a#b.go in-range"},
		{"", "file:///w/a%23b.go", "a#b.go in-range"},
		{"", "100% done.go", "100% done.go in-range"},
		{"", "file:///w/100%25%20done.go", "100% done.go in-range"},
		{"", "readme.MD", "README.md in-range"},
		{"", "`src/a.go:12`", "src/a.go in-range"},
		{"", ".../main.go", "svc/main.go in-range"},
		{"", "example.org/mod/src/a.go", "src/a.go in-range"},
		{"", "old/legacy.go", "new/modern.go in-range"},
		{"", "legacy.go", "new/modern.go in-range"},
		{"", "util.go", "x/util.go in-range"},
		{"", "both.go", "both.go ambiguous"},
		{"", "nowhere/main.go", "nowhere/main.go file-missing"},
		{"", "nowhere/dup.go", "nowhere/dup.go file-missing"},
		{"", "../elsewhere/dup.go", "elsewhere/dup.go file-missing"},
		{"", "ain.go", "ain.go file-missing"},
		{"", "../../etc/passwd", "etc/passwd file-missing"},
		{"", `C:\secret.txt`, "secret.txt file-missing"},
		{"", "svc/", "svc unchecked"},
		{"", ".", ". unchecked"},
		{"", "svc/*.go", "svc/*.go unchecked"},
		{"", "vendor/lib", "vendor/lib unchecked"},
		{"", "vendor/lib/inner.go", "vendor/lib/inner.go unchecked"},
	} {
		got := locateOne(t, open(t, change, after, tc.dir), schemas.Location{Path: tc.cited, Line: 2})
		if got := got.Path + " " + string(got.Grounding); got != tc.want {
			t.Errorf("%q from %q is %q, want %q", tc.cited, tc.dir, got, tc.want)
		}
	}
}

func TestEvidenceSettlesAPath(t *testing.T) {
	before, after := pathTrees()
	for _, tc := range []struct {
		cited string
		line  int
		quote string
		want  string
	}{
		{"both.go", 2, "var y_both_go2 =", "y/both.go:2 verified file"},
		{"util.go", 2, "var y_util_go2 =", "y/util.go:2 verified outside"},
		{"both.go", 6, "", "both.go:6 ambiguous added"},
		{"both.go", 2, "}", "both.go:2 ambiguous file"},
		{"wrong/main.go", 1, "var svc_main_go2 =", "svc/main.go:2 moved file"},
		{"wrong/main.go", 1, "var invented = load()", "wrong/main.go:1 file-missing outside"},
		{"README.md", 2, "", "README.md:2 in-range outside"},
		{"README.md", 40, "", "docs/README.md:40 in-range added"},
		{"README.md", 2, "var docs_README_md2 =", "docs/README.md:2 verified file"},
		{"README.md", 900, "", "README.md:900 line-missing outside"},
		{"/w/app/root.go", 2, "var root_go2 =", "root.go:2 verified outside"},
	} {
		got := locateOne(t, between(t, before, after), schemas.Location{Path: tc.cited, Line: tc.line, Quote: tc.quote})
		if show(got) != tc.want {
			t.Errorf("%s:%d %q is %q, want %q", tc.cited, tc.line, tc.quote, show(got), tc.want)
		}
	}
}

func TestAQuoteFromTheChangeIsNotMissingUnderAWrongPath(t *testing.T) {
	code := between(t, files{"s.go": storeBefore, "old.go": filler("old", 3)}, files{
		"s.go": storeAfter(), "old.go": filler("old", 3), "a.go": "flushJournal(ctx)\n", "z.go": "x\nflushJournal(ctx)\nlast(line, here)\n",
	})
	for _, tc := range []struct {
		cited       string
		line        int
		quote, want string
	}{
		{"store.go", 3, "s.size += len(value)", "s.go:14 moved added"},
		{"store.go", 0, "13: s.items[key] = value\n14: s.size += len(value)", "s.go:13-14 moved added"},
		{"a.go", 900, "last(line, here)", "z.go:3 moved added"},
		{"store.go", 3, "flushJournal(ctx)", "store.go:3 ambiguous added"},
		{"store.go", 3, "flushJournal(ctx)\nif err := s.journal", "store.go:3 file-missing outside"},
		{"store.go", 3, "s.size -= len(value)", "store.go:3 file-missing outside"},
		{"store.go", 3, "return nil\n}", "store.go:3 file-missing outside"},
		{"store.go", 3, `var old1 = load("old1")`, "store.go:3 file-missing outside"},
	} {
		got := locateOne(t, code, schemas.Location{Path: tc.cited, Line: tc.line, Quote: tc.quote})
		if show(got) != tc.want || (got.Grounding == schemas.Moved) != (got.CitedPath == tc.cited) {
			t.Errorf("%s:%d %q is %q, cited in %q; want %q", tc.cited, tc.line, tc.quote, show(got), got.CitedPath, tc.want)
		}
	}
}

func TestPeekReadsNothing(t *testing.T) {
	before, after := pathTrees()
	code := between(t, before, after)
	for cited, want := range map[string]string{
		"main.go": "svc/main.go:6 unchecked added",
		"a.go":    "src/a.go:6 unchecked outside",
		"both.go": "both.go:6 ambiguous added",
		"none.go": "none.go:6 file-missing outside",
	} {
		if got := show(code.Peek(schemas.Location{Path: cited, Line: 6, Quote: "added"})); got != want {
			t.Errorf("%s is %q, want %q", cited, got, want)
		}
	}
	if reads := code.tree.(*fakeTree).reads; len(reads) > 0 {
		t.Errorf("read %v", reads)
	}
}

func TestWithNoChangeEverythingIsUnchecked(t *testing.T) {
	code, err := New(nil, nil, "")
	if err != nil {
		t.Fatal(err)
	}
	place := locateOne(t, code, schemas.Location{Path: `C:\w\..\a.go`, Line: 9, EndLine: 3, Quote: "code"})
	if show(place) != "a.go:3-9 unchecked outside" || place.Quote != "code" {
		t.Errorf("got %+v", place)
	}
	if code.Excerpt(place) != nil || code.Text(place) != "" || code.Digest() != "" || code.Seen() != "" {
		t.Error("there is code without a change")
	}
}

func FuzzLocate(f *testing.F) {
	for _, path := range []string{"store.go", "../x", `C:\D:\a`, "file:///%2e%2e/%2Fa", "/", "a/../../b", "gone.go", "./c:/x"} {
		f.Add(path, 14, 2, "s.size += len(value)\n...\n+ return nil // x", false)
	}
	f.Add("store.go", -1, 1<<40, "20: if !s.writable(key) { … }", true)
	before := files{"pkg/store.go": storeBefore, "gone.go": "a\n", "same/store.go": "b"}
	after := files{"pkg/store.go": storeAfter(), "same/store.go": "b", "empty": ""}
	change := changeOf(before, after)
	f.Fuzz(func(t *testing.T, path string, line, endLine int, quote string, old bool) {
		loc := schemas.Location{Path: path, Line: line, EndLine: endLine, Quote: quote}
		if old {
			loc.Side = schemas.SideOld
		}
		for _, code := range []*Code{open(t, change, after, "pkg"), open(t, change, nil, ""), open(t, nil, nil, "")} {
			place := locateOne(t, code, loc)
			if !isRepoPath(place.Path) || place.Quote != quote || place.Line < 0 || place.EndLine != 0 && place.EndLine < place.Line {
				t.Fatalf("not fit for a report: %+v", place)
			}
			if grounded(place) && (code.Excerpt(place) == nil || code.Text(place) == "" && place.Grounding == schemas.Moved) {
				t.Fatalf("grounded on no code: %+v", place)
			}
			if trace := followOne(t, code, anchorOf(t, code, place)); trace.CodeChanged || trace.FileChanged {
				t.Fatalf("the same code has changed: %+v", trace)
			}
		}
	})
}
