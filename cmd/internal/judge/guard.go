package judge

import (
	"context"
	"errors"
	"fmt"
	"path"

	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/engine"
)

// DefaultTimeout is the default of --policy-timeout.
const DefaultTimeout = engine.DefaultTimeout

// LoadPolicy loads a policy within the options' timeout, and checks that this binary has its adapters and its
// bots' profiles.
func LoadPolicy(ctx context.Context, source engine.PolicySource, org *engine.PolicySource, o Options) (*engine.Policy, error) {
	policy, err := engine.LoadPolicyWithin(ctx, o.Timeout, source, org)
	if err != nil {
		return nil, o.adviseTimeout(err)
	}
	_, err = botsOf(policy, source, org)
	name := configName(source)
	return policy, errors.Join(model.CheckAdapters(policy.Config().Reviewers, path.Join(source.Dir, name), source.Files[name]), err)
}

// Guard runs the engine within the options' timeout.
func Guard[T any](ctx context.Context, in engine.Input, o Options, run func(context.Context, engine.Input) (T, error)) (T, error) {
	in.Timeout = o.Timeout
	result, err := run(ctx, in)
	return result, o.adviseTimeout(err)
}

func (o Options) adviseTimeout(err error) error {
	if errors.Is(err, engine.ErrDeadline) {
		return fmt.Errorf("%w%s", err, o.advice(", or raise --policy-timeout"))
	}
	return err
}
