package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

var (
	fence      = regexp.MustCompile("(?ms)^```(\\w+)(?: file=(\\S+))?\n(.*?)^```$")
	exitRemark = regexp.MustCompile(`# exits (\d)$`)
)

// manual PAGE plays a page of the docs. It writes each block marked file=PATH, and runs each console block:
// a command must exit 0 unless it ends in "# exits N", and print the lines that are shown below it.
func manual(ts *testscript.TestScript, _ bool, args []string) {
	commands := 0
	for _, block := range fence.FindAllStringSubmatch(ts.ReadFile(args[0]), -1) {
		language, file, content := block[1], block[2], block[3]
		if file != "" {
			ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(file)), 0o777))
			ts.Check(os.WriteFile(ts.MkAbs(file), []byte(content), 0o666))
		}
		if language != "console" {
			continue
		}
		for _, step := range strings.Split("\n"+content, "\n$ ")[1:] {
			play(ts, step)
			commands++
		}
	}
	if commands == 0 {
		ts.Fatalf("%s has no console block", args[0])
	}
}

func play(ts *testscript.TestScript, step string) {
	command, shown, _ := strings.Cut(step, "\n")
	code := "0"
	if remark := exitRemark.FindStringSubmatch(command); remark != nil {
		code = remark[1]
	}
	ts.Logf("$ %s", command)
	if folder, ok := strings.CutPrefix(command, "cd "); ok {
		ts.Check(ts.Chdir(folder))
		return
	}
	exits(ts, false, []string{code, "sh", "-c", command})
	printed := ts.ReadFile("stdout") + ts.ReadFile("stderr")
	for line := range strings.Lines(shown) {
		if line = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(line), "…")); !strings.Contains(printed, line) {
			ts.Fatalf("the output lacks %q", line)
		}
	}
}
