package model

import (
	"net/http"
	"testing"
)

func FuzzServersErrorGivesAStatusAndAWait(f *testing.F) {
	f.Add(`[{"error":{"code":429,"details":[{"retryDelay":"-1s"}]}}]`, "1.5", 0)
	f.Add(brokenChoice, "Wed, 21 Oct 2015 07:28:00 GMT", 70)
	f.Add(`{"error":"down","choices":[null]}`, "9e99", 1)
	f.Fuzz(func(t *testing.T, body, after string, attempt int) {
		r := response{status: http.StatusOK, header: http.Header{"Retry-After": {after}}, body: []byte(body)}
		if status, wait := r.trueStatus(), r.wait(max(attempt, 0)); wait < 0 || status != http.StatusOK && status/100 != 4 && status/100 != 5 {
			t.Errorf("got %d and %s", status, wait)
		}
	})
}

func FuzzAgentsOutputIsReadOnlyFromItsResult(f *testing.F) {
	f.Add([]byte("Warning\n{\"response\": \"text\"}"))
	f.Add([]byte(`{"type":"result","subtype":"success"}`))
	f.Add([]byte(`{"type":"assistant","message":{"content":[{"type":"tool_use"}]}}`))
	f.Fuzz(func(t *testing.T, output []byte) {
		// A CLI may print anything before its result.
		_, last := claude{}.read(append(output[:len(output):len(output)], "\n{\"type\":\"result\",\"is_error\":true}\n"...))
		report, ok := lastReport(append(output, "\n{\n  \"error\": {}\n}\n"...))
		if !last.IsError || !ok || report.Error == nil {
			t.Errorf("a failure is hidden: %+v, %+v", last, report)
		}
	})
}
