package panel

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/adapters/model/redact"
	"github.com/reviewctl/reviewctl/adapters/sandbox"
	"github.com/reviewctl/reviewctl/schemas"
)

const doctorTimeout = time.Minute

// Diagnosis says whether something is usable. Detail is what it uses, or how to mend it.
type Diagnosis struct {
	Name, Detail string
	Usable       bool
}

// Diagnose checks the sandbox and each reviewer of the options. It calls no model.
func Diagnose(ctx context.Context, o Options) (box Diagnosis, reviewers []Diagnosis) {
	ctx, cancel := context.WithTimeout(ctx, doctorTimeout)
	defer cancel()
	confinement, err := sandbox.New(ctx, o.Sandbox)
	if err == nil {
		err = confinement.Verify(ctx)
	}
	box = diagnosis("sandbox", "bubblewrap", err)

	reviewers = make([]Diagnosis, len(o.Reviewers))
	var checking sync.WaitGroup
	for i, config := range o.Reviewers {
		checking.Go(func() { reviewers[i] = diagnose(ctx, config, o.Getenv, confinement) })
	}
	checking.Wait()
	return box, reviewers
}

func diagnose(ctx context.Context, config schemas.ReviewerConfig, getenv func(string) string, box *sandbox.Sandbox) Diagnosis {
	reviewer, err := model.New(config, getenv, doctorTimeout)
	if err != nil {
		return diagnosis(config.Name, "", err)
	}
	uses, err := reviewer.Check()
	if err == nil && box != nil {
		var version string
		if version, err = reviewer.Version(ctx, box); version != "" {
			uses = version + ", " + uses
		}
	}
	d := diagnosis(config.Name, uses, err)
	d.Detail = redact.New(reviewer.Secrets()...).Replace(d.Detail)
	return d
}

func diagnosis(name, detail string, fault error) Diagnosis {
	if fault != nil {
		detail = strings.ReplaceAll(fault.Error(), "\n", "; ")
	}
	return Diagnosis{Name: name, Detail: detail, Usable: fault == nil}
}
