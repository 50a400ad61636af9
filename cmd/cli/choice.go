package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// choice is a flag that takes one of a few words, in any letter case.
type choice struct {
	value   string
	words   []string
	aliases map[string]string
}

func (c *choice) register(cmd *cobra.Command, name, usage string) {
	cmd.Flags().Var(c, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.words, cobra.ShellCompDirectiveNoFileComp))
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.words, "|") }

func (c *choice) Set(typed string) error {
	word := strings.ToLower(typed)
	if meant, ok := c.aliases[word]; ok {
		word = meant
	}
	if slices.Contains(c.words, word) {
		c.value = word
		return nil
	}
	return errors.New(suggest.Hint(word, c.words, "expected one of "+strings.Join(c.words, ", ")))
}

// textOrJSON is the --format flag of a verb that prints a table.
type textOrJSON struct{ choice }

func (f *textOrJSON) register(cmd *cobra.Command) {
	f.choice = choice{value: "text", words: []string{"text", "json"}}
	f.choice.register(cmd, "format", "how to print it")
}

func (f *textOrJSON) write(w io.Writer, value fmt.Stringer) error {
	if f.value == "text" {
		_, err := io.WriteString(w, value.String())
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
