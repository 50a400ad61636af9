package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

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
