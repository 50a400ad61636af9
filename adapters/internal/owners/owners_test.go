package owners

import (
	"strings"
	"testing"
)

func TestOwners(t *testing.T) {
	const github = `# The last match wins.
*  @all
/docs/ @writers docs@example.com # a comment
/docs/free.md
app/[id]/$page.tsx @web
/résumé\ 2/ @fr
/*** @never
`
	const gitlab = `* @all
[Data base][2] @acme/db/admins
db/
db/seed.sql @ann
!db/notes.md
^[Docs]
*.md @writers
`
	const gitea = `.*\\.go @gophers
!docs/.* @acme/devs
`
	for _, c := range []struct{ place, text, path, want string }{
		{"CODEOWNERS", github, "a.go", "@all"},
		{"CODEOWNERS", github, "docs/a/b.md", "@writers docs@example.com"},
		{"CODEOWNERS", github, "docs/free.md", ""},
		{"CODEOWNERS", github, "app/[id]/$page.tsx", "@web"},
		{"CODEOWNERS", github, "résumé 2/a", "@fr"},
		{".gitlab/CODEOWNERS", "pay/api/ @ann", "src/pay/api/a.go", "@ann"},
		{"CODEOWNERS", "[Pay]\npay/api/ @ann", "pay/api/a.go", "@ann"},
		{"CODEOWNERS", "[Pay]\npay/api/ @ann", "src/pay/api/a.go", "@ann"},
		{"CODEOWNERS", "pay/api/ @ann", "src/pay/api/a.go", ""},
		{"CODEOWNERS", gitlab, "db/1.sql", "@acme/db/admins @all"},
		{"CODEOWNERS", gitlab, "db/seed.sql", "@all @ann"},
		{"CODEOWNERS", gitlab, "db/notes.md", "@all @writers"},
		{".gitea/CODEOWNERS", gitea, "cmd/a.go", "@acme/devs @gophers"},
		{".gitea/CODEOWNERS", gitea, "docs/ago", ""},
	} {
		if got := strings.Join(Parse(c.place, c.text).Of(c.path), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.path, got, c.want)
		}
	}
}
