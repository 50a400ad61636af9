package view

import (
	"slices"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// Dispute says who disputes an open finding and why, or is "".
func Dispute(f Finding) string {
	if !f.Disputed || f.Status != schemas.Open {
		return ""
	}
	for _, a := range slices.Backward(f.Assessments) {
		if a.Result == "overstated" || a.Result == "refuted" {
			return Join(": ", "Disputed by "+a.Reviewer+" ("+Assessment(a)+")", text.Clip(a.Reason, 1000))
		}
	}
	return "Disputed"
}

// DeclineCommand declines a finding in a ledger file.
func DeclineCommand(f Finding) string {
	return "reviewctl resolve " + f.ID + " --as declined --reason WHY --ledger FILE"
}

// DeclineComment declines a finding on a pull request.
func DeclineComment(f Finding) string { return "/reviewctl decline " + f.ID + " WHY" }

// HowToDecline gives both ways, each as the format writes code.
func HowToDecline(f Finding, code func(string) string) string {
	return "To decline it, run " + code(DeclineCommand(f)) + ", or comment " + code(DeclineComment(f)) + " on the pull request."
}
