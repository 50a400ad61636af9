// Package schemas defines every document that reviewctl reads or writes. The CUE files are the source of each
// shape; the Go types are tested against them, and the JSON Schemas are generated from them.
package schemas

// The values of the documents' schema field.
const (
	ReviewV1 = "reviewctl/review/v1"
	ReportV1 = "reviewctl/report/v1"
	ConfigV1 = "reviewctl/config/v1"
	LedgerV1 = "reviewctl/ledger/v1"
	PullV1   = "reviewctl/pull/v1"
	CaseV1   = "reviewctl/case/v1"
)
