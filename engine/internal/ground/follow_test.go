package ground

import (
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

func anchorOf(t failer, code *Code, place schemas.Place) schemas.Anchor {
	t.Helper()
	anchors, err := code.Anchors([]schemas.Place{place})
	if err != nil {
		t.Fatal(err)
	}
	return anchors[0]
}

func followOne(t failer, code *Code, anchor schemas.Anchor) Trace {
	t.Helper()
	traces, err := code.Follow([]schemas.Anchor{anchor})
	if err != nil {
		t.Fatal(err)
	}
	return traces[0]
}

func showTrace(trace Trace) string {
	text, _, _ := strings.Cut(show(trace.Place), " ")
	if trace.CodeChanged {
		text += " code"
	}
	if trace.FileChanged {
		text += " file"
	}
	return text
}

func edit(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

func TestCodeIsFollowed(t *testing.T) {
	store := storeAfter()
	const putLock, deleteLock = "\t}\n\ts.mu.Lock()\n", "error {\n\ts.mu.Lock()\n"
	put := store[strings.Index(store, "func (s *Store) Put"):strings.Index(store, "func (s *Store) Delete")]
	for _, tc := range []struct {
		name      string
		line, end int
		now       files
		want      string
	}{
		{"nothing changed", 14, 0, files{"s.go": store}, "s.go:14"},
		{"lines added above", 13, 14, files{"s.go": filler("a", 20) + store}, "s.go:33-34 file"},
		{"re-indented", 13, 14, files{"s.go": edit(store, "\t", "  ")}, "s.go:13-14 file"},
		{"a blank line inside", 13, 14, files{"s.go": edit(store, "\ts.size", "\n\ts.size")}, "s.go:13-15 file"},
		{"both neighbours edited", 14, 0, files{"s.go": edit(store, "s.items[key] = value", "x()", "return nil", "return y()")}, "s.go:14 file"},
		{"fixed", 14, 0, files{"s.go": filler("a", 20) + edit(store, "s.size += len(value)", "s.size -= old\ns.grow(value)")}, "s.go:34-35 code file"},
		{"deleted", 14, 0, files{"s.go": edit(store, "\ts.size += len(value)\n", "")}, "s.go:14 code file"},
		{"the file is cut short", 30, 0, files{"s.go": "package store\n"}, "s.go:1 code file"},
		{"fixed while a copy stays", 7, 0, files{"s.go": edit(store, putLock, "\t}\n\ts.lock()\n")}, "s.go:7 code file"},
		{"a copy is fixed", 7, 0, files{"s.go": edit(store, deleteLock, "error {\n\ts.lock()\n")}, "s.go:7 file"},
		{"a copy is fixed and a neighbour edited", 7, 0, files{"s.go": edit(store, deleteLock, "error {\n", "errEmptyKey", "errKey")}, "s.go:7 file"},
		{"fixed while a copy is added", 7, 0, files{"s.go": edit(store, putLock, "\t}\n\ts.lock()\n") + "s.mu.Lock()\n"}, "s.go:7 code file"},
		{"a copy is added at the cited line", 19, 0, files{"s.go": filler("a", 12) + store}, "s.go:31 file"},
		{"its function is deleted while a copy stays", 7, 0, files{"s.go": edit(store, put, "")}, "s.go:7 code file"},
		{"renamed", 14, 0, files{"t.go": store, "u.go": filler("u", 9)}, "t.go:14"},
		{"renamed and edited", 14, 0, files{"t.go": filler("a", 2) + store}, "t.go:16 file"},
		{"renamed and fixed", 14, 0, files{"t.go": edit(store, "s.size += len(value)", "s.grow(value)")}, "t.go:14 code file"},
		{"moved to another file", 14, 0, files{"s.go": edit(store, put, ""), "put.go": put}, "put.go:12 file"},
		{"replaced, and copied to another file", 14, 0, files{"s.go": edit(store, "s.size += len(value)", "s.grow(value)"), "put.go": put}, "put.go:12 file"},
		{"made a function in another file", 13, 14, files{
			"s.go": edit(store, "s.items[key] = value\n\ts.size += len(value)", "s.set(key, value)"), "set.go": "func set() {\ns.items[key] = value\ns.size += len(value)\n}\n",
		}, "set.go:2-3 file"},
		{"a stock line is replaced, and another file has one", 15, 0, files{
			"s.go": edit(store, "len(value)\n\treturn nil", "len(value)\n\treturn s.flush()"), "set.go": "func set() {\nreturn nil\n}\n",
		}, "s.go:15 code file"},
		{"the file is gone", 14, 0, files{"u.go": filler("u", 9)}, "s.go:14 code file"},
		{"whole file, unchanged", 0, 0, files{"s.go": edit(store, "\n", "\r\n")}, "s.go"},
		{"whole file, renamed", 0, 0, files{"t.go": store}, "t.go"},
		{"whole file, edited", 0, 0, files{"s.go": store + "x\n"}, "s.go code file"},
	} {
		for _, base := range []files{{}, {"s.go": storeBefore}} {
			then := between(t, base, files{"s.go": store})
			anchor := anchorOf(t, then, locateOne(t, then, schemas.Location{Path: "s.go", Line: tc.line, EndLine: tc.end}))
			trace := followOne(t, between(t, base, tc.now), anchor)
			if got := showTrace(trace); got != tc.want {
				t.Errorf("%s, with %d files in the base: got %q, want %q", tc.name, len(base), got, tc.want)
			}
			if g := trace.Place.Grounding; g != schemas.InRange && g != schemas.Unchecked {
				t.Errorf("%s: the place is %s", tc.name, g)
			}
		}
	}
}

func TestACopyThatWasThereBeforeDoesNotUndoAFix(t *testing.T) {
	const other = "func grow() {\ns.size += len(value)\n}\n"
	then := between(t, nil, files{"s.go": storeAfter(), "other.go": other})
	anchor := anchorOf(t, then, locateOne(t, then, schemas.Location{Path: "s.go", Line: 14}))
	now := between(t, nil, files{"s.go": edit(storeAfter(), "s.size += len(value)", "s.grow(value)"), "other.go": other})
	if got := showTrace(followOne(t, now, anchor)); got != "s.go:14 code file" {
		t.Errorf("got %q", got)
	}
}

func TestARenameInTheDiffIsFollowed(t *testing.T) {
	then := storeCode(t)
	anchor := anchorOf(t, then, locateOne(t, then, schemas.Location{Path: "s.go", Line: 14}))
	now := between(t, files{"s.go": storeBefore}, files{"t.go": "// moved\n" + storeAfter()}, "s.go", "t.go")
	trace := followOne(t, now, anchor)
	if show(trace.Place) != "t.go:15 in-range added" || trace.CodeChanged || now.Text(trace.Place) != "s.size += len(value)" {
		t.Errorf("got %+v", trace)
	}
}

func TestRemovedCodeIsUnchangedUntilItIsRestored(t *testing.T) {
	then := storeCode(t)
	removed := anchorOf(t, then, locateOne(t, then, schemas.Location{Path: "s.go", Line: 20, EndLine: 22, Side: "old"}))
	stayed := anchorOf(t, then, locateOne(t, then, schemas.Location{Path: "s.go", Line: 23, Side: "old"}))
	for _, tc := range []struct{ name, base, now, removed, stayed string }{
		{"rebased", filler("a", 5) + storeBefore, filler("a", 5) + storeAfter(), "s.go:25-27 file", "s.go:26 file"},
		{"another block in its place", storeBefore, edit(storeBefore, "!s.writable(key)", "s.closed", "errReadOnly", "nil"), "s.go:20-22 file", "s.go:23 file"},
		{"restored", storeBefore, storeBefore + "x\n", "s.go:20-22 code file", "s.go:23 file"},
		{"the file leaves the change", storeBefore, storeBefore, "s.go:20-22 code file", "s.go:23 file"},
	} {
		now := between(t, files{"s.go": tc.base}, files{"s.go": tc.now})
		if got := showTrace(followOne(t, now, removed)); got != tc.removed {
			t.Errorf("%s: the removed lines are %q, want %q", tc.name, got, tc.removed)
		}
		if got := showTrace(followOne(t, now, stayed)); got != tc.stayed {
			t.Errorf("%s: the line that stayed is %q, want %q", tc.name, got, tc.stayed)
		}
	}
}

func TestWhenInDoubtNothingChanged(t *testing.T) {
	then := storeCode(t)
	anchor := anchorOf(t, then, locateOne(t, then, schemas.Location{Path: "s.go", Line: 4}))
	other := changeOf(files{"s.go": storeBefore}, files{"s.go": storeBefore + "x\n"})
	damaged := anchor
	damaged.Code = "nonsense"
	for name, trace := range map[string]Trace{
		"no change":        followOne(t, open(t, nil, nil, ""), anchor),
		"only the hunks":   followOne(t, open(t, other, nil, ""), anchor),
		"unreadable":       followOne(t, open(t, &schemas.Change{}, files{"s.go": unreadable}, ""), anchor),
		"no hashes":        followOne(t, between(t, nil, files{"s.go": "x\n"}), schemas.Anchor{Path: "s.go", Line: 4, Lines: 1}),
		"no hashes, gone":  followOne(t, between(t, nil, nil), schemas.Anchor{Path: "s.go"}),
		"a damaged anchor": followOne(t, between(t, nil, files{"s.go": "x\n"}), damaged),
	} {
		if trace.CodeChanged {
			t.Errorf("%s: got %+v", name, trace)
		}
	}
}

func TestTheDigestSurvivesARebase(t *testing.T) {
	want := storeCode(t).Digest()
	if got := between(t, files{"s.go": "x\n" + storeBefore}, files{"s.go": "x\n" + storeAfter()}).Digest(); got != want {
		t.Errorf("rebased, the digest is %s, want %s", got, want)
	}
	if got := between(t, files{"s.go": storeBefore}, files{"s.go": storeAfter() + "x\n"}).Digest(); got == want {
		t.Error("another change has the same digest")
	}
}

func TestSeenLinesAreRecognised(t *testing.T) {
	seen := between(t, nil, files{"a.go": filler("a", 5), "b.go": filler("b", 5)}).Seen()
	now := between(t, nil, files{"a.go": "fresh()\n\n  " + filler("a", 5), "renamed.go": filler("b", 5)})
	for loc, want := range map[schemas.Location]bool{
		{Path: "a.go", Line: 1}: false, {Path: "a.go", Line: 1, EndLine: 4}: false, {Path: "a.go"}: false,
		{Path: "a.go", Line: 2, EndLine: 7}: true, {Path: "renamed.go"}: true, {Path: "outside.go", Line: 1}: true,
	} {
		if got := now.SeenIn(seen)(schemas.Place{Location: loc}); got != want {
			t.Errorf("%+v seen: %v, want %v", loc, got, want)
		}
	}
	if now.SeenIn("%%%")(schemas.Place{Location: schemas.Location{Path: "renamed.go"}}) {
		t.Error("damaged hashes count as seen")
	}
}

func TestHashesInLedgersStayTheSame(t *testing.T) {
	code := storeCode(t)
	a := anchorOf(t, code, locateOne(t, code, schemas.Location{Path: "s.go", Line: 13, EndLine: 14}))
	got := strings.Join([]string{a.Code, a.Around, a.File, code.Digest(), code.Seen()}, " ")
	if want := "2:3c6b1079dbe8611a 2fb91634:e36b6e64 f1c0d430d8c0bcf9a 86f6e66dbc8246128fe1d68da93e6bee gvzoWQ"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
