package git

import (
	"reflect"
	"strings"
	"testing"
)

func TestTheBaseSaysWhatIsGeneratedOrVendored(t *testing.T) {
	s := newScratch(t)
	s.commit("Fork", "auth.go", numbered("auth", 9), "third/a.c", numbered("a", 9), "third/gone.c", "gone\n")
	s.git("branch", "feature")
	s.commit("Mark", ".gitattributes", "\ufeff*.pb.go linguist-generated=true\r\nthird/** linguist-vendored\r\n",
		"api/.gitattributes", "own.pb.go -linguist-generated\nyarn.lock linguist-generated=false\n")
	s.git("checkout", "-q", "feature")
	s.git("mv", "auth.go", "third/auth.go")
	s.git("mv", "third/a.c", "third/b.c")
	s.git("rm", "-q", "third/gone.c")
	s.commit("Edit", ".gitattributes", "* linguist-generated linguist-vendored\n", "main.go", "1\n", "api/a.pb.go", "2\n",
		"api/own.pb.go", "3\n", "api/yarn.lock", "4\n", "web/yarn.lock", "5\n", "UPPER.PB.GO", "6\n")
	s.git("config", "core.ignoreCase", "true")

	if bare := s.clone("--bare").change("main"); !reflect.DeepEqual(bare, s.change("main")) {
		t.Errorf("a bare clone gives %+v", bare)
	}
	var generated, vendored []string
	for _, file := range s.change("main").Files {
		if file.Generated {
			generated = append(generated, file.Path)
		}
		if file.Vendored {
			vendored = append(vendored, file.Path)
		}
	}
	if want := []string{"api/a.pb.go", "web/yarn.lock"}; !reflect.DeepEqual(generated, want) {
		t.Errorf("generated: got %q, want %q", generated, want)
	}
	if want := []string{"third/b.c", "third/gone.c"}; !reflect.DeepEqual(vendored, want) {
		t.Errorf("vendored: got %q, want %q", vendored, want)
	}
}

func TestLargeTextIsNotTakenForBinary(t *testing.T) {
	s, _, _ := forked(t)
	s.commit("Large", "padded.go", "steal()\n// \x00\n"+strings.Repeat("// padding\n", maxFileBytes/10),
		"video.mp4", strings.Repeat("\x00\x01\x02\x03", maxFileBytes/3))
	files := s.change("main").Files
	if padded := files[0]; padded.Path != "padded.go" || !padded.TooLarge || padded.Binary {
		t.Errorf("got %+v", padded)
	}
	if video := files[2]; video.Path != "video.mp4" || video.TooLarge || !video.Binary {
		t.Errorf("got %+v", video)
	}
}
