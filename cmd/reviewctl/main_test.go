package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestHelpShowsASwitchWithNoValue(t *testing.T) {
	var help strings.Builder
	root := rootCommand()
	root.SetOut(&help)
	root.SetArgs([]string{"replay", "--help"})
	if err := root.Execute(); err != nil || !strings.Contains(help.String(), "--check  ") || strings.Contains(help.String(), "false") {
		t.Errorf("got %v and\n%s", err, &help)
	}
}

func TestEveryCommandsHelpHasAnExample(t *testing.T) {
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		// Cobra's help for each shell has its own instructions.
		if cmd.Name() != "completion" {
			for _, sub := range cmd.Commands() {
				check(sub)
			}
		}
	}
	check(rootCommand())
}
