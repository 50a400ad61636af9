package mcp

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/reviewctl/reviewctl/schemas"
)

func TestClientReadsTheChangeInPages(t *testing.T) {
	long := "+" + strings.Repeat("é", pageBytes)
	server := New(
		&schemas.Change{Files: []schemas.File{{Path: "a.go", Status: schemas.FileAdded, Hunks: []schemas.Hunk{{Lines: []string{long}}}}}},
		&schemas.Pull{Title: "TITLE", Comments: []schemas.Comment{{Body: "<!-- reviewctl:summary -->"}}},
	)
	fromClient, toServer := io.Pipe()
	fromServer, toClient := io.Pipe()
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(t.Context(), "test", fromClient, toClient) }()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: fromServer, Writer: toServer}, nil)
	if err != nil {
		t.Fatal(err)
	}
	call := func(tool string, arguments map[string]any) (string, bool) {
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
		if err != nil {
			t.Fatal(err)
		}
		return result.Content[0].(*sdk.TextContent).Text, result.IsError
	}

	var diff string
	for number := 1; number <= 3; number++ {
		got, _ := call("get_diff", map[string]any{"path": "a.go", "page": number})
		content, ok := strings.CutPrefix(got, fmt.Sprintf("[page %d of 3]\n", number))
		if !ok || len(content) > pageBytes || !utf8.ValidString(content) {
			t.Fatalf("page %d: %.100s", number, got)
		}
		diff += content
	}
	if !strings.HasSuffix(diff, long+"\n") {
		t.Error("the pages do not add up to the diff")
	}
	for _, arguments := range []map[string]any{{"page": 4}, {"page": -1}, {"path": "../b.go"}} {
		if got, failed := call("get_diff", arguments); !failed {
			t.Errorf("%v: got %.100s", arguments, got)
		}
	}
	if got, _ := call("list_files", nil); !strings.HasSuffix(got, "added\t+1\t-0\ta.go\n") {
		t.Errorf("got %s", got)
	}
	if got, _ := call("get_discussion", nil); !strings.Contains(got, "TITLE") || strings.Contains(got, "reviewctl") {
		t.Errorf("got %s", got)
	}
	session.Close()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
