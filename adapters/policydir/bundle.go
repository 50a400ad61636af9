package policydir

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
)

// readBundle reads what `opa build` writes. Nothing is unpacked to disk.
func (c *collection) readBundle(location string) error {
	file, err := os.Open(location)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return errors.New("it is neither a folder nor an OPA bundle (.tar.gz)")
	}
	archive := tar.NewReader(io.LimitReader(unzipped, 2*maxTotalBytes))
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			// Only the end of the stream has the checksum.
			_, err = text.ReadAll(unzipped, maxFileBytes)
			return err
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
	name := strings.TrimPrefix(strings.ReplaceAll(path.Clean("/"+header.Name), "/.reviewctl/", "/"), "/")
	switch {
	case header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader:
		return c.count()
	case header.Typeflag != tar.TypeReg:
		return fmt.Errorf("%s in the bundle is not a regular file", name)
	case c.files[name] != nil:
		return fmt.Errorf("the bundle has %s twice", name)
	case hidden(name) && path.Ext(name) == ".rego" && !strings.HasPrefix(path.Base(name), "."):
		return fmt.Errorf("%s is in a hidden folder of the bundle, so it would not be read; build the bundle from inside that folder", name)
	}
	data, err := text.ReadAll(content, maxFileBytes)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return c.add(name, data)
}
