package policydir

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// archive takes pairs of a name and its contents.
func archive(t testing.TB, pairs ...string) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for ; len(pairs) > 0; pairs = pairs[2:] {
		must(t, w.WriteHeader(&tar.Header{Name: pairs[0], Size: int64(len(pairs[1]))}))
		_, err := w.Write([]byte(pairs[1]))
		must(t, err)
	}
	must(t, w.Close())
	return out.Bytes()
}

func zip(t testing.TB, data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write(data)
	must(t, err)
	must(t, w.Close())
	return out.Bytes()
}

// outcome is what Read gives: the files, or the error.
func outcome(location string) string {
	files, err := Read(location)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%s", files)
}

func TestBundles(t *testing.T) {
	bundle := func(pairs ...string) []byte { return zip(t, archive(t, pairs...)) }
	whole := bundle("/.manifest", "{}", "/.reviewctl/a.rego", "a", "../b.rego", "b", "./config.yaml", "c")
	for _, tc := range []struct {
		data []byte
		want string
	}{
		{whole, "map[a.rego:a b.rego:b config.yaml:c]"},
		{whole[:len(whole)-4], "unexpected EOF"},
		{bundle("a.rego", "", "/a.rego", ""), "a.rego twice"},
		{bundle(".org/a.rego", ""), "hidden folder"},
		{bundle("/policy.wasm", ""), "without -t wasm"},
		{bundle("/data.json", `{"quorum": {"min": 2}}`), `the setting "quorum" in data.json`},
		{bundle("/data.json", `{"reviewers": ["ann"]}`), "map[data.json:"},
		{bundle("big", strings.Repeat("x", maxFileBytes+1)), "limit of 4 MiB"},
	} {
		path := filepath.Join(t.TempDir(), "bundle.tar.gz")
		must(t, os.WriteFile(path, tc.data, 0o666))
		if got := outcome(path); !strings.Contains(got, tc.want) {
			t.Errorf("got %.200q, want %q", got, tc.want)
		}
	}
}

func TestNoSymlinkLeadsOutOfAFolder(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "policy")
	must(t, os.MkdirAll(filepath.Join(dir, "..data"), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, "..data", "config.yaml"), []byte("inside"), 0o666))
	must(t, os.WriteFile(filepath.Join(outer, "secret"), []byte("outside"), 0o666))
	link := filepath.Join(dir, "config.yaml")
	for target, want := range map[string]string{
		"..data/config.yaml":           "map[config.yaml:inside]", // Kubernetes mounts a ConfigMap so.
		"../secret":                    "is a symlink",
		"..":                           "is a symlink",
		".":                            "is a symlink",
		filepath.Join(outer, "secret"): "is a symlink",
	} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip("this system has no symlinks: ", err)
		}
		if got := outcome(dir); !strings.Contains(got, want) {
			t.Errorf("with a link to %s, got %q", target, got)
		}
		must(t, os.Remove(link))
	}
	for name, want := range map[string]string{folderName: "is a symlink", "named": "map[]"} {
		must(t, os.Symlink("policy", filepath.Join(outer, name)))
		if got := outcome(filepath.Join(outer, name)); !strings.Contains(got, want) {
			t.Errorf("%s gives %q", name, got)
		}
	}
}

func FuzzBundle(f *testing.F) {
	f.Add(archive(f, "/data.json", `{"rules": {}}`, "/.reviewctl/a.rego", "a", "../../b", ""))
	f.Fuzz(func(t *testing.T, data []byte) {
		c := &collection{files: map[string][]byte{}}
		if c.readArchive(bytes.NewReader(zip(t, data))) != nil || c.checkConfigKept() != nil {
			return
		}
		for name := range c.files {
			if !fs.ValidPath(strings.ToValidUTF8(name, "?")) {
				t.Fatalf("a file is called %q", name)
			}
		}
	})
}
