//go:build unix

package forge

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
)

var archiveName = fmt.Sprintf("reviewctl_1.0.0_%s_%s.tar.gz", runtime.GOOS, runtime.GOARCH)

// releaseFiles are named as goreleaser names them. To keep the archive small, its program only starts the real one.
func releaseFiles(t *testing.T) map[string][]byte {
	program := fmt.Sprintf("#!/bin/sh\nexec '%s' \"$@\"\n", filepath.Join(temp, "reviewctl-bin", "reviewctl"))
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	err := files.WriteHeader(&tar.Header{Name: "reviewctl", Mode: 0o755, Size: int64(len(program))})
	_, written := files.Write([]byte(program))
	if err := errors.Join(err, written, files.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	sums := fmt.Sprintf("%x  %s\n%x  %s\n", sha256.Sum256(nil), strings.Replace(archiveName, "reviewctl", "reviewd", 1), sha256.Sum256(archive.Bytes()), archiveName)
	return map[string][]byte{archiveName: archive.Bytes(), "checksums.txt": []byte(sums)}
}

// serveRelease answers with the files in any folder named v1.0.0.
func serveRelease(t *testing.T, files map[string][]byte) (url string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if content, found := files[path.Base(r.URL.Path)]; found && strings.Contains(r.URL.Path, "/v1.0.0/") {
			_, _ = w.Write(content)
			return
		}
		http.NotFound(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestTheActionRunsOnlyAnArchiveWithTheRightChecksum(t *testing.T) {
	good := releaseFiles(t)
	damaged := map[string][]byte{"checksums.txt": good["checksums.txt"], archiveName: append(bytes.Clone(good[archiveName]), 0)}
	for name, c := range map[string]struct {
		files             map[string][]byte
		version, checksum string
		// outcome is installed, refused or built.
		outcome string
	}{
		"a good checksum":        {good, "v1.0.0", "", "installed"},
		"a good pinned checksum": {good, "v1.0.0", fmt.Sprintf("%X", sha256.Sum256(good[archiveName])), "installed"},
		"a bad checksum":         {damaged, "v1.0.0", "", "refused"},
		"a bad pinned checksum":  {good, "v1.0.0", strings.Repeat("0", 64), "refused"},
		"no release":             {good, "main", "", "built"},
		"no checksum":            {map[string][]byte{"checksums.txt": nil, archiveName: good[archiveName]}, "v1.0.0", "", "built"},
	} {
		t.Run(name, func(t *testing.T) {
			j := newJob(t, world.GitHub(t))
			j.env["ACTION"], j.env["RUNNER_TEMP"], j.env["GITHUB_OUTPUT"] = copyAction(t), j.dir, j.write("output", nil)
			j.env["GITHUB_SERVER_URL"], j.env["OWN_REPOSITORY"] = serveRelease(t, c.files), "acme/reviewctl"
			j.env["VERSION"], j.env["CHECKSUM"] = c.version, c.checksum
			step := j.command("bash", "-eo", "pipefail", "-c", values(t, "../../action.yml", "run")[0])
			if c.outcome == "refused" {
				j.has(j.exits(1, step), "so it is not run")
			} else {
				j.exits(0, step)
			}
			_, err := os.Stat(filepath.Join(j.dir, "reviewctl-bin", "reviewctl"))
			j.equal("it is installed", err == nil, c.outcome == "installed")
			j.equal("it is to be built", strings.Contains(j.read(j.env["GITHUB_OUTPUT"]), "source="), c.outcome == "built")
		})
	}
}

// copyAction returns a folder with what the action needs of its repository, unless it builds.
func copyAction(t *testing.T) string {
	dir := t.TempDir()
	if output, err := exec.CommandContext(t.Context(), "cp", "-R", "../../action.yml", "../../scripts", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return dir
}
