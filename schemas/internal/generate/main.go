// Command generate writes the JSON Schemas. It runs in the folder schemas.
package main

import (
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/internal/shape"
)

func main() {
	for _, name := range schemas.Names() {
		data, err := generate(name)
		if err == nil {
			err = os.WriteFile(filepath.Join("json", name+".json"), data, 0o644)
		}
		if err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

func generate(name string) ([]byte, error) {
	source, err := schemas.CUE(name)
	if err != nil {
		return nil, err
	}
	schema, err := shape.Compile(source, "#"+strings.ToUpper(name[:1])+name[1:])
	if err != nil {
		return nil, err
	}
	return schema.JSONSchema("reviewctl " + name)
}
