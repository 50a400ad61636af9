package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/reviewctl/reviewctl/adapters/sandbox"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/cmd/internal/panel"
	"github.com/reviewctl/reviewctl/schemas"
)

func reviewCommand() *cobra.Command {
	flags := evalFlags{pr: pullFlags{slow: true}}
	var choice panelFlags
	var out string
	var fresh bool
	cmd := &cobra.Command{
		Use:   "review [REVIEW...]",
		Short: "Run reviewers on a change, and judge what they find",
		Long: `Run reviewers on a change, and judge what they find.

The reviewers run at once, each in its own disposable checkout. Their reviews
are saved in the out folder and in the ledger, and reused while the code, the
prompt and the settings stay the same. A closed pull request calls no model.
Each REVIEW is examined and judged along with them. The arguments, the other
flags and the exit codes are those of 'reviewctl eval'.`,
		Example: `  reviewctl review
  reviewctl review --with claude,codex --out reviews
  reviewctl review claude.md lint.sarif
  reviewctl review --worktree --with openai:gpt-5.5`,
		RunE: func(cmd *cobra.Command, args []string) error {
			read, err := readReviews(cmd, args, flags.options.Diff)
			for _, arg := range args {
				_, declared, _ := strings.Cut(arg, ":")
				err = cmp.Or(err, flags.spare(arg), panel.CheckInput(arg, out), panel.CheckInput(cmp.Or(declared, arg), out))
			}
			if err != nil {
				return err
			}
			flags.options.OwnFiles = append(flags.options.OwnFiles, out)
			return flags.run(cmd, func(ctx context.Context, session *judge.Session, evidence judge.Evidence) ([]schemas.Review, error) {
				// A closed terminal must not leave checkouts and logins behind. Under nohup the review goes on.
				if !signal.Ignored(syscall.SIGHUP) {
					var stop context.CancelFunc
					ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
					defer stop()
				}
				options, err := choice.options(cmd, session.Config)
				if err != nil {
					return nil, err
				}
				rulesSuffice := session.Config.Quorum.Min != nil && *session.Config.Quorum.Min == 0
				needsNoPanel := len(args)+len(session.Bots) > 0 || rulesSuffice
				if evidence.Reviews, err = read(ctx, session, evidence); err != nil || needsNoPanel && len(options.Reviewers) == 0 {
					return evidence.Reviews, err
				}
				if options.Reviewctl, err = os.Executable(); err != nil {
					return nil, err
				}
				display := panel.NewDisplay(cmd.ErrOrStderr(), terminalWidth(cmd.ErrOrStderr()))
				defer display.Close()
				options.Out, options.Fresh, options.Tree, options.Progress = out, fresh, flags.options.Tree, display.Show
				reviews, err := panel.Run(ctx, session, evidence, options)
				if err == nil && len(reviews) > 0 {
					display.Show(panel.Event{Text: "the reviews are in " + out})
				}
				return append(evidence.Reviews, reviews...), err
			})
		},
	}
	flags.register(cmd)
	choice.register(cmd)
	cmd.Flags().StringVar(&out, "out", panel.DefaultOut, "save the reviews in `DIR`")
	cmd.Flags().BoolVar(&fresh, "fresh", false, "run every reviewer again, and reuse no saved review")
	return cmd
}

// panelFlags choose the reviewers and their sandbox.
type panelFlags struct {
	with    []string
	login   bool
	sandbox string
}

func (f *panelFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.with, "with", nil, "run only these configured reviewers or adapters, each as `NAME[:MODEL]`")
	cmd.Flags().BoolVar(&f.login, "login", false, "hand each agent a copy of your login to its CLI, in place of a key")
	cmd.Flags().StringVar(&f.sandbox, "sandbox", "", "the sandbox's `MODE`: auto, required or off (default: the config's, or auto)")
}

func (f *panelFlags) options(cmd *cobra.Command, config schemas.Config) (options panel.Options, err error) {
	if cmd.Flags().Changed("with") && len(f.with) == 0 {
		return options, errors.New("--with is empty; name a reviewer or leave it out")
	}
	if !slices.Contains([]string{"", sandbox.Auto, sandbox.Required, sandbox.Off}, f.sandbox) {
		return options, errors.New("--sandbox " + f.sandbox + " is no mode; use auto, required or off")
	}
	options.Sandbox.Mode = cmp.Or(f.sandbox, config.Sandbox)
	options.RequireSandbox = os.Getenv("REVIEWCTL_SANDBOX") == sandbox.Required
	if options.Reviewers, err = panel.Choose(config, f.with); f.login {
		panel.UseLogins(options.Reviewers)
	}
	return options, err
}

// terminalWidth is 0 where progress should be plain lines.
func terminalWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("CI") != "" || os.Getenv("TERM") == "dumb" {
		return 0
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return 0
	}
	return width
}
