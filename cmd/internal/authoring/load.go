package authoring

import (
	"io/fs"
	"strings"
	"testing/fstest"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/loader"
	"github.com/open-policy-agent/opa/v1/storage"

	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/policies"
)

// load reads a policy's Rego and data as stock OPA does.
func load(source engine.PolicySource) (map[string]*ast.Module, storage.Store, error) {
	folder := fstest.MapFS{}
	for name, content := range source.Files {
		folder[name] = &fstest.MapFile{Data: content}
	}
	loaded, err := loader.NewFileLoader().WithFS(folder).All([]string{"."})
	if err != nil {
		return nil, nil, err
	}
	store, err := loaded.Store()
	return loaded.ParsedModules(), store, err
}

func newCompiler() *ast.Compiler {
	offline := ast.CapabilitiesForThisVersion()
	offline.AllowNet = []string{}
	return ast.NewCompiler().WithCapabilities(offline).WithEnablePrintStatements(true)
}

func isTest(name string, _ *ast.Module) bool { return strings.HasSuffix(name, "_test.rego") }

// BuiltIn returns the files of the built-in rules.
func BuiltIn() (engine.PolicySource, error) {
	source := engine.PolicySource{Dir: "policies", Files: map[string][]byte{}}
	return source, fs.WalkDir(policies.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			source.Files[name], err = policies.FS.ReadFile(name)
		}
		return err
	})
}
