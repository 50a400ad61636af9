// Package world gives tests the same pull request on each forge: doubles of GitHub and GitLab and, with the e2e
// build tag, a real Gitea. That tag also has GitHub's double checked against its published descriptions.
//
// The pull request changes lines 10 and 40 of the 60 in a.go. The account "owner" owns the repository,
// "maintainer" and "author" may write to it, and "stranger" may read it.
package world

import (
	"fmt"
	"strings"
	"testing"
)

// World is a pull request, as people see and change it.
type World interface {
	Address() Address
	// Clone is a clone that has both branches and the head checked out.
	Clone() string
	Head() string
	// Push adds a commit that writes these files.
	Push(files map[string]string)
	Say(user, body string) Comment
	// Start begins a thread on a line of a.go.
	Start(user string, line int, body string) Comment
	Reply(user string, to Comment, body string)
	Resolve(user string, first Comment)
	Edit(user string, c Comment, body string)
	Delete(c Comment)
	Approve(user string)
	Label(user, name string)
	// Draft leaves a pending review by the bot's account.
	Draft(body string)
	// Merge tries to merge, which needs the status to be success.
	Merge() bool
	Status(commit string) string
	Look() Page
	// Reset clears the discussion, and gives the status a new name.
	Reset()
}

// Address is how the bot reaches the pull request. A nameless token may not ask whose it is.
type Address struct {
	Kind, URL, Repo, Bot, Status        string
	Number                              int
	Token, ReadOnlyToken, NamelessToken string
}

// Comment is a comment. Line is the last line of an inline one.
type Comment struct {
	ID, Review   int64
	Author, Body string
	Line         int
	Resolved     bool
}

// Page is all that is on a pull request. Reviews are the bot's, without those that are hidden as outdated.
type Page struct {
	Comments, Inline []Comment
	Reviews, Pending []int64
}

// Forge makes pull requests.
type Forge func(t *testing.T) World

// Each runs a test on each forge.
func Each(t *testing.T, test func(t *testing.T, w World)) {
	Forges(t, func(t *testing.T, open Forge) { test(t, open(t)) })
}

// Forges is Each for a test that needs several pull requests.
func Forges(t *testing.T, test func(t *testing.T, open Forge)) {
	t.Run("github", func(t *testing.T) { test(t, GitHub) })
	t.Run("gitlab", func(t *testing.T) { test(t, GitLab) })
	withGitea(t, test)
}

// Source is a.go with these lines replaced.
func Source(changed map[int]string) map[string]string {
	var source strings.Builder
	for n := 1; n <= 60; n++ {
		line, ok := changed[n]
		if !ok {
			line = fmt.Sprintf("step%d()", n)
		}
		source.WriteString(line + "\n")
	}
	return map[string]string{"a.go": source.String()}
}

func proposal() map[string]string {
	return Source(map[int]string{10: "total := sum / count", 40: "file, _ := os.Open(name)"})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// History is a World whose commits can be shared with another pull request, and rewritten.
type History interface {
	// Twin opens another pull request with the same head. It returns its number, and a function that closes it.
	Twin() (number int, closeIt func())
	// ForcePush replaces all commits by one with the same files.
	ForcePush()
}
