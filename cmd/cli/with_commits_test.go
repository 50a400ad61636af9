package cli

import (
	"os"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// withcommits OUT FILE... joins the files into OUT, with a commit's id in place of each <REV>.
func withCommits(ts *testscript.TestScript, _ bool, args []string) {
	var joined strings.Builder
	for _, name := range args[1:] {
		joined.WriteString(regexp.MustCompile(`<(HEAD|v\d)[~\d]*>`).ReplaceAllStringFunc(ts.ReadFile(name), func(rev string) string {
			ts.Check(ts.Exec("git", "rev-parse", strings.Trim(rev, "<>")))
			return strings.TrimSpace(ts.ReadFile("stdout"))
		}))
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(joined.String()), 0o666))
}
