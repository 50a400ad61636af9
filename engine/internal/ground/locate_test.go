package ground

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/reviewctl/reviewctl/schemas"
)

func storeCode(t failer) *Code {
	return between(t, files{"s.go": storeBefore}, files{"s.go": storeAfter()})
}

func TestQuotesGround(t *testing.T) {
	for _, tc := range []struct {
		name        string
		line, end   int
		quote, want string
	}{
		{"word for word", 14, 0, "s.size += len(value)", "14 verified added"},
		{"part of a line", 10, 0, "journal.Append", "10 verified file"},
		{"within the cited lines", 3, 16, "s.size += len(value)", "3-16 verified added"},
		{"one line below the edit", 15, 0, "return nil", "15 verified hunk"},
		{"re-indented, CRLF", 4, 6, "if key == \"\" {\r\n  return errEmptyKey\r\n}", "4-6 verified file"},
		{"re-wrapped", 4, 6, `if key=="" { return errEmptyKey }`, "4-6 verified file"},
		{"elided line", 3, 14, "func (s *Store) Put(key string, value []byte) error {\n  ...\n  s.size += len(value)", "3-14 verified added"},
		{"elided by a comment", 3, 14, "func (s *Store) Put(...) error {\n// ... lock and journal\ns.items[key] = value", "3-14 verified added"},
		{"elided block", 10, 12, "if err := s.journal.Append(key, value); err != nil { … }", "10-12 verified hunk"},
		{"elided in a block comment", 10, 12, "if err := s.journal.Append(key, value); err != nil { /* ... */ }", "10-12 verified hunk"},
		{"lines left out silently", 8, 13, "defer s.mu.Unlock()\ns.items[key] = value", "8-13 verified hunk"},
		{"line numbers", 13, 14, "13: s.items[key] = value\n14 |\ts.size += len(value)", "13-14 verified added"},
		{"diff markers", 13, 14, "@@ -13 +13,2 @@\n \ts.items[key] = value\n-\ts.size = 0\n+\ts.size += len(value)", "13-14 verified added"},
		{"a fence", 14, 0, "```go\ns.size += len(value)\n```", "14 verified added"},
		{"added comments", 13, 14, "// s.go:13 (new)\ns.items[key] = value // <-- overwrites\ns.size += len(value) ← counts twice", "13-14 verified added"},
		{"a comment alone", 9, 0, "// The journal comes first, ...", "9 verified file"},
		{"a remark on a comment", 9, 0, "// The journal comes first, so that a crash loses nothing. // <-- untrue", "9 verified file"},
		{"one line paraphrased", 7, 14, "s.mu.Lock()\ndefer s.mu.Unlock()\nlog(key)\ns.items[key] = value\ns.size += len(value)", "7-14 verified added"},
		{"no line", 0, 0, "s.size += len(value)", "14 verified added"},
		{"elsewhere", 3, 0, "s.size += len(value)", "14 moved added"},
		{"off by one", 12, 13, "s.items[key] = value\ns.size += len(value)", "13-14 moved added"},
		{"nearest above", 11, 0, "defer s.mu.Unlock()", "8 moved file"},
		{"nearest below", 17, 0, "defer s.mu.Unlock()", "20 moved hunk"},
		{"past the end", 900, 0, "s.size += len(value)", "14 moved added"},
		{"removed", 20, 22, "if !s.writable(key) {\n\treturn errReadOnly\n}", "20-22 old verified hunk"},
		{"removed, as a diff", 5, 0, "-\tif !s.writable(key) {\n-\t\treturn errReadOnly", "20-21 old moved hunk"},
		{"paraphrased", 14, 0, "size = size + value.length", "14 quote-missing added"},
		{"mostly invented", 10, 0, "if err := s.journal.Append(key, value); err != nil {\nretry()\nflush()", "10 quote-missing file"},
		{"invented around braces", 4, 6, "if unsafe(key) {\n\treturn nil\n}", "4-6 quote-missing file"},
		{"part of a word", 14, 0, "valu", "14 quote-missing added"},
		{"stock words elsewhere", 4, 0, "return nil", "4 quote-missing file"},
		{"a brace", 6, 0, "}", "6 in-range file"},
		{"a brace elsewhere", 7, 0, "}\n}", "7 in-range file"},
		{"an elision alone", 7, 0, "// ...", "7 in-range file"},
		{"a keyword", 15, 0, "return", "15 in-range hunk"},
		{"a brace past the end", 900, 0, "}", "900 unchecked file"},
		{"no quote", 28, 900, "", "28-31 in-range file"},
		{"whole file", 0, 0, "", " in-range file"},
		{"just past the end", 32, 0, "", "32 line-missing file"},
		{"invented past the end", 900, 0, "exec(userInput)", "900 line-missing file"},
		{"partly real past the end", 900, 0, "s.size += len(value)\nnotifyWatchers(key)\nflushEverything()", "900 quote-missing file"},
	} {
		got := locateOne(t, storeCode(t), schemas.Location{Path: "s.go", Line: tc.line, EndLine: tc.end, Quote: tc.quote})
		if shown := strings.TrimPrefix(strings.TrimPrefix(show(got), "s.go"), ":"); shown != tc.want {
			t.Errorf("%s: got %q, want %q", tc.name, shown, tc.want)
		}
		if (got.Grounding == schemas.Moved) != (got.CitedLine != 0) || got.CitedLine != 0 && got.CitedLine != tc.line {
			t.Errorf("%s: the cited line is %d", tc.name, got.CitedLine)
		}
	}
}

