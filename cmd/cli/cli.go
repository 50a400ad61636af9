// Package cli is the reviewctl command, with one file for each verb. A program that has registered its own adapters
// calls Main to become a reviewctl that knows them.
package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/text"
)

// exitError is the code for bad flags or input: there is no verdict.
const exitError = 2

// exitCode ends a command that has said all it has to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// Main runs the command line and exits.
func Main() { os.Exit(run()) }

func run() int {
	// Go has no setting for a least heap size. Without one, a typical run spends a fifth of its time collecting garbage.
	// The pages are never touched, so they use no memory.
	defer runtime.KeepAlive(make([]byte, 32<<20))

	err := execute(rootCommand())
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "reviewctl:", text.Printable(err.Error()))
		return exitError
	}
	return 0
}

// execute puts a panic in words. With GOTRACEBACK set, it gives the stack trace that a bug report needs.
func execute(root *cobra.Command) (err error) {
	defer func() {
		if os.Getenv("GOTRACEBACK") != "" {
			return
		}
		if fault := recover(); fault != nil {
			err = fmt.Errorf("reviewctl has a fault: %v; please run it again with GOTRACEBACK=single, and report the output", fault)
		}
	}()
	return root.Execute()
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "reviewctl",
		Short: "Turn reviews of a change into a verdict that CI can trust",
		Example: `  reviewctl init
  reviewctl review --worktree
  reviewctl eval reviews/`,
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: catchSignals,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(
		evalCommand(),
		initCommand(),
		policyCommand(),
		replayCommand(),
		explainCommand(),
		renderCommand(),
		historyCommand(),
		resolveCommand(),
		schemaCommand(),
		statsCommand(),
		calibrateCommand(),
		validateCommand(),
		reviewCommand(),
		transcribeCommand(),
		doctorCommand(),
		mcpCommand(),
		publishCommand(),
		versionCommand(),
	)
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "completion":
			cmd.Example = "  source <(reviewctl completion bash)"
		case "help":
			cmd.Example = "  reviewctl help policy test"
		}
	}
	groupHelp(root)
	return root
}

// catchSignals turns Ctrl-C into a cancelled context for the commands that must end reviewers or take back a
// publication. The others just die, even while they wait for input: a ledger is only ever replaced whole.
func catchSignals(cmd *cobra.Command, _ []string) {
	if slices.Contains([]string{"review", "transcribe", "doctor", "publish"}, cmd.Name()) || cmd.Flags().Changed("publish") || cmd.Flags().Changed("judge") {
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		cmd.SetContext(ctx)
		cobra.OnFinalize(stop)
	}
}
