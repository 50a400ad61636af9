package tooljson

// shape says where one tool's JSON keeps things. A field is a path of keys with dots between them, or several such
// paths with | between them. It is looked up in the result, and then in the object that lists the result.
type shape struct {
	// keys tell the tool from others. A model's JSON must not have them all, or its findings would be left out as a tool's are.
	keys string
	// results lists the results. Without it, each object is one.
	results string
	// faults says what the tool could not do, and checked what it looked at, which must not be nothing.
	faults, checked string

	path, line, endLine, level, rule, message string

	rulePrefix string
	firstLine  int // is added to a line, for a tool that counts from 0
	security   bool
	secret     bool
}

var shapes = []shape{
	{ // Bandit
		keys: "generated_at metrics results errors", results: "results", faults: "errors", checked: "metrics._totals.loc", security: true,
		path: "filename", line: "line_number", level: "issue_severity", rule: "test_id", message: "issue_text",
	},
	{ // detect-secrets
		keys: "plugins_used results", results: "results", checked: "plugins_used", secret: true,
		path: "filename", line: "line_number", rule: "type",
	},
	{ // Gitleaks
		keys: "RuleID StartLine File Secret", secret: true,
		path: "File", line: "StartLine", endLine: "EndLine", rule: "RuleID", message: "Description",
	},
	{ // golangci-lint
		keys: "Issues Report", results: "Issues", faults: "Report.Error",
		path: "Pos.Filename", line: "Pos.Line", endLine: "LineRange.To", level: "Severity", rule: "FromLinter", message: "Text",
	},
	{ // mypy
		keys: "file line column message hint code severity",
		path: "file", line: "line", endLine: "end_line", level: "severity", rule: "code", message: "message",
	},
	{ // Pylint's json2
		keys: "messages statistics", results: "messages", checked: "statistics.modulesLinted",
		path: "path", line: "line", level: "type", rule: "messageId", message: "message",
	},
	{ // Pylint
		keys: "message-id symbol obj",
		path: "path", line: "line", level: "type", rule: "message-id", message: "message",
	},
	{ // Pyright
		keys: "generalDiagnostics summary", results: "generalDiagnostics", checked: "summary.filesAnalyzed", firstLine: 1,
		path: "file", line: "range.start.line", endLine: "range.end.line", level: "severity", rule: "rule", message: "message",
	},
	{ // Ruff
		keys: "noqa_row filename location",
		path: "filename", line: "location.row", endLine: "end_location.row", level: "severity", rule: "code", message: "message",
	},
	{ // Secretlint
		keys: "filePath messages sourceContentType", results: "messages", secret: true,
		path: "filePath", line: "loc.start.line", endLine: "loc.end.line", level: "severity", rule: "ruleId", message: "message",
	},
	{ // Semgrep
		keys: "results errors paths", results: "results", faults: "errors", checked: "paths.scanned",
		path: "path", line: "start.line", endLine: "end.line", level: "extra.severity", rule: "check_id", message: "extra.message",
	},
	{ // ShellCheck
		keys: "file line endLine column endColumn level code message fix", rulePrefix: "SC",
		path: "file", line: "line", endLine: "endLine", level: "level", rule: "code", message: "message",
	},
	{ // Stylelint
		keys: "source warnings invalidOptionWarnings", results: "warnings", faults: "invalidOptionWarnings",
		path: "source", line: "line", endLine: "endLine", level: "severity", rule: "rule", message: "text",
	},
	{ // TruffleHog
		keys: "SourceMetadata DetectorName", secret: true, rule: "DetectorName",
		path: "SourceMetadata.Data.Git.file|SourceMetadata.Data.Filesystem.file", line: "SourceMetadata.Data.Git.line|SourceMetadata.Data.Filesystem.line",
	},
}