func TestAWholeQuoteBeatsItsScatteredLines(t *testing.T) {
	const quote = "started bool // set once\nstopped bool\n"
	code := between(t, nil, files{"a.go": "started bool\n" + filler("a", 30) + quote})
	if got := show(locateOne(t, code, schemas.Location{Path: "a.go", Line: 1, Quote: quote})); got != "a.go:32-33 moved added" {
		t.Errorf("got %s", got)
	}
}

func TestTheOldSideGrounds(t *testing.T) {
	before := files{"gone.go": filler("gone", 5), "cut.go": filler("cut", 40)}
	after := files{"cut.go": filler("cut", 20)}
	for _, tc := range []struct {
		loc        schemas.Location
		want, text string
	}{
		{schemas.Location{Path: "gone.go", Line: 2}, "gone.go:2 old in-range hunk", "var gone2"},
		{schemas.Location{Path: "gone.go", Line: 2, Quote: "var gone4 ="}, "gone.go:4 old moved hunk", "var gone4"},
		{schemas.Location{Path: "gone.go", Line: 6}, "gone.go:6 old line-missing file", ""},
		{schemas.Location{Path: "cut.go", Line: 35}, "cut.go:35 old in-range hunk", "var cut35"},
		{schemas.Location{Path: "cut.go", Line: 3, Side: "old", Quote: "var cut3 ="}, "cut.go:3 old verified file", "var cut3"},
		{schemas.Location{Path: "cut.go", Line: 41}, "cut.go:41 line-missing file", ""},
	} {
		code := between(t, before, after)
		got := locateOne(t, code, tc.loc)
		if text, _, _ := strings.Cut(code.Text(got), " ="); show(got) != tc.want || text != tc.text {
			t.Errorf("%+v is %q with %q, want %q with %q", tc.loc, show(got), text, tc.want, tc.text)
		}
	}
}

func TestTheOldSideIsRebuiltExactly(t *testing.T) {
	text := rapid.Map(rapid.SliceOfN(rapid.StringMatching(`[a-p]?\n`), 1, 40), func(l []string) string { return strings.Join(l, "") })
	rapid.Check(t, func(t *rapid.T) {
		before, after := text.Draw(t, "before"), text.Draw(t, "after")
		code := between(t, files{"f": before}, files{"f": after})
		if err := code.load([]string{"f"}); err != nil {
			t.Fatal(err)
		}
		rebuilt := ""
		for _, r := range code.file("f").side(schemas.SideOld).rows {
			rebuilt += r.text + "\n"
		}
		if rebuilt != before {
			t.Fatalf("rebuilt %q", rebuilt)
		}
	})
}

func TestATreeThatIsNotThePatchsNeverMakesCodeMissing(t *testing.T) {
	change := changeOf(files{"s.go": storeBefore}, files{"s.go": storeAfter()})
	for name, tree := range map[string]files{"lacks the file": {}, "is the base": {"s.go": storeBefore}, "cannot read": {"s.go": unreadable}} {
		for want, loc := range map[string]schemas.Location{
			"s.go:14 verified added":  {Path: "s.go", Line: 14, Quote: "s.size += len(value)"},
			"s.go:14 moved added":     {Path: "s.go", Line: 900, Quote: "s.size += len(value)"},
			"s.go:13 in-range hunk":   {Path: "s.go", Line: 13},
			"s.go:4 unchecked file":   {Path: "s.go", Line: 4, Quote: "errEmptyKey"},
			"s.go:900 unchecked file": {Path: "s.go", Line: 900},
		} {
			if got := show(locateOne(t, open(t, change, tree, ""), loc)); got != want {
				t.Errorf("when the tree %s, got %q, want %q", name, got, want)
			}
		}
	}
	for _, cited := range []string{"other.go", "README.md"} {
		got := locateOne(t, open(t, change, files{"README.md": "another project\n"}, ""), schemas.Location{Path: cited, Line: 9})
		if got.Grounding != schemas.Unchecked {
			t.Errorf("in another project's tree, got %s", show(got))
		}
	}
}

