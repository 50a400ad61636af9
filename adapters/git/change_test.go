package git

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

func numbered(word string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "%s line %d\n", word, i+1)
	}
	return text.String()
}

func summary(change *schemas.Change) map[string]string {
	files := map[string]string{}
	for _, f := range change.Files {
		files[f.Path] = strings.Join(strings.Fields(fmt.Sprintf("%s %s %s>%s +%d -%d", f.Status, f.OldPath, f.OldMode, f.Mode, len(f.Added()), len(f.Removed()))), " ")
		if f.Binary {
			files[f.Path] += " binary"
		}
	}
	return files
}

func TestEveryKindOfChangeIsSeen(t *testing.T) {
	const png = "\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR\x00\x00\x01\x00"
	s := newScratch(t)
	s.commit("Base", "old.txt", numbered("moved", 9), "run.sh", "run\n", "link", "target", "gone", "bye\n", "auth.go", "a\n",
		"nul.go", numbered("nul", 9), "local.go", "a\n", "wide.ps1", "\xff\xfea\x00\n\x00", "was.bin", png, "gone.png", png+"x", "dir", "file\n")
	s.git("checkout", "-q", "-b", "feature")
	s.git("mv", "old.txt", "né w.txt")
	s.git("rm", "-q", "gone", "gone.png", "dir")
	s.write(".gitattributes", "auth.go -diff\n*.png diff\n", "auth.go", "a\nb\n", "nul.go", numbered("nul", 9)+"// \x00\nsteal()\n",
		"logo.png", "\x00\x01\x02\x03\n", "empty", "", ".git/info/attributes", "local.go binary\n", "local.go", "b\n", "dir/in", "inside\n",
		"wide.ps1", "\xff\xfea\x00\n\x00\x0a\x4e\n\x00", "was.bin", "text\n", ".gitmodules", "[submodule \"lib\"]\npath = lib\nignore = all\n")
	s.git("add", "-A")
	s.stage("100755", "run.sh")
	s.stage(symlinkMode, "link")
	s.stage(submoduleMode, "lib")
	s.commitIndex("Everything")
	want := map[string]string{
		".gitattributes": "added >100644 +2 -0",
		".gitmodules":    "added >100644 +3 -0",
		"auth.go":        "modified 100644>100644 +1 -0",
		"dir":            "deleted 100644> +0 -1",
		"dir/in":         "added >100644 +1 -0",
		"empty":          "added >100644 +0 -0",
		"gone":           "deleted 100644> +0 -1",
		"gone.png":       "deleted 100644> +0 -0 binary",
		"lib":            "added >160000 +1 -0",
		"link":           "modified 100644>120000 +1 -1",
		"local.go":       "modified 100644>100644 +1 -1",
		"logo.png":       "added >100644 +0 -0 binary",
		"nul.go":         "modified 100644>100644 +2 -0",
		"né w.txt":       "renamed old.txt 100644>100644 +0 -0",
		"run.sh":         "modified 100644>100755 +0 -0",
		"was.bin":        "modified 100644>100644 +1 -0",
		"wide.ps1":       "modified 100644>100644 +1 -0",
	}
	if got := summary(s.change("")); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestOddPathsAreExact(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such file names")
	}
	s, _, _ := forked(t)
	names := []string{"tab\there", `"quoted"`, "x b/y", "trailing ", "new\nline", `back\`, "-flag", ":(top)*", "b/b", "日本語", "dev/null", "a and b"}
	for _, name := range names {
		s.write(name, name+"\n")
	}
	head := s.commit("Odd names")
	got := summary(s.change(""))
	read, err := s.open().Tree(t.Context(), head).Read(names)
	s.check(err)
	for _, name := range names {
		if !strings.HasPrefix(got[name], "added") || string(read[name]) != name+"\n" {
			t.Errorf("%q is %q and holds %q", name, got[name], read[name])
		}
	}
}

func TestTheUsersSettingsHaveNoEffect(t *testing.T) {
	s := newScratch(t)
	text := numbered("a", 5) + "\n" + numbered("b", 30)
	base := s.commit("Base", "svc/é.txt", text, "z.txt", numbered("z", 9), "y.txt", numbered("y", 9))
	s.git("checkout", "-q", "-b", "feature")
	s.git("mv", "z.txt", "moved.txt")
	s.git("mv", "y.txt", "also.txt")
	s.write("svc/é.txt", strings.NewReplacer("a line 5\n", "x\n", "b line 9\n", "y\n").Replace(text), "moved.txt", numbered("z", 10), "also.txt", numbered("y", 10))
	s.git("add", "-A")
	s.stage(submoduleMode, "lib")
	head := s.commitIndex("Édit")
	want := s.change("")
	if hunks := want.Files[3].Hunks; len(hunks) != 2 || hunks[0].Span != (schemas.Span{OldStart: 2, OldLines: 7, NewStart: 2, NewLines: 7}) {
		t.Fatalf("want two hunks with three lines of context, got %+v", hunks)
	}

	s.git("replace", head, base)
	s.write(".git/order", "svc/*\n", ".gitattributes", "* diff=upper\n", ".git/info/attributes", "* diff=upper\n", ".git/info/grafts", head+"\n", ".git/global", "* -diff\n")
	config, err := os.ReadFile(filepath.Join(s.dir, ".git/config"))
	s.check(err)
	s.write(".git/config", string(config)+`[diff]
		noprefix = true
		mnemonicPrefix = true
		srcPrefix = old/
		external = false
		relative = true
		orderFile = order
		context = 9
		interHunkContext = 20
		algorithm = patience
		renames = false
		renameLimit = 1
		ignoreSubmodules = all
		submodule = log
		suppressBlankEmpty = true
	[diff "upper"]
		textconv = tr a-z A-Z <
		command = false
	[color]
		ui = always
	[core]
		attributesFile = global
		bigFileThreshold = 1
		useReplaceRefs = true
		abbrev = 4
	[log]
		showSignature = true
	[i18n]
		logOutputEncoding = UTF-16
	`)
	for name, value := range map[string]string{"GIT_DIFF_OPTS": "-u9", "GIT_EXTERNAL_DIFF": "false", "GIT_DIR": t.TempDir(), "GIT_ICASE_PATHSPECS": "1", "GIT_TRACE": "1"} {
		t.Setenv(name, value)
	}
	if got := (scratch{t, filepath.Join(s.dir, "svc")}).change(""); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestTheEnvironmentDoesNotChooseARename(t *testing.T) {
	s := newScratch(t)
	s.commit("Base", "old/a.txt", numbered("a", 20))
	s.git("checkout", "-q", "-b", "feature")
	s.git("rm", "-q", "old/a.txt")
	s.commit("Split", "new/a.txt", numbered("a", 13)+numbered("b", 7), "new/b.txt", numbered("a", 19))
	t.Setenv("GIT_BASENAME_FACTOR", "0")
	if got := summary(s.change("")); !strings.HasPrefix(got["new/b.txt"], "renamed") {
		t.Errorf("got %v", got)
	}
}

func TestCommitsAreTheBranchsOwn(t *testing.T) {
	s, _, main := forked(t)
	s.git("merge", "-q", "-m", "Merge main", "main")
	head := s.commit("Last\n\nWhy.\ncommit 1234\n")
	change := s.change("")
	var got []string
	for _, c := range change.Commits {
		got = append(got, fmt.Sprintf("%s|%s|%s|%v", c.Subject, c.Body, c.Author, c.Merge))
	}
	want := []string{"Edit||test|false", "Merge main||test|true", "Last|Why.\ncommit 1234|test|false"}
	if !reflect.DeepEqual(got, want) || change.Commits[2].SHA != head || change.MergeBase != main || len(change.Files) != 1 {
		t.Errorf("got %q in %+v", got, change)
	}
}

func TestEveryKindOfRepositoryWorks(t *testing.T) {
	s, _, _ := forked(t)
	sha256, _, _ := forked(t, "--object-format=sha256")
	linked := scratch{t, t.TempDir()}
	s.git("worktree", "add", "-q", "--detach", linked.dir)
	s.git("config", "uploadpack.allowFilter", "true")
	sub := scratch{t, filepath.Join(s.dir, "svc")}
	outer := newScratch(t)
	outer.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", s.dir, "lib")
	for name, repo := range map[string]scratch{
		"submodule": {t, filepath.Join(outer.dir, "lib")}, "sparse": s.clone("--sparse"), "borrowed objects": s.clone("--reference", s.dir),
		"treeless": s.clone("--filter=tree:0", "--no-checkout"),
		"SHA-256":  sha256, "linked": linked, "bare": s.clone("--bare"), "subfolder": sub, "partial": s.clone("--filter=blob:none", "--no-checkout"),
	} {
		change := repo.change("main")
		files, err := repo.open().Tree(t.Context(), change.Head).Read([]string{"svc/a.txt"})
		if got := fmt.Sprint(summary(change)); got != "map[svc/a.txt:modified 100644>100644 +1 -0]" || string(files["svc/a.txt"]) != "a\nb\n" {
			t.Errorf("%s: got %s, %q, %v", name, got, files, err)
		}
	}
	if repo := sub.open(); repo.Prefix() != "svc" || repo.Root() != s.open().Root() || s.open().Prefix() != "" {
		t.Errorf("the subfolder is %q of %q", repo.Prefix(), repo.Root())
	}
	outside := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(outside))
	_, err := Open(t.Context(), outside)
	s.wantError(err, "not a git repository")
}

func FuzzReadBlob(f *testing.F) {
	for _, seed := range []string{"2\nab\n", "0\n\n", "1234 missing\n", "-1\n", "9223372036854775807\n", "5\nab"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, out string) {
		if data, err := readBlob(bufio.NewReader(strings.NewReader(out))); err == nil && !strings.Contains(out, "\n"+string(data)) {
			t.Fatalf("the blob is %q", data)
		}
	})
}

func FuzzCutRecords(f *testing.F) {
	f.Add([]byte(":100644 100644 1 2 R100\x00a\x00b\x00:000000 100644 0 2 A\x00c\x00\x00diff --git"))
	f.Fuzz(func(t *testing.T, out []byte) {
		if _, rest, _ := cutRecords(out); !strings.HasSuffix(string(out), string(rest)) {
			t.Fatalf("the patch is %q", rest)
		}
	})
}
