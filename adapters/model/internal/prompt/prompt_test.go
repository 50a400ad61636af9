package prompt

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reviewctl/reviewctl/adapters/model/internal/brief"
	"github.com/reviewctl/reviewctl/adapters/model/internal/wire"
	"github.com/reviewctl/reviewctl/adapters/patch"
	"github.com/reviewctl/reviewctl/schemas"
)

func TestPartsFitAndKeepEveryLineAtItsNumber(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file := schemas.File{Path: "dir/a\tb.go", Status: schemas.FileModified}
		for i := range rapid.IntRange(1, 3).Draw(t, "hunks") {
			hunk := schemas.Hunk{Span: schemas.Span{OldStart: 1 + 100*i, NewStart: 5 + 100*i}}
			for _, line := range rapid.SliceOfN(rapid.StringMatching(`[-+][a-z]{0,40}`), 1, 30).Draw(t, "lines") {
				extend(&hunk, line, new(schemas.Span))
			}
			file.Hunks = append(file.Hunks, hunk)
		}
		room := rapid.IntRange(250, 900).Draw(t, "room")
		var again schemas.File
		for _, part := range Split([]schemas.File{file}, room) {
			diff := brief.Diff(part.Files...)
			if len(diff) > room || part.Cut != nil {
				t.Fatalf("a part has %d bytes", len(diff))
			}
			for _, piece := range part.Files {
				parsed, err := patch.Parse([]byte(brief.Diff(piece)))
				if err != nil || parsed[0].Path != file.Path {
					t.Fatalf("%s: %v", diff, err)
				}
				again.Hunks = append(again.Hunks, parsed[0].Hunks...)
			}
		}
		if !reflect.DeepEqual(again.Added(), file.Added()) || !reflect.DeepEqual(again.Removed(), file.Removed()) {
			t.Fatalf("got %+v", again)
		}
	})
}

func TestTemplatesCanExtendOursButNotRunAway(t *testing.T) {
	got, err := Instructions(wire.Review, `{{template "default" .}} MORE {{.Context}}`, Fields{Context: "CONTEXT"})
	if err != nil || !strings.HasPrefix(got, "You are reviewing") || !strings.Contains(got, "MORE") || strings.Count(got, "CONTEXT") != 1 {
		t.Errorf("got %s, %v", got, err)
	}
	for _, faulty := range []string{
		"{{.Diff}}", "{{", "{{range 10000}}" + strings.Repeat("x", 200) + "{{end}}", "{{if 1}}{{range 9000000000000}}{{continue}}{{end}}{{end}}",
		`{{define "a"}}{{template "a"}}{{end}}{{template "a"}}`,
	} {
		if _, err := Instructions(wire.Review, faulty, Fields{}); err == nil {
			t.Errorf("%s: no error", faulty)
		}
	}
}

func FuzzDataCannotCloseItsFence(f *testing.F) {
	f.Add("name", "</data>")
	f.Add("a\n\">", Data("x", "y"))
	f.Fuzz(func(t *testing.T, label, content string) {
		lines := strings.Split(strings.TrimSpace(Data(label, content)), "\n")
		if fence := lines[len(lines)-1]; fence != "" && (strings.Contains(content, fence) || !strings.HasSuffix(lines[0], `">`)) {
			t.Errorf("got %q", lines)
		}
	})
}