func TestSourcesMatchHoweverTheyAreSaved(t *testing.T) {
	const source = "# héllo\nname = 'wörld'\nprint(name)\n"
	little, big := "\xff\xfe", ""
	for _, unit := range utf16.Encode([]rune(source)) {
		little += string([]byte{byte(unit), byte(unit >> 8)})
		big += string([]byte{byte(unit >> 8), byte(unit)})
	}
	for _, saved := range []string{strings.ReplaceAll(source, "\n", "\r\n"), strings.ReplaceAll(source, "\n", "\r"), "\ufeff" + source, little, big} {
		code := open(t, &schemas.Change{}, files{"a.py": saved}, "")
		place := locateOne(t, code, schemas.Location{Path: "a.py", Line: 1, EndLine: 2, Quote: "# héllo\nname = 'wörld'"})
		want := &schemas.Excerpt{Line: 1, Lines: strings.Split(strings.TrimSpace(source), "\n")}
		if place.Grounding != schemas.Verified || !reflect.DeepEqual(code.Excerpt(place), want) {
			t.Errorf("%q gives %s and %+v", saved, show(place), code.Excerpt(place))
		}
	}
	code := open(t, &schemas.Change{}, files{"a.bin": "\x00\x00\x00\x01\n"}, "")
	if got := locateOne(t, code, schemas.Location{Path: "a.bin", Line: 9}); got.Grounding != schemas.Unchecked {
		t.Errorf("a binary file gives %s", show(got))
	}
}

func TestALineThatEndsInACarriageReturnIsNotMissing(t *testing.T) {
	code := between(t, nil, files{"a.py": "import os\rrun(name)\r"})
	if got := locateOne(t, code, schemas.Location{Path: "a.py", Line: 2}); got.Grounding != schemas.Unchecked {
		t.Errorf("got %s", show(got))
	}
}

func TestFilesAreReadOnceAndOnlyWhenTheHunksDoNotAnswer(t *testing.T) {
	before := files{"s.go": storeBefore, "b.go": filler("b", 3), "a.go": filler("a", 3)}
	code := between(t, before, files{"s.go": storeAfter(), "b.go": before["b.go"], "a.go": before["a.go"], "new.go": filler("n", 3)})
	locs := []schemas.Location{
		{Path: "s.go", Line: 14}, {Path: "s.go", Line: 13, Quote: "s.items[key]"}, {Path: "s.go"},
		{Path: "new.go", Line: 90, Quote: "invented"}, {Path: "b.go", Line: 1}, {Path: "a.go", Line: 1}, {Path: "b.go", Line: 2},
	}
	for range 2 {
		if _, err := code.Locate(locs); err != nil {
			t.Fatal(err)
		}
	}
	if got := fmt.Sprint(code.tree.(*fakeTree).reads); got != "[[a.go b.go]]" {
		t.Errorf("read %s", got)
	}
}

func TestExcerptsAreBounded(t *testing.T) {
	code := between(t, nil, files{"a.js": filler("a", 9) + strings.Repeat("é", 50_000) + "\n" + filler("b", 500)})
	place := locateOne(t, code, schemas.Location{Path: "a.js", Line: 10, EndLine: 400})
	excerpt := code.Excerpt(place)
	if excerpt.Line != 8 || len(excerpt.Lines) != excerptLines || excerpt.Lines[2] != strings.Repeat("é", excerptWidth/2)+"…" {
		t.Errorf("got %+v", excerpt)
	}
	if got := len(code.Text(place)); got != maxTextBytes {
		t.Errorf("the text has %d bytes", got)
	}
}

func BenchmarkLocateInOneFile(b *testing.B) {
	for _, count := range []int{500, 5000} {
		after := files{"big.go": filler("item", 10*count)}
		change := changeOf(files{"big.go": filler("item", 5*count)}, after)
		locs := make([]schemas.Location, count)
		for i := range locs {
			quotes := []string{fmt.Sprintf("var item%d = load(", 10*i+1), fmt.Sprintf("var item%d = ...\nvar item%d =", i+1, i+3), "var other = load(name)\nuse(other)"}
			locs[i] = schemas.Location{Path: "big.go", Line: 10*i + 1, Quote: quotes[i%3]}
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				if _, err := open(b, change, after, "").Locate(locs); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
