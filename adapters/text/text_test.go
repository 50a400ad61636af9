package text_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/adapters/text"
)

func TestDecodeGivesTheSameTextHoweverItWasSaved(t *testing.T) {
	for name, saved := range map[string]string{
		"plain":             "ab\né\n",
		"BOM":               "\ufeffab\né\n",
		"CRLF":              "ab\r\né\r\n",
		"CR":                "ab\ré\r",
		"UTF-16LE":          "\xff\xfea\x00b\x00\r\x00\n\x00\xe9\x00\n\x00",
		"UTF-16BE":          "\xfe\xff\x00a\x00b\x00\n\x00\xe9\x00\n",
		"UTF-16LE, no mark": "a\x00b\x00\n\x00\xe9\x00\n\x00",
		"UTF-16BE, no mark": "\x00a\x00b\x00\n\x00\xe9\x00\n",
	} {
		if got, err := text.DecodeStrict([]byte(saved)); err != nil || string(got) != "ab\né\n" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestDecodeStrictNamesTheLineThatIsNotUTF8(t *testing.T) {
	_, err := text.DecodeStrict([]byte("one\ncaf\xe9\n"))
	if err == nil || !strings.Contains(err.Error(), "line 2 is not UTF-8") {
		t.Errorf("got %v", err)
	}
}

func TestReadAllStopsAtTheLimit(t *testing.T) {
	if _, err := text.ReadAll(strings.NewReader("1234"), 4); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := text.ReadAll(strings.NewReader("12345"), 4); err == nil {
		t.Error("past the limit: no error")
	}
}

func TestClipCountsCharacters(t *testing.T) {
	if got := text.Clip("äöüß", 4) + " " + text.Clip("äöüß", 3); got != "äöüß äö…" {
		t.Errorf("got %q", got)
	}
}

func FuzzLine(f *testing.F) {
	f.Add("a\x1b[2Jb\r\n\u202ec\u009b\xff")
	f.Add(" a b ")
	f.Add("a  b")
	f.Fuzz(func(t *testing.T, s string) {
		if got := text.Line(s); strings.ContainsAny(got, "\x00\x1b\r\n\u202e\u009b") || !utf8.ValidString(got) {
			t.Errorf("got %q", got)
		}
		if got := text.Squeeze(s); got != strings.Join(strings.Fields(s), " ") {
			t.Errorf("squeezed to %q", got)
		}
	})
}
