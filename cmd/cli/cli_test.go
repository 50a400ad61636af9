package cli

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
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

func TestEveryCommandHasATopic(t *testing.T) {
	for _, cmd := range rootCommand().Commands() {
		if cmd.GroupID == "" && !cmd.Hidden && !slices.Contains([]string{"help", "completion", "version"}, cmd.Name()) {
			t.Errorf("add %s to commandTopics", cmd.Name())
		}
	}
}

func TestTheHelpListsEachFlagOnce(t *testing.T) {
	for _, cmd := range rootCommand().Commands() {
		usage := cmd.UsageString()
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if n := len(regexp.MustCompile(`(?m)^ +(-\w, )?--`+flag.Name+` `).FindAllString(usage, -1)); n != 1 && !flag.Hidden {
				t.Errorf("the help of %s lists --%s %d times", cmd.Name(), flag.Name, n)
			}
		})
		if cmd.Name() == "eval" && !strings.Contains(usage, "The change:\n      --base") {
			t.Errorf("the flags have no topics:\n%s", usage)
		}
	}
}

func TestAPanicEndsInWords(t *testing.T) {
	t.Setenv("GOTRACEBACK", "")
	broken := &cobra.Command{Run: func(*cobra.Command, []string) { panic("broken") }}
	broken.SetArgs([]string{})
	if err := execute(broken); err == nil || !strings.Contains(err.Error(), "has a fault: broken") {
		t.Errorf("got %v, want an error that names the panic", err)
	}
}
