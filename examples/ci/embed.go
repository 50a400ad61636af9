// Package ci holds the example workflows, which are also the ones that `reviewctl init --ci` writes.
package ci

import "embed"

// Files holds the workflows.
//
//go:embed *.yml
var Files embed.FS
