package lines

import (
	"regexp"
	"strings"
	"sync"
)

// A remark is a line that is no result. These are its kinds, in the order in which they are tried.
var (
	// clean says that the tool ran and found nothing.
	clean = anyOf(
		`All checks passed!$`, `Success: no issues found in \d+ source files?$`, `0 issues\.$`, `Found 0 errors\b`,
		`0 errors, 0 warnings\b`, `\d+ files? inspected, no offenses detected`, `Your code has been rated at 10\.00/10`,
		`\d+ files? (?:already formatted|would be left unchanged\.)$`, `All matched files use Prettier code style!$`,
		`\s*Finished .* target\(s\) in `, `\s*\[OK\] No errors$`, `Total: 0 warnings / 0 errors`, `ok +\t\S+\t`,
		`(?:=+ )?[1-9]\d* passed(?:, \d+ (?:skipped|deselected|xfailed|warnings?))* in \d`, `test result: ok\. [1-9]`,
		`\s*Tests:? +(?:\d+ (?:skipped|todo), )*[1-9]\d* passed(?:, \d+ total| (?:\| \d+ \w+ )*\(\d+\))$`, `[#ℹ] pass [1-9]\d*$`, `Found 0 warnings and 0 errors\.`,
	)
	// consequence follows from errors. Without any, the tool failed in a way that was not read.
	consequence = anyOf(
		`error: (?:aborting due to|could not compile) `, `g?make(?:\[\d+\])?: \*\*\* `, `compilation terminated\.`, `exit status \d+$`,
		`cc1\w*: \w+ warnings being treated as errors`, `FAIL(?:\t|$)`, `ninja: build stopped`, `.*: too many errors$`,
		`\S.*\bFAILED\b`, `.+\b[1-9]\d* (?:failed|failing)\b`, `[#ℹ] cancelled [1-9]`, `\S.*\b(?:[Ff]ailed|[Ee]xited) with (?:exit )?(?:code|status) [1-9]`, `not ok \d`,
	)
	// crash says that the tool did not check everything.
	crash = anyOf(
		`Traceback \(most recent`, `panic: `, `goroutine \d+ \[`, `thread '.*panicked`, `Exception in thread `, `Oops! Something went wrong`,
		`(?i)usage(?::| of )`, `Try '.* --help'`, `flag provided but not defined`, `(?i)(?:unknown|unrecognized|invalid) (?:flag|option|command|argument)`,
		`(?i)(?:\S+: )?(?:fatal|fatal error|error|internal error|internal compiler error)(?:\[\w+\]| [A-Z]+\d+)?(?::|$)`, `\[(?:ERROR|FATAL|error)\]`,
		`[\w.]+(?:Error|Exception)(?::|$)`, `npm (?:ERR!|error)`, `(?:ERRO|FATA)\b`, `.*\blevel=(?:error|fatal)`, `\S+ failed$`,
		`\S.*(?:(?:command|:) not found$|[Nn]o such file or directory|does not exist|[Pp]ermission denied|[Cc]an(?:not|'t) (?:read|open) file|Segmentation fault|core dumped|out of memory)`,
		`Killed$`, `Terminated$`, `signal: `, `go: (?:cannot|error|go\.mod|no |warning: .* matched no)`, `pattern \S+: `,
		`=+ (?:FAILURES|ERRORS) =+$`, `(?:FAILED|ERROR) \S`,
	)
	// chatter is a banner, a summary or advice.
	chatter = anyOf(
		`# \[?(?:[a-z][\w.-]*|\S+[/.]\S+)\]?(?: \[\S+\])?$`, `go: (?:downloading|finding) `, `\? +\t`, `PASS$`, `=== (?:RUN|PAUSE|CONT|NAME) `, `\s*--- (?:PASS|SKIP): `, `coverage: `,
		`\S+: (?:note: )?(?:In|At) `, `In (?:file included from|function) `, `\S+:\d+:\d+: {2,}`, `Note: .*(?:-Xlint|deprecated API|unchecked or unsafe)`,
		`(?:Found|Checked|Inspecting|Linting:|Summary:|Total:|[✖⚠✔]) .*\d`, `\d+ (?:errors?|warnings?|issues?|problems?|files?|hidden fix\w*)\b`, `\* [\w-]+: \d+$`,
		`\[\*\] \d+ fixable`, `No fixes available`, `Errors +Files$`, `Offenses:$`, `[.CRWEF]+$`, `\*{5,} Module `, `-{20,}$`, `Your code has been rated`,
		`For more information\b`, `Some errors have detailed`, `Did you mean:$`, `All done!`, `(?:help|note): `, `warning: .*(?:generated )?\d+ warnings?\b`,
		`\s+(?:Compiling|Checking|Downloading|Downloaded|Updating|Locking|Blocking|Running) \S`, `g?make(?:\[\d+\])?: (?:Entering|Leaving) `, `::(?:group|endgroup|debug)::`,
		`Checking .*\.\.\.$`, `\d+/\d+ files checked`, `Oh no! `, `\[warn\] Code style issues found`,
		`=+ test session starts =+$`, `platform \w+ -- Python`, `(?:rootdir|plugins|configfile|cachedir|testpaths): `, `collect(?:ed \d|ing \.\.\.)`, `(?:\S+ )?(?:[.sx]+|PASSED) +\[ *\d+%\]$`,
		`running \d+ tests?$`, `test .* \.\.\. (?:ok$|ignored)`, `test result: ok\.`, `\s+Doc-tests `,
		`\s*(?:PASS|RUN|[✓✔]) +\S`, `\s*(?:Test Suites:|Test Files|Snapshots:|Time:|Start at|Duration|Finished in) +\d`, `Ran all test suites`,
		`TAP version \d`, `# Subtest: `, `ok \d+ `, `1\.\.\d+$`, `[#ℹ] [a-z_]+ [\d.]+$`,
		`> \S+@\S+ \S+$`, `(?:[>$+] )?[a-z][\w+./-]*(?: [\w./-]+)*? (?:--?\w[^\s,]*|\./\.\.\.|\.)(?: [\w./=*"-]+)*$`, // an echoed command
	)
	// gaveUp is a crash in any words. After a quote or a bracket, they may be code that the tool shows.
	gaveUp = anyOf(`(?i)(?:[\pL\[][^"'(){}=]*\b)?(?:failed to|unable to|could ?n[o']t|cannot|timed out|aborted|crashed|interrupted|unhandled)\b`)
	// doubt is any other word of trouble. Like a consequence, it needs an error to explain it.
	doubt = anyOf(`(?i)(?:\S.*[ :\[])?(?:errors?|fail(?:s|ed|ures?)?|fatal|exception|panic|abort(?:ing)?|timeout|killed|skipping|invalid)(?:[ :\]!,]|\.?$)`)
)

