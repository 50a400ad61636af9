package words

import (
	"slices"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		"The cache may be stale.":                   "cache stale",
		"`Close` and f.Sync or open() fail":         "`Close `f `Sync `open fail",
		"parseHTTPRequest max_retry_2 URLs":         "`parseHTTPRequest(parse http request) `max_retry_2(max retry) URLs",
		"see `a/b.go:12` at https://example.com/ x": "see x",
		"空指针 in 处理":                                 "空指 指针 处理",
		"___ \xff":                                  "",
	} {
		v := NewVocabulary()
		var got []string
		for w := range v.Read(text) {
			s := v.Spelling(w.Term)
			if w.Name {
				s = "`" + s
			}
			if len(parts(v.Spelling(w.Term))) > 1 {
				var pieces []string
				for _, p := range w.Parts {
					pieces = append(pieces, v.Spelling(p))
				}
				s += "(" + strings.Join(pieces, " ") + ")"
			}
			got = append(got, s)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestFormsOfOneWordAreOneTerm(t *testing.T) {
	v := NewVocabulary()
	var earlier []Term
	for _, forms := range []string{
		"close closes closed Closing", "retry retries retried", "drop dropped drops", "validate validation checks",
		"null nil", "userID user_id UserId", "class classes", "ошибка ошибки ошибках",
	} {
		read := slices.Collect(v.Read(forms))
		if slices.ContainsFunc(read, func(w Word) bool { return w.Term != read[0].Term }) || slices.Contains(earlier, read[0].Term) {
			t.Errorf("%q is not one term of its own: %+v", forms, read)
		}
		earlier = append(earlier, read[0].Term)
	}
}

func TestNamed(t *testing.T) {
	v := NewVocabulary()
	named := func(title string) Defects { return v.Named(slices.Collect(v.Read(title))) }
	for _, c := range []struct {
		a, b  string
		share bool
	}{
		{"Data race", "Written without the mutex", true},
		{"Error is not checked", "Swallowed failure", true},
		{"Data race", "Memory leak", false},
		{"Wrong error text", "Swallowed failure", false},
		{"readTimeout is wrong", "No timeout", false},
	} {
		if got := named(c.a)&named(c.b) != 0; got != c.share {
			t.Errorf("%q and %q: share a sort of defect: %v", c.a, c.b, got)
		}
	}
}
