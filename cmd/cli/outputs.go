package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/reviewctl/reviewctl/adapters/render"
	"github.com/reviewctl/reviewctl/adapters/render/markdown"
	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// outputs is the --format flag.
type outputs struct {
	flags, formats []string
	// tree holds the files that a patch is made against.
	tree schemas.Tree
	// checkAgain is as in render.Options.
	checkAgain string
}

// output is one format and its file. No file means standard output.
type output struct {
	format, file string
}

func (o *outputs) register(cmd *cobra.Command) { o.registerFormats(cmd, render.Names()) }

func (o *outputs) registerFormats(cmd *cobra.Command, formats []string) {
	o.formats = formats
	cmd.Flags().StringArrayVar(&o.flags, "format", nil,
		"write the report as `NAME[=FILE]`, one of "+strings.Join(formats, ", ")+"; repeatable (default text)")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
}

// spare refuses a flag that is malformed or would write over an input, before any work is done.
func (o *outputs) spare(input string) error {
	all, err := o.parse()
	for _, out := range all {
		if sameFile(out.file, input) {
			return fmt.Errorf("--format %s would overwrite %s, which is in use; name another file", out.format, input)
		}
	}
	return err
}

func (o *outputs) files() (files []string) {
	all, _ := o.parse() // spare reports a fault
	for _, out := range all {
		files = append(files, out.file)
	}
	return files
}

func (o *outputs) parse() ([]output, error) {
	if len(o.flags) == 0 {
		return []output{{format: "text"}}, nil
	}
	var all []output
	for _, flag := range o.flags {
		next, err := parseOutput(flag, o.formats)
		if err != nil {
			return nil, fmt.Errorf("--format %s: %w", flag, err)
		}
		for _, earlier := range all {
			switch {
			case next.file == "" && earlier.file == "":
				return nil, fmt.Errorf("--format %s and --format %s both write to standard output; give one a file, as in --format %[2]s=FILE",
					earlier.format, next.format)
			case sameFile(next.file, earlier.file):
				return nil, fmt.Errorf("--format %s and --format %s both write to %s; give each its own file", earlier.format, next.format, next.file)
			}
		}
		all = append(all, next)
	}
	return all, nil
}

func parseOutput(flag string, names []string) (output, error) {
	name, file, hasFile := strings.Cut(flag, "=")
	if !slices.Contains(names, name) {
		return output{}, fmt.Errorf("unknown format %q; %s", name, suggest.Hint(name, names, "the formats are "+strings.Join(names, ", ")))
	}
	switch {
	case hasFile && file == "":
		return output{}, errors.New(`no file after "="`)
	case !hasFile || file == "-" || file == "/dev/stdout":
		return output{format: name}, nil
	}
	if info, err := os.Stat(file); err == nil && info.IsDir() || os.IsPathSeparator(file[len(file)-1]) {
		return output{}, fmt.Errorf("%s is a folder; name a file in it", file)
	}
	return output{format: name, file: file}, nil
}

// sameFile reports whether writing one path would overwrite the other. A device takes any number of writes.
func sameFile(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	return resolvedPath(a) == resolvedPath(b)
}

// resolvedPath follows the symlinks in as much of a path as exists.
func resolvedPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolvedPath(parent), filepath.Base(path))
	}
	return path
}

func (o *outputs) write(cmd *cobra.Command, report *schemas.Report) error {
	var summaryErr error
	if all, _ := o.parse(); slices.ContainsFunc(all, func(out output) bool { return out.format == "github" }) {
		summaryErr = appendStepSummary(cmd.ErrOrStderr(), report)
	}
	return errors.Join(summaryErr, o.writeEach(cmd, func(w io.Writer, format string) error {
		return render.Write(w, format, report, render.Options{Color: wantsColor(w), Tree: o.tree, Log: cmd.ErrOrStderr(), CheckAgain: o.checkAgain})
	}))
}

// writeEach writes every format, even after one has failed. Standard output comes last, so that a reader who
// closes the pipe early costs no file.
func (o *outputs) writeEach(cmd *cobra.Command, write func(w io.Writer, format string) error) error {
	all, err := o.parse()
	slices.SortStableFunc(all, func(a, b output) int { return strings.Compare(b.file, a.file) })
	for _, out := range all {
		if failure := out.write(cmd.OutOrStdout(), write); failure != nil {
			err = errors.Join(err, fmt.Errorf("writing the %s report: %w", out.format, failure))
		}
	}
	return err
}

func (out output) write(stdout io.Writer, write func(w io.Writer, format string) error) error {
	if out.file == "" {
		return write(stdout, out.format)
	}
	var content bytes.Buffer
	if err := write(&content, out.format); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(out.file), 0o777); err != nil {
		return err
	}
	return os.WriteFile(out.file, content.Bytes(), 0o666)
}

// appendStepSummary adds the summary to that of the current step, if this is a job of GitHub Actions.
func appendStepSummary(stderr io.Writer, report *schemas.Report) error {
	// Past the limit, GitHub drops the whole summary, with what other commands wrote.
	const limit, least = 1 << 20, 200
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return fmt.Errorf("writing the step summary: %w", err)
	}
	separator, room := "", limit
	if info, err := file.Stat(); err == nil && info.Size() > 0 {
		separator = "\n\n"
		room -= int(min(info.Size(), limit)) + len(separator)
	}
	if room < least {
		fmt.Fprintln(stderr, "reviewctl: the step summary is full, so the report is not in it")
	} else {
		_, err = file.WriteString(separator + markdown.Summary(report, room, nil))
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return fmt.Errorf("writing the step summary: %w", err)
	}
	return nil
}

func wantsColor(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(file.Fd()))
}
