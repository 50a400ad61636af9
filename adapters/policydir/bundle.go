package policydir

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// readBundle reads what `opa build` or tar writes. Nothing is unpacked to disk.
func (c *collection) readBundle(location string) error {
	file, err := os.Open(location)
	if err != nil {
		return err
	}
	defer file.Close()
	return c.readArchive(file)
}

func (c *collection) readArchive(zipped io.Reader) error {
	unzipped, err := gzip.NewReader(zipped)
	if err != nil {
		return errors.New("it is neither a folder nor an OPA bundle (.tar.gz)")
	}
	archive := tar.NewReader(io.LimitReader(unzipped, 2*maxTotalBytes))
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			// Only the end of the stream has the checksum.
			_, err = text.ReadAll(unzipped, maxFileBytes)
			return cmp.Or(err, c.checkConfigKept())
		}
		if err != nil {
			return fmt.Errorf("the bundle is damaged: %w", err)
		}
		if err := c.addArchived(header, archive); err != nil {
			return err
		}
	}
}

func (c *collection) addArchived(header *tar.Header, content io.Reader) error {
	// `opa build .reviewctl` keeps that folder in each name, which must not make the files hidden.
	name := strings.TrimPrefix(strings.ReplaceAll(path.Clean("/"+header.Name), "/"+folderName+"/", "/"), "/")
	switch {
	case header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader:
		return c.count()
	case header.Typeflag != tar.TypeReg || name == "":
		return fmt.Errorf("%q in the bundle is not a regular file", header.Name)
	case c.files[name] != nil:
		return fmt.Errorf("the bundle has %s twice", name)
	case path.Base(name) == "policy.wasm":
		return errors.New("the bundle was built for Wasm, which takes rules out of its Rego; build it without -t wasm")
	case hidden(name) && path.Ext(name) == ".rego" && !strings.HasPrefix(path.Base(name), "."):
		return fmt.Errorf("%s is in a hidden folder of the bundle, so it would not be read; build the bundle from inside that folder", name)
	}
	return c.read(name, content)
}

// checkConfigKept refuses a bundle in which `opa build` has merged the config into the data, where it sets nothing.
func (c *collection) checkConfigKept() error {
	var data map[string]json.RawMessage
	_ = json.Unmarshal(c.files["data.json"], &data) // Loading the policy reports data that is no object.
	for _, key := range []string{"schema", "quorum", "reviewers", "rules", "conventions", "waivers", "preset", "advisory", "overrides"} {
		if value := data[key]; value != nil && schemas.Decode("config", "config.json", fmt.Appendf(nil, "{%q: %s}", key, value), nil) == nil {
			return fmt.Errorf("the bundle has the setting %q in data.json, where it has no effect; "+
				"`opa build` does not keep config.yaml, so move it to reviewctl/config/data.yaml", key)
		}
	}
	for name := range c.files {
		if parts := strings.SplitN(name, "/", 3); data != nil && len(parts) == 3 && parts[0] == "packs" && c.files["packs/"+parts[1]+"/pack.lock"] == nil {
			return fmt.Errorf("the bundle has packs/%s, whose config and lock `opa build` does not keep; use `tar -czf BUNDLE -C FOLDER .`", parts[1])
		}
	}
	return nil
}

func (c *collection) revision() string {
	var manifest struct{ Revision string }
	_ = json.Unmarshal(c.files[".manifest"], &manifest) // A bundle need not have one.
	return text.Clip(text.Line(manifest.Revision), 200)
}
