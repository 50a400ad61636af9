package forge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Kind is a make of forge.
type Kind struct {
	// Name is what --forge takes, in lower case.
	Name string
	// New returns the pull request that a config names. It should make no request.
	New func(Config) (Forge, error)
	// URL is the public server, if there is one.
	URL string
	// TokenVariables are where a token is looked for, after REVIEWCTL_TOKEN.
	TokenVariables []string
	// JobAccount is the login of a CI job's own token, if no person can register it.
	JobAccount string
	// PrivateDrafts says that only its author can see a pending review.
	PrivateDrafts bool
	// HeadRef is the git ref of a pull request's head, with %d for its number. It is refs/pull/%d/head if empty.
	HeadRef string
	// IsTokenAccount, if set, recognises an account that the forge makes for one token. The next token has another.
	IsTokenAccount func(login string) bool
}

// Ref is the git ref of a pull request's head.
func (k Kind) Ref(number int) string {
	return fmt.Sprintf(cmp.Or(k.HeadRef, "refs/pull/%d/head"), number)
}

var kinds = map[string]Kind{}

// Register adds a kind of forge. Call it as the program starts. It panics if the name is taken.
func Register(kind Kind) {
	if _, taken := kinds[kind.Name]; taken || kind.Name == "" || kind.Name != strings.ToLower(kind.Name) || kind.New == nil {
		panic(fmt.Sprintf("forge: %q needs a free name in lower case, and a New function", kind.Name))
	}
	kinds[kind.Name] = kind
}

// Names lists the registered kinds.
func Names() []string { return slices.Sorted(maps.Keys(kinds)) }

// Lookup finds a registered kind.
func Lookup(name string) (Kind, error) {
	kind, found := kinds[strings.ToLower(name)]
	if !found {
		return kind, fmt.Errorf("unknown forge %q; expected one of %s", name, strings.Join(Names(), ", "))
	}
	return kind, nil
}
