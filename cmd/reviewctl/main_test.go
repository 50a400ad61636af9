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

func TestAPanicEndsInWords(t *testing.T) {
	t.Setenv("GOTRACEBACK", "")
	broken := &cobra.Command{Run: func(*cobra.Command, []string) { panic("broken") }}
	broken.SetArgs([]string{})
	if err := execute(broken); err == nil || !strings.Contains(err.Error(), "has a fault: broken") {
		t.Errorf("got %v, want an error that names the panic", err)
	}
}
