package patch

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/reviewctl/reviewctl/schemas"
)

const (
	hunk   = "@@ -1,2 +1,2 @@\n keep\n-old\n+new\n"
	plain  = "diff --git a/a/x.txt b/a/x.txt\nindex 1111111..2222222 100644\n--- a/a/x.txt\n+++ b/a/x.txt\n" + hunk
	binary = "Binary files a/p.png and b/p.png differ\n"
)

func describe(files []schemas.File) string {
	var all []string
	for _, f := range files {
		text := fmt.Sprintf("%s %s", f.Status, f.Path)
		if f.OldPath != "" {
			text += " from " + f.OldPath
		}
		if f.Binary {
			text += " binary"
		}
		if f.OldMode != "" && f.Mode != "" && f.OldMode != f.Mode {
			text += " mode " + f.Mode
		}
		for _, line := range f.Removed() {
			text += fmt.Sprintf(" -%d:%s", line.Line, line.Text)
		}
		for _, line := range f.Added() {
			text += fmt.Sprintf(" +%d:%s", line.Line, line.Text)
		}
		all = append(all, text)
	}
	return strings.Join(all, "; ")
}

func TestADiffIsTheSameHoweverItIsSaved(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		encoded, err := unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(plain, "\n", "\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	want, err := Parse([]byte(plain))
	if err != nil || describe(want) != "modified a/x.txt -2:old +2:new" {
		t.Fatalf("got %q, %v", describe(want), err)
	}
	for name, saved := range map[string]string{
		"BOM":               "\ufeff" + plain,
		"CRLF":              strings.ReplaceAll(plain, "\n", "\r\n"),
		"a CRLF source":     strings.NewReplacer("old\n", "old\r\n", "new\n", "new\r\r\n", "keep", "\ufeffkeep").Replace(plain),
		"UTF-16":            utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16, no mark":   utf16(unicode.BigEndian, unicode.IgnoreBOM),
		"coloured":          "\x1b[1m" + strings.ReplaceAll(plain, "\n", "\x1b[m\n\x1b[1;32m"),
		"no prefix":         strings.NewReplacer(" a/a/", " a/", " b/a/", " a/").Replace(plain),
		"mnemonic prefixes": strings.NewReplacer(" a/a/", " i/a/", " b/a/", " w/a/").Replace(plain),
		"no last newline":   strings.TrimSuffix(plain, "\n"),
		"blank lines":       "\n\n" + plain + "\n \n",
		"a code fence":      "```diff\n" + plain + "```\n",
		"attachment":        "--------------2.39.5\nContent-Type: text/x-patch\n\n" + plain + "\n--------------2.39.5--\n\n\n",
		"mail":              "From 1234 Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Edit\n\n- a list\n---\n a/x.txt | 2 +-\n\n" + plain + "-- \n2.39.5\n\n",
	} {
		if got, err := Parse([]byte(saved)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

var readable = []struct{ name, diff, want string }{
	{"empty", "", ""},
	{"white space", "\ufeff \r\n", ""},
	{"a name with b/ inside", "diff --git a/x b/y b/x b/y\n--- a/x b/y\t\n+++ b/x b/y\t\n" + hunk, "modified x b/y -2:old +2:new"},
	{"quoted names", `diff --git "a/\303\251\t\"\\" "b/\303\251\t\"\\"` + "\nold mode 100644\nnew mode 100755\n", "modified é\t\"\\ mode 100755"},
	{"a name that is not UTF-8", "diff --git \"a/\xe9\\t\" \"b/\xe9\\t\"\nnew file mode 100644\n", "added \xe9\t"},
	{"a rename with one side quoted", "diff --git a/a b \"b/\\303\\251\"\nsimilarity index 100%\nrename from a b\nrename to \"\\303\\251\"\n", "renamed é from a b"},
	{"spaces after the headers", "diff --git a/x b/x \nnew file mode 100644 \nindex 0..1 \n--- /dev/null \n+++ b/x \n@@ -0,0 +1 @@ \n+a\n", "added x +1:a"},
	{"spaces after a rename", "diff --git a/x b/y \nsimilarity index 100% \nrename from x \nrename to y \n", "renamed y from x"},
	{"names that end in a space", "diff --git a/x  b/y \nrename from x \nrename to y \n", "renamed y  from x "},
	{"a name that ends in a space and a quoted one", "diff --git \"a/\\t\" b/y \nrename from \"\\t\"\nrename to y \n", "renamed y  from \t"},
	{"a copy", "diff --git a/x b/y\ncopy from x\ncopy to y\n", "copied y from x"},
	{"no prefix, added", "diff --git b/x b/x\nnew file mode 100644\n--- /dev/null\n+++ b/x\n@@ -0,0 +1 @@\n+a\n", "added b/x +1:a"},
	{"an empty file", "diff --git a/x b/x\nnew file mode 100644\nindex 0000000..e69de29\n", "added x"},
	{"binary", "diff --git a/x b/x\nindex 1..2 100644\nBinary files a/x and b/x differ\n", "modified x binary"},
	{"binary data is not inflated", "diff --git a/x b/x\nindex 1..2\nGIT binary patch\nliteral 99999999999\nzzz\n\n" + plain, "modified x binary; modified a/x.txt -2:old +2:new"},
	{
		"a file becomes a symlink",
		"diff --git a/x b/x\ndeleted file mode 100644\n--- a/x\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n" +
			"diff --git a/x b/x\nnew file mode 120000\n--- /dev/null\n+++ b/x\n@@ -0,0 +1 @@\n+y\n\\ No newline at end of file\n",
		"modified x mode 120000 -1:a +1:y",
	},
	{"lines that look like a header", "--- a/q\n+++ b/q\n@@ -1 +1 @@\n--- old\n+++ new\n@@ -9 +9 @@\n-a\n+b\n", "modified q -1:-- old -9:a +1:++ new +9:b"},
	{"a marker in mid-hunk", "--- q\n+++ q\n@@ -3 +3,2 @@\n-a\n\\ No newline at end of file\n+a\n+b\n", "modified q -3:a +3:a +4:b"},
	{"a context line that lost its space", "--- q\n+++ q\n@@ -1,2 +1,2 @@\n\n-a\n+b\n", "modified q -2:a +2:b"},
	{"escapes and Latin-1 as content", "--- q\n+++ q\n@@ -1 +1 @@\n-\xe9\n+\x1b[1mb\n", "modified q -1:\ufffd +1:\x1b[1mb"},
	{"diff -u with a backup", "--- src/x.c.orig\t2026-01-01\n+++ ./src/x.c\t2026-01-02\n" + hunk, "modified src/x.c -2:old +2:new"},
	{"diff -u with a scratch copy", "--- x.c\n+++ x.c.new\n" + hunk, "modified x.c -2:old +2:new"},
	{
		"diff -ruN",
		"diff -ruN v1/n v2/n\n--- v1/n\t1970-01-01 00:00:00 +0000\n+++ v2/n\t2026-01-01 00:00:00 +0000\n@@ -0,0 +1 @@\n+a\n" +
			"--- v1/d\t2026-01-01 00:00:00 +0000\n+++ v2/d\t1969-12-31 19:00:00 -0500\n@@ -1 +0,0 @@\n-a\nBinary files v1/p.png and v2/p.png differ\n",
		"added n +1:a; deleted d -1:a; modified p.png binary",
	},
	{"files that all date from 1970", "--- v1/x\t1970-01-01 00:00:00 +0000\n+++ v2/x\t1970-01-01 00:00:00 +0000\n" + hunk, "modified x -2:old +2:new"},
	{"diff 3.12 quotes binary names", "Binary files 'a/x y ' and 'b/x y ' differ\nBinary files \"a/it's\" and \"b/it's\" differ\n", "modified x y  binary; modified it's binary"},
	{"a quoted name that ends like its pair begins", `diff --git "a/x\" " "b/x\" "` + "\nnew file mode 100644\n", `added x" `},
	{"a message about diff", "Subject: Sort\n\ndiff -r lists them\nin order.\n---\n" + plain, "modified a/x.txt -2:old +2:new"},
	{"added without a git header", "--- /dev/null\n+++ b/x\n@@ -0,0 +1 @@\n+a\n", "added x +1:a"},
}

func TestDiffsAreRead(t *testing.T) {
	for _, tc := range readable {
		if files, err := Parse([]byte(tc.diff)); err != nil || describe(files) != tc.want {
			t.Errorf("%s: got %q, %v; want %q", tc.name, describe(files), err, tc.want)
		}
	}
}

var refused = []struct{ diff, cause string }{
	{"<!DOCTYPE html>\n<title>404</title>\n", `no unified diff in text that starts with "<!DOCTYPE html>"`},
	{hunk, "line 1: a hunk has no file header"},
	{strings.TrimSuffix(plain, "+new\n"), "line 5: the hunk that starts here is cut off"},
	{strings.TrimSuffix(plain, "+new\n") + plain, "line 5: the hunk that starts here is cut off"},
	{plain + "+more\n", "line 9: the hunk has more lines"},
	{plain + "\n+more\n", "the hunk has more lines"},
	{plain + hunk, "overlap"},
	{plain + "diff --g", "cut off"},
	{plain + "@@ ", "cut off"},
	{plain + plain, "changed twice"},
	{plain + "diff --git a/a/x.txt b/y\nrename from a/x.txt\nrename to y\n", "changed twice"},
	{"diff --git a/x b/y\nrename from x\nrename to y\ndiff --git a/y b/z\nrename from y\nrename to z\n", "changed twice"},
	{"diff --git a/x b/x\nindex 1111111..2222222 100644\n", "cut off after its header"},
	{"diff --git a/x b/x\nnew file mode 100644\nindex 0000000..2222222\n", "cut off after its header"},
	{"diff --git a/x b/x\n--- a/x\n+++ b/x\n", "no hunk follows"},
	{"diff --git a/x b/x\n--- a/y\n+++ b/y\n" + hunk, `names both "x" and "a/y"`},
	{"diff --git a/x b/x\nnew file mode 100644\n--- /dev/null\n+++ b/x\n" + hunk, "does not add the whole file"},
	{"diff --git a/x b/x\ndeleted file mode 100644\n--- a/x\n+++ /dev/null\n" + hunk, "does not remove the whole file"},
	{"diff --git a/x b/x\nold mode rw\n", "invalid"},
	{"--- x\n+++ x\n@@ -1 +1 main\n-a\n+b\n", "malformed"},
	{"--- x\n+++ x\n@@ -1 +1 @@\n-a\n\\begin{document}\n+b\n", "invalid line operation"},
	{"--- x\n+++ x\n@@ -1,-2 +1 @@\n+a\n", "malformed"},
	{"--- x\n+++ x\n@@ -1 +99999999999 @@\n-a\n+a\n", "malformed"},
	{"--- x\n+++ x\n@@ -0,1 +1 @@\n-a\n+b\n", "numbered from 1"},
	{"--- x\n+++ x\n@@ --5 +1 @@\n-a\n+b\n", "numbered from 1"},
	{plain + "diff --cc y\n", "combined diff"},
	{"--- a/x\n+++ b/x\n@@@ -1 -1 +1 @@@\n", "combined diff"},
	{plain + "Only in new: secret.go\n", "diff -ruN"},
	{"Common subdirectories: a/auth and b/auth\n" + plain, "diff -ruN"},
	{"Files a/auth.go and b/auth.go differ\n", "diff -ruN"},
	{binary + "diff -r a/x b/x\n1,2c1\n< a\n< b\n---\n> c\n", "not a unified diff"},
	{binary + "diff -re a/x b/x\n1c\nc\n.\n", "not a unified diff"},
	{binary + "diff -rn a/x b/x\nd1 1\n", "not a unified diff"},
	{"Binary files a/t\tb and b/t\tb differ\n", "binary file's names"},
	{`Binary files 'a/t'$'\t''b' and 'b/t'$'\t''b' differ`, "binary file's names"},
	{plain + "-- \n\nFrom 1234\nContent-Transfer-Encoding: base64\n\nZGlmZg==\n", "base64"},
	{plain + "----------------\n+more\n", "the hunk has more lines"},
	{plain + "Submodule lib 1111111..2222222:\n", "--submodule=short"},
	{"Content-Transfer-Encoding: quoted-printable\n\n" + plain, "quoted-printable"},
	{"--- a/../x\n+++ b/../x\n" + hunk, "leaves the tree"},
	{"--- /etc/x\n+++ /etc/x\n" + hunk, "leaves the tree"},
	{"--- /tmp/old/x\n+++ /tmp/new/x\n" + hunk, "leaves the tree"},
	{"--- /tmp/x\n+++ b/tmp/x\n@@ -1 +1 @@\n a\n", "no changes"},
	{"--- C:\\x\n+++ C:\\x\n" + hunk, "leaves the tree"},
	{"diff --git a/x b/y\nrename from ../x\nrename to y\n", "leaves the tree"},
}

func TestBrokenDiffsAreRefusedWithTheirCause(t *testing.T) {
	for _, tc := range append(refused,
		struct{ diff, cause string }{strings.Repeat("\n", maxLines+1), "limit of 3000000 lines"},
		struct{ diff, cause string }{"diff --git " + strings.Repeat("a ", maxHeaderLine), "limit of 20000 bytes"},
	) {
		if _, err := Parse([]byte(tc.diff)); err == nil || !strings.Contains(err.Error(), tc.cause) {
			t.Errorf("%.200q: got %v, want %q", tc.diff, err, tc.cause)
		}
	}
}

func checkHunk(t *testing.T, hunk schemas.Hunk) {
	count := map[byte]int{}
	for _, line := range hunk.Lines {
		if !utf8.ValidString(line) || strings.Contains(line, "\n") {
			t.Fatalf("a line is %q", line)
		}
		count[line[0]]++
	}
	if count[' ']+count['-'] != hunk.OldLines || count[' ']+count['+'] != hunk.NewLines {
		t.Fatalf("the lines do not fit the header: %+v", hunk)
	}
}

func FuzzParse(f *testing.F) {
	for _, tc := range readable {
		f.Add([]byte(tc.diff))
	}
	for _, tc := range refused {
		f.Add([]byte(tc.diff))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		files, _ := Parse(data)
		for _, file := range files {
			if clean, err := inside(file.Path); err != nil || clean != file.Path {
				t.Fatalf("the path is %q", file.Path)
			}
			for _, hunk := range file.Hunks {
				checkHunk(t, hunk)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	var diff strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&diff, "diff --git a/f%[1]d b/f%[1]d\nindex 1..2 100644\n--- a/f%[1]d\n+++ b/f%[1]d\n@@ -1 +1,51 @@\n a\n", i)
		diff.WriteString(strings.Repeat("+\tvalue := compute(first, second, third)\n", 50))
	}
	data := []byte(diff.String())
	for b.Loop() {
		if _, err := Parse(data); err != nil {
			b.Fatal(err)
		}
	}
}
