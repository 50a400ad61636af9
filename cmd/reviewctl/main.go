// Command reviewctl turns reviews of a change into a verdict that CI can trust.
package main

import "github.com/reviewctl/reviewctl/cmd/cli"

func main() { cli.Main() }
