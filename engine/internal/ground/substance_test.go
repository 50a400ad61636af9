package ground

import (
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

// changedInSubstance cites some lines of a new file, and says whether they have changed in a later tree.
func changedInSubstance(t *testing.T, cited schemas.Location, source string, now files) bool {
	t.Helper()
	then := between(t, nil, files{cited.Path: source})
	trace := followOne(t, between(t, nil, now), anchorOf(t, then, locateOne(t, then, cited)))
	return trace.CodeChanged && !trace.Cosmetic
}

func TestACommentIsNoChangeInAnyLanguage(t *testing.T) {
	for name, comment := range map[string]string{
		"a.go": "// it's fine", "a.rs": "/* a\nb */", "a.tsx": "{/* ok */}", "a.py": "#ok", "a.rb": "\n=begin\nok\n=end", "a.jl": "#= a\nb =#",
		"a.ps1": "<# a\nb #>", "a.sh": "# ok", "Dockerfile": "# ok", "a.sql": "# ok", "a.lua": "--[[ a\nb ]]", "a.adb": "--ok",
		"a.hs": "{- ok -}", "a.ml": "(* ok *)", "a.pas": "{ ok }", "a.clj": "; ok", "a.ini": "# ok", "a.s": "# ok", "a.erl": "% ok",
		"a.m": "% ok", "a.f90": "! ok", "a.vb": "' ok", "a.bat": "& rem ok", "a.html": "/* ok */", "a.xml": "<!-- ok -->",
		"a.j2": "{# ok #}", "a.erb": "<%# ok %>", "a.tmpl": "{{/* ok */}}", "a.php": "# ok", "a.tf": "// ok", "A.PY": "# ok",
	} {
		const source = "one = 1\nrun(query + id)\ntwo = 2\n"
		for _, cited := range []schemas.Location{{Path: name, Line: 2}, {Path: name, Line: 1, EndLine: 3}, {Path: name}} {
			if changedInSubstance(t, cited, source, files{name: edit(source, "id)", "id) "+comment)}) {
				t.Errorf("%+v: %q counts as a change", cited, comment)
			}
			if !changedInSubstance(t, cited, source, files{name: edit(source, "+ id)", ", id) "+comment)}) {
				t.Errorf("%+v: %q hides a change", cited, comment)
			}
		}
	}
}

func TestOnlyEditsOfSubstanceAreChanges(t *testing.T) {
	const query = `q = "SELECT * FROM t WHERE id=" + id`
	for _, tc := range []struct {
		name, before, after string
		changed             bool
	}{
		{"a.py", query, "q = (\n\"SELECT * FROM t WHERE id=\"\n+ id\n)", false},
		{"a.py", query, "q = (\"SELECT * FROM t \"\n\"WHERE id=\" + id)", false},
		{"a.py", query, "q = \"SELECT * FROM t \" \\\n\"WHERE id=\" + id", false},
		{"a.py", query, `q = 'SELECT * FROM t WHERE id=' + id`, false},
		{"a.py", "def f(id):\n" + query, "def f(id):\n\"\"\"It's safe.\n\nReally.\"\"\"\n" + query, false},
		{"a.py", "if (a or b) and c:", "if (\n(a or b)\nand c\n):", false},
		{"a.py", "# Counts the rows that the\n# table holds.", "# Counts the rows\n# that the table holds.", false},
		{"a.go", `run("SELECT * FROM t" + id)`, "run(\"SELECT * \" +\n\"FROM t\" + id,\n)", false},
		{"a.js", `return run('S' + id)`, "return (\nrun(\"S\" + id)\n);", false},
		{"a.sh", "if true; then rm -rf $d/; fi", "if true\nthen\nrm -rf $d/\nfi", false},
		{"a.yml", "name: Don't run", "name: Don't run # it's fine", false},
		{"a.hs", "go' x = head x", "go' x = head x -- it's fine", false},

		{"a.py", "x = a + b * c", "x = (a + b) * c", true},
		{"a.py", "if a or b and c:", "if (a or b) and c:", true},
		{"a.py", "x = ready", "x = ready()", true},
		{"a.py", `names = ["a" "b"]`, `names = ["a", "b"]`, true},
		{"a.py", `f("")`, `f()`, true},
		{"a.py", `color = "#fff"`, `color = "#000"`, true},
		{"a.py", "run(\n\"\"\"DROP a\"\"\")", "run(\n\"\"\"DROP b\"\"\")", true},
		{"a.py", "# Counts the rows.", "# Sums the rows.", true},
		{"a.py", query, "# " + query, true},
		{"a.c", "if (ok);", "if (ok)", true},
		{"a.c", "x = a == b | c;", "x = a == (b | c);", true},
		{"a.go", `get("http://a/one")`, `get("http://a/two")`, true},
		{"a.go", `run("a; b")`, `run("a b")`, true},
		{"a.sh", `rm -rf '$d'`, `rm -rf "$d"`, true},
	} {
		source := "one = 1\n" + tc.before + "\ntwo = 2\n"
		cited := schemas.Location{Path: tc.name, Line: 2, EndLine: 2 + strings.Count(tc.before, "\n")}
		if got := changedInSubstance(t, cited, source, files{tc.name: edit(source, tc.before, tc.after)}); got != tc.changed {
			t.Errorf("%s: from %q to %q, changed is %v", tc.name, tc.before, tc.after, got)
		}
	}
}

func TestVagueAndMovedCodeChangesOnlyInSubstance(t *testing.T) {
	const source = "import db\n\ndef get(id):\n    return db.run(query + id)\n"
	commented, mended := edit(source, "(id):", "(id): # ok", "+ id)", "+ id) # ok"), edit(source, "(id):", "(id, n):", "+ id", ", id")
	for name, line := range map[string]int{"a line": 4, "a blank line": 2, "no line": 0, "a line past the end": 90} {
		cited := schemas.Location{Path: "a.py", Line: line}
		if line != 2 && changedInSubstance(t, cited, source, files{"lib/b.py": commented}) {
			t.Errorf("%s: a rename with a comment counts as a change", name)
		}
		if changedInSubstance(t, cited, source, files{"a.py": commented}) || !changedInSubstance(t, cited, source, files{"a.py": mended}) {
			t.Errorf("%s: a comment counts as a change, or a fix does not", name)
		}
	}
	moved := files{"a.py": "from b import get\n", "b.py": edit(commented, "import db\n", "")}
	if changedInSubstance(t, schemas.Location{Path: "a.py", Line: 4}, source, moved) {
		t.Error("a move with a comment counts as a change")
	}
}
