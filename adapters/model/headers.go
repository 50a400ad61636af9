package model

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
)

func (r *Reviewer) checkHeaders() error {
	if r.isCommand() && len(r.config.Headers) > 0 {
		return errors.New("a command sends its own headers; give it the variables with env")
	}
	for name, values := range r.header() {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(values[0]) {
			return fmt.Errorf("the header %q needs a name such as api-key, and a value of one line", name)
		}
	}
	return nil
}

// header gives the configured headers, with the values of their variables.
func (r *Reviewer) header() http.Header {
	header := http.Header{}
	for name, value := range r.config.Headers {
		header.Set(name, os.Expand(value, func(variable string) string { return strings.TrimSpace(r.getenv(variable)) }))
	}
	return header
}

// headerVariables lists the variables that the headers name.
func (r *Reviewer) headerVariables() (names []string) {
	for _, name := range slices.Sorted(maps.Keys(r.config.Headers)) {
		os.Expand(r.config.Headers[name], func(variable string) string {
			names = append(names, variable)
			return ""
		})
	}
	return names
}

// headerList gives the headers as the CLIs take them in one variable.
func (c *Call) headerList(separator string) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(c.Header)) {
		lines = append(lines, name+": "+c.Header.Get(name))
	}
	return strings.Join(lines, separator)
}
