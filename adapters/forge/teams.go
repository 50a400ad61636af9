package forge

import "context"

// TeamReader is a Reader that can say which teams a person is in.
type TeamReader interface {
	// Teams names the person's teams in the repository's organisation as CODEOWNERS does, such as "@acme/payments".
	// Many tokens may not ask.
	Teams(ctx context.Context, login string) ([]string, error)
}
