package main

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/gitea"
	"github.com/reviewctl/reviewctl/schemas"
)

// intranet is a Gitea whose maintainers are those in INTRANET_MAINTAINERS, whatever the server says. A forge with
// an API of its own implements all of forge.Forge.
type intranet struct{ forge.Forge }

func openIntranet(config forge.Config) (forge.Forge, error) {
	server, err := gitea.New(config)
	return intranet{server}, err
}

func (intranet) Permission(_ context.Context, login string) (schemas.Permission, error) {
	if slices.Contains(strings.Fields(os.Getenv("INTRANET_MAINTAINERS")), login) {
		return "write", nil
	}
	return "read", nil
}