var (
	// context is code that a tool shows below a result, and marker underlines it.
	context = anyOf(`\d+ *[|│+-](?: |$)`, `\.\.\.`, `\|`)
	marker  = regexp.MustCompile(`^\s*[\^~][\^~ -]*$`)
	// prose is Markdown, a field or a sentence.
	prose = anyOf("(?:[-*+>]|#+|\\d+[.)]) ", "\\*\\*|```", `\pL[\pL ]*:(?: |$)`, `\p{Lu}\pL*(?:[ .,!]|$)`, `(?:[\pL',.]+ ){2}\pL+[.,!]?(?: |$)`)
	// rating is a reviewer's word where a tool would have its level.
	rating = anyOf(`(?i)[\W_]*(?:critical|blocker|blocking|important|major|minor|high|medium|low|nit|nitpick|suggestion|issue|question|bug|P[0-3])(?: ?[:\])*—–(]| - )`)
	// unread looks like a result.
	unread = regexp.MustCompile(`^\S.*(?:\w:\d+:(?:\d+:)? |: (?:fatal )?error\b)|^\s*::error`)
	// stopped says that a tool gave up at an error, and so did not check the rest.
	stopped = anyOf(`vet: `, `compilation terminated\.`, `Found \d+ errors? .*errors prevented further checking`)
	// crashStart and failedTotal are never a reviewer's own words.
	crashStart  = anyOf(`[Uu]sage: \S+ \[`, `Traceback \(most recent`, `panic: `)
	failedTotal = anyOf(`\s*(?:Test Suites:|Test Files) +[1-9]\d* failed`, `(?:=+ )?[1-9]\d* (?:failed|errors?)\b.* in \d+\.\d+s`, `test result: FAILED\.`, `[#ℹ] fail [1-9]\d*$`, `  [1-9]\d* failing$`)
	errorCount  = regexp.MustCompile(`^(?:Found (?:\d+ warnings? and )?|✖ |Summary: |error: aborting due to )?(\d+) (?:previous )?(?:error|problem|issue)`)
	failedTest  = regexp.MustCompile(`^--- FAIL: (\S+)`)
)

// kind is compiled when it is first used, since most runs read no lines.
type kind func() *regexp.Regexp

func (k kind) MatchString(line string) bool { return k().MatchString(line) }

// anyOf matches a line that starts with one of the patterns.
func anyOf(patterns ...string) kind {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(?:` + strings.Join(patterns, `)|(?:`) + `))`)
	})
}
