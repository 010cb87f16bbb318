package lifecycle

import (
	"context"
	"errors"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/schema"
)

// These bound the last look at an object after a failure, and after an interrupt, which a kill may soon follow.
const lastLookLimit, interruptedLookLimit = 30 * time.Second, 4 * time.Second

// fail reports the failure of an apply, and returns what is true after it, or null if there is no object.
func (r *Resource[M, E]) fail(ctx context.Context, run *Run, a *Apply[M], operation verb, failure error) schema.Data {
	label := r.label(a)
	state, confirmed := r.salvage(ctx, run, a, operation)
	if r.Aftermath != nil && !state.IsNull() {
		if outcome := r.Aftermath(a.State, a.Planned, confirmed); outcome != "" {
			failure = aftermath{failure, outcome}
		}
	}
	report(a.Diagnostics, operation, r.Noun, label, failure)
	return state
}

type aftermath struct {
	error
	outcome string
}

func (a aftermath) Error() string { return Sentence(a.error) + "\n\n" + a.outcome }
func (a aftermath) Unwrap() error { return a.error }

func (r *Resource[M, E]) salvage(
	ctx context.Context, run *Run, a *Apply[M], operation verb,
) (state schema.Data, confirmed bool) {
	if !metaOf(&a.State).ID.IsKnown() {
		return schema.Data{}, true
	}
	if operation == creating || a.HalfMade {
		r.markHalfMade(&a.State)
	}
	reached := r.Schema.Settle(r.Schema.Store(a.State), schema.Data{})
	observed, err := r.lastLook(ctx, run, a.State)
	switch isGone := errors.Is(err, client.ErrNotFound); {
	case err == nil:
		a.State = observed
		return r.Schema.Refresh(reached, r.Schema.Store(observed), schema.FillNone), true
	case !isGone:
		a.Warnf(nil, "State not confirmed",
			"The %s %s could not be read after the failure, so its state is what the apply last knew. "+
				"The next plan corrects it, unless it has -refresh=false.", r.Noun, r.label(a))
	case operation == creating && a.inDoubt:
		a.Warnf(nil, "State not confirmed", "The engine does not show %s %s, but may yet make it, so it is saved as tainted. "+
			"The next plan replaces it if it has appeared, and forgets it otherwise.", r.Noun, r.label(a))
	case operation == creating:
		return schema.Data{}, true
	}
	return r.Schema.WithDefaults(reached), false
}

func (r *Resource[M, E]) lastLook(ctx context.Context, run *Run, reached M) (observed M, err error) {
	limit := lastLookLimit
	if ctx.Err() != nil {
		limit = interruptedLookLimit
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), limit)
	defer cancel()
	err = Guard(func() (err error) {
		observed, err = r.observe(ctx, run, Read[M]{Prior: reached, AfterFailure: true, Diagnostics: new(schema.Diagnostics)})
		return err
	})
	return observed, err
}

// label names the object of an apply in a message, as well as is known.
func (r *Resource[M, E]) label(a *Apply[M]) string {
	known := a.Prior
	metaOf(&known).ID = metaOf(&a.State).ID
	return r.name(known, a.Planned)
}
