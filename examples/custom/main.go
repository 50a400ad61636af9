// Custom is reviewctl with one more reader, writer, model adapter and forge. To make your own, copy this folder into
// a module that requires github.com/reviewctl/reviewctl.
//
//	go build -o reviewctl ./examples/custom
//	./reviewctl eval notes:notes.txt --format csv
package main

import (
	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/format"
	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/adapters/render"
	"github.com/reviewctl/reviewctl/cmd/cli"
)

func main() {
	format.Register(format.Reader{Name: "notes", Read: readNotes})
	render.Register("csv", writeCSV)
	model.Register("gateway", gateway{})
	forge.Register(forge.Kind{Name: "intranet", New: openIntranet, TokenVariables: []string{"INTRANET_TOKEN"}})
	cli.Main()
}
