package match

import (
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

type twoFindings struct {
	name string
	a, b Item
}

const (
	query   = `rows, _ := db.Query("SELECT * FROM users WHERE name = '" + name + "'")`
	fetch   = `resp, err := http.Get(baseURL + "/invoices/" + id)`
	retries = "for attempt := 0; attempt <= maxRetries; attempt++ {"
)

// oneIssue holds pairs that both Merge and Recall must take for the same issue.
var oneIssue = []twoFindings{
	{"same title and place", finding("a.go:10", "Bug"), finding("a.go:10", "bug")},
	{"same title, other bodies", finding("a.go:10-14", "Missing check\nCallers pass zero."), finding("a.go:12", "Missing check\nA length of zero gets through.")},
	{"same title, a line off", finding("a.go:10", "Missing error check"), finding("a.go:11", "Missing error check")},
	{"same title, no place", finding("", "Changelog is not updated"), finding("", "Changelog is not updated.")},
	{"same title, one place", finding("", "Missing error check"), finding("a.go:3", "Missing error check")},
	{"bare file name", finding("pkg/store/a.go:10", "Lock is never released"), finding("a.go:10", "Lock is not released on the early return")},
	{"whole file", finding("a.go", "Session tokens never expire"), finding("a.go:40", "No expiry is set on session tokens")},
	{"reordered", finding("a.go:10", "Nil pointer dereference when user is missing"), finding("a.go:10-11", "user may be nil and is dereferenced")},
	{"synonyms", finding("a.go:10", "Error from Close is ignored"), finding("a.go:10", "Unchecked Close error")},
	{"common words only", finding("a.go:10", "Missing error check"), finding("a.go:10", "The error is silently discarded")},
	{"injection", finding("a.go:7", "SQL injection in user lookup").quoting(query), finding("a.go:7", "Query is built by string concatenation, allowing SQL injection").quoting(query)},
	{"race", finding("a.go:20-24", "Data race on the cache map"), finding("a.go:22", "Cache map is written without holding the mutex")},
	{"leak", finding("a.go:7", "Response body is never closed").quoting(fetch), finding("a.go:7-9", "HTTP response body leak").quoting(fetch)},
	{"timing", finding("a.go:31", "Token comparison is not constant time"), finding("a.go:31", "Timing attack: the token is compared with ==")},
	{"off by one", finding("a.go:5", "Off-by-one in retry loop\nThe loop runs maxRetries+1 times.").quoting(retries),
		finding("a.go:5", "Retry loop makes one attempt too many\nWith <= the loop runs once more than maxRetries allows.").quoting(retries)},
	{"division", finding("a.go:9", "Division by zero when the list is empty"), finding("a.go:9", "Average divides by zero for an empty slice")},
	{"titles differ, bodies agree", finding("a.go:50-58", "Refunds can be paid twice\nThe idempotency key is stored after the payment call, so a retry after a crash pays again."),
		finding("a.go:55", "Idempotency key is saved too late\nIf the process crashes after the payment call and before the key is stored, the retry issues a second refund.")},
	{"one has no body", finding("a.go:12", "Config file is world-readable"),
		finding("a.go:12", "Config file is written world-readable\nMode 0644 lets every local account read the API token that the wizard saves. Shared build hosts are the usual victims. Create it with 0600, and tighten existing copies at start-up.")},
	{"no places", finding("", "sendReceipt is not awaited, so a rejected promise is lost"), finding("", "Missing await on sendReceipt: its rejection goes unhandled")},
	{"same title, five lines off", finding("a.go:10", "Unchecked error"), finding("a.go:15", "Unchecked error")},
	{"authorisation", finding("a.go:30", "Delete endpoint has no authorization check"), finding("a.go:31", "Any user can delete any account: missing permission check")},
	{"bounds", finding("a.go:8", "Index out of range panic on empty input"), finding("a.go:8", "Panics when the input is empty")},
	{"goroutine", finding("a.go:40-48", "Goroutine leak on timeout\nThe worker blocks for ever on the unbuffered channel."),
		finding("a.go:42", "Unbuffered channel leaks the worker\nOnce the caller times out nobody receives, and the goroutine never exits.")},
	{"loop", finding("a.go:8", "Unbounded retry loop"), finding("a.go:8", "Retry loop never ends")},
	{"tests", finding("", "No tests for the retry logic"), finding("", "Retry logic is untested")},
	{"title case", finding("a.go:10", "Possible Nil Dereference Of Session"), finding("a.go:12", "Session May Be Nil Here")},
	{"expiry", finding("a.go:22", "Expired tokens are accepted\nThe expiry is parsed but never compared with the clock."),
		finding("a.go:20-25", "Token expiry is not checked\nVerify returns true for a token that has expired.")},
	{"German", finding("a.go:10", "Die Datei wird nach dem Lesen nicht geschlossen"), finding("a.go:10", "Datei wird nie geschlossen")},
	{"Russian", finding("a.go:10", "Утечка соединения при ошибке запроса"), finding("a.go:11", "При ошибках запросов соединение не закрывается")},
	{"Chinese", finding("a.go:10", "用户为空时发生空指针异常"), finding("a.go:10", "未检查用户为空，可能导致空指针异常")},
	{"Japanese", finding("a.go:10", "ファイルが閉じられていない"), finding("a.go:10", "エラー時にファイルが閉じられない")},
}

// twoIssues holds pairs that both Merge and Recall must keep apart.
var twoIssues = []twoFindings{
	{"same quote", finding("a.go:7", "SQL injection in user lookup").quoting(query), finding("a.go:7", "Query error is ignored in user lookup").quoting(query)},
	{"same quote in the bodies", finding("a.go:7", "Request has no timeout\n```go\n"+fetch+"\n```\nA stalled server blocks the worker for good."),
		finding("a.go:7", "Invoice id is not escaped\n```go\n"+fetch+"\n```\nAn id with a slash reaches another endpoint of the server.")},
	{"same function", finding("a.go:7", "getUserProfile panics"), finding("a.go:7", "getUserProfile is slow")},
	{"same subject", finding("a.go:20-30", "Race condition in the session cache"), finding("a.go:22", "Memory leak in the session cache")},
	{"same loop", finding("a.go:5-12", "Retry loop never sleeps\nAttempts follow each other at once and hammer the server.").quoting(retries),
		finding("a.go:5-9", "Retry loop ignores cancellation\nIt goes on after the context is done, which delays shutdown.").quoting(retries)},
	{"same subject, no known defect", finding("a.go:5-12", "Discount is applied after tax\nThe law requires tax on the discounted price."),
		finding("a.go:5-12", "Discount can exceed the price\nA large coupon makes the total negative.")},
	{"one word", finding("a.go:7", "Handler rounds prices down"), finding("a.go:7", "Handler accepts any method")},
	{"other check", finding("a.go:7", "Missing nil check"), finding("a.go:7", "Missing bounds check")},
	{"other noun on the line", finding("a.go:7", "Missing validation of email"), finding("a.go:7", "Missing validation of age")},
	{"other name on the line", finding("a.go:7", "Parameter `limit` is unused"), finding("a.go:7", "Parameter `offset` is unused")},
	{"token", finding("a.go:31", "Token comparison is not constant time"), finding("a.go:31", "Token is written to the log")},
	{"generic title, two files", finding("a.go:10", "Missing error check"), finding("b.go:10", "Missing error check")},
	{"generic title, two folders", finding("api/main.go:10", "Missing error check"), finding("cli/main.go:10", "Missing error check")},
	{"generic title, far apart", finding("a.go:10", "Missing error check"), finding("a.go:200", "Missing error check")},
	{"same words, two files", finding("a.go:10", "SQL injection through string concatenation\nUser input reaches the query unescaped. Use a placeholder."),
		finding("b.go:10", "Query is open to SQL injection\nUnescaped user input is concatenated into the query string. Use a placeholder.")},
	{"same text, far apart", finding("a.go:10", "SQL injection through string concatenation\nUser input reaches the query unescaped, so an attacker can read any table. Use a placeholder."),
		finding("a.go:300", "SQL injection through string concatenation\nUser input reaches the query unescaped, so an attacker can read any table. Use a placeholder.")},
	{"same title, other code", finding("a.go:10", "SQL injection through string concatenation").quoting(query),
		finding("a.go:25", "SQL injection through string concatenation").quoting(`tx.Exec("DELETE FROM carts WHERE owner = " + owner)`)},
	{"other function", finding("a.go:10", "Nil pointer dereference in loadOrder"), finding("a.go:22", "saveInvoice dereferences a nil pointer")},
	{"other function in the body", finding("a.go:10", "Nil pointer dereference\nloadOrder reads the record before testing it."),
		finding("a.go:22", "Nil pointer dereference\nsaveInvoice reads the record before testing it.")},
	{"other number", finding("a.go:10", "Problem number 1 in the parser"), finding("a.go:11", "Problem number 2 in the parser")},
	{"other number, no place", finding("", "Step 12 drops its result"), finding("", "Step 13 drops its result")},
	{"other letter", finding("a.go:10", "Unused variable x"), finding("a.go:11", "Unused variable y")},
	{"other identifier", finding("a.go:10", "Unused import of strconv package"), finding("a.go:11", "Unused import of bytes package")},
	{"no places", finding("", "parseConfig crashes on an empty file"), finding("", "parseConfig has no tests")},
	{"one sort of defect, two calls", finding("a.go:10", "Unchecked error from Open"), finding("a.go:12", "Write error is ignored")},
	{"one sort of defect, no places", finding("", "Memory leak in the parser"), finding("", "Scheduler leaks goroutines")},
	{"one sort of defect, two names", finding("a.go:10", "`user` may be nil here"), finding("a.go:12", "Nil pointer dereference of `account`")},
	{"one word each", finding("a.go:10", "A real bug"), finding("a.go:10", "Another real bug")},
	{"two faults of a password", finding("a.go:10", "Password is logged in plain text"), finding("a.go:10", "Password is compared in variable time")},
	{"two faults of a cache", finding("a.go:10-20", "Cache is never invalidated\nStale prices are served after an update."),
		finding("a.go:10-20", "Cache grows without bound\nNothing is evicted, so memory use rises with every key.")},
	{"two faults of a file", finding("a.go:10", "Temporary file is world-readable"), finding("a.go:10", "Temporary file is never removed")},
	{"two faults of a request", finding("a.go:10", "HTTP request has no timeout"), finding("a.go:10", "HTTP request status code is not checked")},
	{"two faults of a token", finding("a.go:20-25", "Token expiry is not checked\nVerify accepts a token that has expired."),
		finding("a.go:20-25", "Token signature is not checked\nVerify accepts a token that anyone could have forged.")},
	{"no words", finding("a.go:10", "???"), finding("a.go:10", "!!!")},
	{"German", finding("a.go:10", "Die Datei wird nicht geschlossen"), finding("a.go:10", "Die Eingabe wird nicht geprüft")},
	{"Chinese", finding("a.go:10", "用户为空时发生空指针异常"), finding("a.go:10", "用户密码被写入日志")},
}

// withLinter holds what a model and a program both found.
var withLinter = []twoFindings{
	{"errcheck", result("errcheck", "a.go:10", "Error return value of `f.Close` is not checked"),
		finding("a.go:8-12", "Close error is dropped, so a failed flush goes unnoticed\nOn a full disk the last buffer is lost while the export reports success. Return the error to the caller.")},
	{"gosec", result("G202", "a.go:7", "SQL string concatenation"),
		finding("a.go:7", "SQL injection in user lookup\nThe name comes from the request and is concatenated into the query.").quoting(query)},
	{"eslint", result("no-unused-vars", "src/a.js:3", "'total' is assigned a value but never used."), finding("a.js:3", "Unused variable total")},
	{"weak hash", result("G401", "a.go:7", "Use of weak cryptographic primitive"), finding("a.go:7", "MD5 is a weak hash for passwords\nIt is cryptographically broken and fast to brute-force.")},
	{"policy", result("repo.no_print", "a.go:4", "Debug print left in the code").as(schemas.KindPolicy), finding("a.go:4", "Leftover debug print statement")},
	{"two tools", result("SA4006", "a.go:4", "value of err is never used"), result("ineffassign", "a.go:4", "value of err is never used")},
}

// besideLinter holds what a model and a program found that is not the same.
var besideLinter = []twoFindings{
	{"other defect", result("errcheck", "a.go:7", "Error return value of `db.Query` is not checked"),
		finding("a.go:7", "SQL injection in user lookup\nThe name is concatenated into the text passed to `db.Query`.").quoting(query)},
	{"style", result("lll", "a.go:7", "The line is 140 characters long"), finding("a.go:7", "Name may be 255 characters, but the column holds 64")},
	{"other line", result("errcheck", "a.go:30", "Error return value of `f.Close` is not checked"), finding("a.go:10", "Error of `f.Close` is not checked")},
	{"two tools, two lines", result("errcheck", "a.go:4", "error is not checked"), result("G104", "a.go:5", "error is not checked")},
}

func TestMergePairs(t *testing.T) {
	for _, table := range []struct {
		name, want string
		pairs      []twoFindings
	}{
		{"one issue", "0 1", oneIssue}, {"two issues", "0|1", twoIssues},
		{"with a linter", "0 1", withLinter}, {"beside a linter", "0|1", besideLinter},
	} {
		for _, p := range table.pairs {
			t.Run(table.name+"/"+p.name, func(t *testing.T) {
				a, b := p.a.by("alpha"), p.b.by("beta")
				for _, items := range [][]Item{{a, b}, {b, a}} {
					if got := shape(Merge(items)); got != table.want {
						t.Errorf("got %s, want %s", got, table.want)
					}
				}
			})
		}
	}
}

func TestRecallPairs(t *testing.T) {
	for _, table := range []struct {
		name  string
		want  int
		pairs []twoFindings
	}{{"one issue", 0, oneIssue}, {"two issues", -1, twoIssues}, {"another rule", -1, withLinter}} {
		for _, p := range table.pairs {
			t.Run(table.name+"/"+p.name, func(t *testing.T) {
				for _, settled := range []bool{false, true} {
					now, earlier := Issue{Items: []Item{p.a.by("alpha")}}, Issue{Items: []Item{p.b.by("beta")}, Settled: settled}
					if got := Recall([]Issue{now}, []Issue{earlier})[0]; got != table.want {
						t.Errorf("settled=%v: got %d, want %d", settled, got, table.want)
					}
				}
			})
		}
	}
}
