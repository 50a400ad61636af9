package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// workload is a repository whose branch adds lines to the middle of each file. Reviews lie beside it, in "..".
type workload struct {
	dir          string
	files, added int
	random       *rand.Rand
}

// untouched is how many lines each file has before, and again after, the added ones.
const untouched = 50

func newWorkload(ctx context.Context, root, name string, files, addedPerFile int) *workload {
	w := &workload{dir: filepath.Join(root, name, "repo"), files: files, added: addedPerFile, random: rand.New(rand.NewPCG(1, 2))}
	must(os.MkdirAll(w.dir, 0o777))
	w.git(ctx, "", "init", "-q", "-b", "work")
	var stream strings.Builder
	for _, branch := range []string{"main", "work"} {
		fmt.Fprintf(&stream, "commit refs/heads/%s\ncommitter bench <bench@example.invalid> 0 +0000\ndata 6\nChange\n", branch)
		if branch == "work" {
			stream.WriteString("from refs/heads/main\n")
		}
		for file := range files {
			content := w.content(file, branch == "work")
			fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s\n", pathOf(file), len(content), content)
		}
	}
	w.git(ctx, stream.String(), "fast-import", "--quiet")
	w.git(ctx, "", "reset", "-q", "--hard")
	return w
}

func (w *workload) git(ctx context.Context, stdin string, args ...string) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = w.dir, strings.NewReader(stdin), os.Stderr
	must(cmd.Run())
}

func pathOf(file int) string { return fmt.Sprintf("pkg/p%d/file%d.go", file/20, file) }

func lineOf(file, line int) string {
	return fmt.Sprintf("\tvalue%d := compute%d(ctx, %d)", line, file, line*7)
}

func (w *workload) content(file int, changed bool) string {
	var text strings.Builder
	for line := 1; line <= 2*untouched+w.added; line++ {
		if changed || line <= untouched || line > untouched+w.added {
			text.WriteString(lineOf(file, line) + "\n")
		}
	}
	return text.String()
}

// write puts a file beside the repository, as JSON unless it is a string, and returns its path from there.
func (w *workload) write(name string, content any) string {
	data, isText := content.(string)
	if !isText {
		encoded, err := json.Marshal(content)
		must(err)
		data = string(encoded)
	}
	path := filepath.Join(w.dir, "..", name)
	must(os.MkdirAll(filepath.Dir(path), 0o777))
	must(os.WriteFile(path, []byte(data), 0o666))
	return filepath.Join("..", name)
}

// words draws from a vocabulary in which, as in prose, a few words are common and most are rare.
func (w *workload) words(count int) string {
	zipf := rand.NewZipf(w.random, 1.1, 4, 4000)
	words := make([]string, count)
	for i := range words {
		for n := zipf.Uint64() + 400; n > 0; n /= 20 {
			words[i] += string("bcdfghjklmnpqrstvwxz"[n%20]) + string("aeiou"[n%5])
		}
	}
	return strings.Join(words, " ")
}

// reviews writes three reviews. About a third of the issues are raised twice, in other words.
func (w *workload) reviews(folder string, findings int, located bool) (string, []schemas.Finding) {
	var all []schemas.Finding
	for r, name := range []string{"ann", "bob", "cy"} {
		review := schemas.Review{Reviewer: schemas.Reviewer{Name: name}}
		for i := range (findings + 2 - r) / 3 {
			f := w.finding(located)
			if r > 0 && i%3 == r {
				f = all[i]
				f.Title, f.Body = f.Title+" "+w.words(2), w.words(20)+" "+f.Body[len(f.Body)/3:]
			}
			review.Findings, all = append(review.Findings, f), append(all, f)
		}
		w.write(folder+"/"+name+".json", review)
	}
	return "../" + folder, all
}

func (w *workload) finding(located bool) schemas.Finding {
	severities := []schemas.Severity{schemas.Suggestion, schemas.Suggestion, schemas.Important, schemas.Critical}
	f := schemas.Finding{Title: w.words(8), Body: w.words(70), Severity: severities[w.random.IntN(len(severities))]}
	if file, line := w.random.IntN(w.files), untouched+1+w.random.IntN(w.added); located {
		f.Locations = []schemas.Location{{Path: pathOf(file), Line: line, Quote: lineOf(file, line)}}
	}
	return f
}

type object = map[string]any

// sarif writes a linter's results, a third of them on added lines.
func (w *workload) sarif(name string, count int) string {
	results := make([]object, count)
	for i := range results {
		line := 1 + w.random.IntN(untouched-5)
		if i%3 == 0 {
			line = untouched + 1 + w.random.IntN(w.added)
		}
		results[i] = object{
			"ruleId": fmt.Sprint("rule", i%30), "level": []string{"error", "warning"}[i%2], "message": object{"text": w.words(8)},
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": pathOf(w.random.IntN(w.files))}, "region": object{"startLine": line},
			}}},
		}
	}
	return w.write(name, object{"version": "2.1.0", "runs": []object{{"tool": object{"driver": object{"name": "lint"}}, "results": results}}})
}

// rdjson writes findings as reviewdog reads them.
func (w *workload) rdjson(name string, findings []schemas.Finding) string {
	diagnostics := make([]object, len(findings))
	for i, f := range findings {
		diagnostics[i] = object{
			"message": f.Title + "\n" + f.Body, "severity": "ERROR",
			"location": object{"path": f.Locations[0].Path, "range": object{"start": object{"line": f.Locations[0].Line}}},
		}
	}
	return w.write(name, object{"diagnostics": diagnostics})
}

func (w *workload) rules(folder string, count int) string {
	for i := range count {
		w.write(fmt.Sprintf("%s/r%d.rego", folder, i), fmt.Sprintf(`package reviewctl.rules.repo.r%d

block contains {"finding": f.id, "reason": "a watched folder"} if {
	some f in input.findings
	startswith(f.path, "watched%[1]d/")
}
`, i))
	}
	return "../" + folder
}
