package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/schemas"
)

func schemaCommand() *cobra.Command {
	format := choice{value: "cue", words: []string{"cue", "json"}, aliases: map[string]string{"jsonschema": "json", "json-schema": "json"}}
	names := strings.Join(schemas.Names(), ", ")
	cmd := &cobra.Command{
		Use:   "schema NAME",
		Short: "Print the schema of a document, as CUE or JSON Schema",
		Long:  "Print the schema of a document, as one CUE file or as JSON Schema.\n\nThe schemas are " + names + ".",
		Example: `  reviewctl schema review
  reviewctl schema config --format json > config.schema.json`,
		ValidArgs: schemas.Names(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("name one schema: %s", names)
			}
			source := schemas.JSONSchema
			if format.value == "cue" {
				source = schemas.CUE
			}
			data, err := source(strings.ToLower(args[0]))
			if err == nil {
				_, err = cmd.OutOrStdout().Write(data)
			}
			return err
		},
	}
	format.register(cmd, "format", "CUE, or JSON Schema")
	return cmd
}
