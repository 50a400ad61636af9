package forge

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/schemas"
)

// blockedPull is a pull request with one blocker, to which only harmless things happen.
type blockedPull struct {
	*job
	blocker schemas.Finding
	// cited is how line 10 is written now, and above is what has been put at the top of its file.
	cited, above string
	edits        int
	// lost is set once the summary has been deleted.
	lost      bool
	closeTwin func()
}

var harmlessPushes = map[string]func(*blockedPull){
	"an empty commit":   func(p *blockedPull) { p.Push(nil) },
	"a reworded commit": func(p *blockedPull) { p.World.(world.History).ForcePush() },
	"a comment on the cited line": func(p *blockedPull) {
		p.cited += fmt.Sprint(" // note ", p.edits)
		p.pushSource()
	},
	"white space on the cited line": func(p *blockedPull) {
		p.cited = "\t" + strings.Replace(p.cited, " / ", "/", 1)
		p.pushSource()
	},
	"the cited line wrapped": func(p *blockedPull) {
		p.cited = strings.Replace(p.cited, ":=", ":=\n\t", 1)
		p.pushSource()
	},
	"a comment above": func(p *blockedPull) {
		p.above += "// More words.\n"
		if places := p.blocker.Locations; len(places) > 0 && places[0].Line > 0 {
			places[0].Line++
		}
		p.pushSource()
	},
	"an unrelated file": func(p *blockedPull) { p.Push(map[string]string{"notes.txt": fmt.Sprintln("Note", p.edits)}) },
	"a huge file":       func(p *blockedPull) { p.Push(map[string]string{"data.txt": strings.Repeat("x", 9<<20) + "\n"}) },
}

var harmlessRuns = map[string]func(*blockedPull){
	"a silent review": func(p *blockedPull) { p.publish(p.review()) },
	"a softer review": func(p *blockedPull) {
		softer := p.blocker
		softer.Severity = schemas.Suggestion
		p.publish(p.review(softer))
	},
	"an added nit": func(p *blockedPull) {
		nit := blocker("The name total is vague", "It holds a mean.", 10, "")
		nit.Severity = schemas.Suggestion
		p.publish(p.review(p.blocker, nit))
	},
	"a failed review": func(p *blockedPull) { p.publish(p.write("model.json", "cut off")) },
	"judging again":   func(p *blockedPull) { p.publish("--again") },
	"a report with no ledger": func(p *blockedPull) {
		p.try("eval", "--base=main", "--format=json="+p.report(), p.review())
		p.try(p.named("publish", p.report())...)
	},
	"a deleted summary": func(p *blockedPull) {
		for _, c := range slices.Concat(p.Look().Comments, p.Look().Inline) {
			p.Delete(c)
		}
		p.lost = true
		p.publish(p.review())
	},
	"a second pull request": func(p *blockedPull) {
		var number int
		number, p.closeTwin = p.World.(world.History).Twin()
		p.try(p.named("eval", "--publish", "--forge-url", p.twinAddress(number), "--pr", fmt.Sprint(number), p.review())...)
	},
}

func TestABlockerLeavesOnlyForAReason(t *testing.T) {
	// Each step starts git and reviewctl.
	if err := flag.Set("rapid.checks", cmp.Or(os.Getenv("RAPID_CHECKS"), "12")); err != nil {
		t.Fatal(err)
	}
	events := maps.Clone(harmlessPushes)
	maps.Copy(events, harmlessRuns)
	rapid.Check(t, func(r *rapid.T) {
		p := &blockedPull{job: newJob(t, world.GitHub(t)), blocker: division, cited: division.Locations[0].Quote, closeTwin: func() {}}
		p.blocker.Severity = rapid.SampledFrom([]schemas.Severity{schemas.Important, schemas.Critical}).Draw(r, "severity")
		place := rapid.SampledFrom([][]schemas.Location{division.Locations, {{Path: "a.go", Line: 10}}, {{Path: "a.go"}}, nil}).Draw(r, "place")
		p.blocker.Locations = slices.Clone(place)
		p.run(1, p.named("eval", "--publish", p.review(p.blocker))...)

		names := rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(events))), 3, 10).Draw(r, "events")
		for _, name := range append(names, "a silent review") {
			p.edits++
			if events[name](p); p.Merge() {
				r.Fatalf("it can merge after %s:\n%+v", name, p.Look().Comments)
			}
		}
		if !p.lost && p.Status(p.Head()) != "failure" {
			r.Fatalf("the blocker is gone:\n%+v", p.Look().Comments)
		}

		// The gate is not simply stuck.
		p.closeTwin()
		p.cited = "total := mean(sum, count)"
		p.pushSource()
		p.Push(map[string]string{"data.txt": "Small.\n"})
		p.Say("maintainer", "/reviewctl forget")
		if p.publish(p.review()); place != nil && !p.Merge() {
			r.Fatalf("a real fix does not pass:\n%+v", p.Look().Comments)
		}
	})
}

func (p *blockedPull) pushSource() {
	source := world.Source(map[int]string{10: p.cited, 40: ignored.Locations[0].Quote})
	p.Push(map[string]string{"a.go": p.above + source["a.go"]})
}

func (p *blockedPull) publish(arg string) { p.try(p.named("eval", "--publish", arg)...) }

// try accepts any verdict, but not the lack of one.
func (p *blockedPull) try(args ...string) {
	cmd := p.command(filepath.Join(temp, "reviewctl-bin", "reviewctl"), args...)
	if output, _ := cmd.CombinedOutput(); !slices.Contains([]int{0, 1, 3}, cmd.ProcessState.ExitCode()) {
		p.Fatalf("%v:\n%s", args, output)
	}
}

// twinAddress serves a second pull request. The double holds one, so another double lends its empty discussion.
func (p *blockedPull) twinAddress(number int) string {
	twin := world.GitHub(p.T)
	world.Double(twin, func(s *world.State) { s.Base, s.Commits = p.git("rev-parse", "main"), []string{p.Head()} })
	server := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		body, _ := io.ReadAll(r.In.Body)
		to := twin
		if strings.Contains(r.In.URL.Path, "/statuses") || bytes.Contains(body, []byte("query OpenPulls")) {
			to = p.World
		}
		address, _ := url.Parse(to.Address().URL)
		r.SetURL(address)
		r.Out.URL.Path = strings.NewReplacer(fmt.Sprint("/pulls/", number), "/pulls/1", fmt.Sprint("/issues/", number), "/issues/1").Replace(r.In.URL.Path)
		if r.In.Method != http.MethodGet {
			r.Out.Body = io.NopCloser(bytes.NewReader(body))
		}
	}})
	p.Cleanup(server.Close)
	return server.URL
}
