package lifecycle

import (
	"context"
	"errors"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/transport"
	"terraform-provider-zvirt/schema"
)

// recoveryLimit bounds the work of putting things right after a failure.
const recoveryLimit = 10 * time.Minute

// Apply is a change being made.
type Apply[M any] struct {
	Change[M]
	// State is what is true so far. It is stored if the apply fails, corrected by one more Read.
	State M
	// Successor is, in the delete half of a replacement, what the plan knew of the new object.
	Successor M

	approved releases
	// inDoubt means that the request that creates the object may still be running.
	inDoubt   bool
	observed  *M
	read      func(context.Context, Read[M]) (M, error)
	status    func(*M) *schema.String
	unlimited context.Context
}

// Made records the id of a new object, given the error of the request that creates it,
// which it returns. A request whose reply was lost may have made the object too.
func (a *Apply[M]) Made(id string, err error) error {
	if id != "" && (err == nil || errors.Is(err, transport.ErrReplyLost)) {
		metaOf(&a.State).ID, a.inDoubt = schema.Known(id), err != nil
	}
	return err
}

// Forget keeps an object out of state, because the failed create must not taint it.
func (a *Apply[M]) Forget() { metaOf(&a.State).ID = schema.String{} }

// Done records that some attributes now have their planned values.
func (a *Apply[M]) Done(fields ...schema.Field) { a.declared.Copy(&a.State, a.Planned, fields...) }

// ReadBack ends a successful apply: it reads the values that the plan left open.
// It runs by itself unless the resource has called it.
func (a *Apply[M]) ReadBack(ctx context.Context) error {
	a.Done(a.declared.Attributes().Where(func(attribute *schema.Attribute) bool { return attribute.Unset != schema.Computed }))
	if a.status != nil {
		*a.status(&a.State) = schema.String{}
	}
	observed, err := a.read(ctx, Read[M]{Prior: a.State, Diagnostics: a.Diagnostics})
	if err == nil {
		a.observed = &observed
	}
	return While("reading it back", err)
}

// Untimed returns a context that outlives the operation's timeout, but not an interrupt.
func (a *Apply[M]) Untimed() context.Context { return a.unlimited }

// Recovery is such a context for putting things right, with a limit of its own.
func (a *Apply[M]) Recovery() (context.Context, context.CancelFunc) {
	return context.WithTimeout(a.unlimited, recoveryLimit)
}

// TimedAfresh is for a delete that has waited for its turn. Its context has the whole timeout again.
func (a *Apply[M]) TimedAfresh() (context.Context, context.CancelFunc) {
	return metaOf(&a.State).Timeouts.Get().limit(a.unlimited, deleting)
}

// ApplyChange implements Kind. Whatever happens, the state that it returns is true.
func (r *Resource[M, E]) ApplyChange(ctx context.Context, run *Run, config, prior schema.Data, planned State, d *schema.Diagnostics) State {
	stored := readPrivate(planned.Private)
	successor, approved := r.Schema.Decode(stored.Successor), releases(nil)
	if run.IsConnected() {
		run.StopReadingAhead() // also for writes that go to another service
		if applying.Add(run, struct{}{}, true); planned.Data.IsNull() {
			approved = run.record.approvalOf(stored)
		}
	}
	if planned.Data.IsNull() && stored.Replaced != nil {
		stored = r.privateOf(prior, *stored.Replaced)
	}
	stored = stored.settled()
	a := &Apply[M]{
		Change: r.change(config, prior, planned.Data, stored, d), State: r.load(prior, stored),
		read:   func(ctx context.Context, read Read[M]) (M, error) { return r.observe(ctx, run, read) },
		status: r.Status, unlimited: client.Correlate(ctx), Successor: successor, approved: approved,
	}
	operation := r.prepare(a, prior, planned.Data)

	limited, cancel := metaOf(&a.State).Timeouts.Get().limit(a.unlimited, operation)
	defer cancel()
	err := Guard(func() error { return r.perform(limited, run, a, operation, &stored) })
	if err == nil && operation != creating {
		r.letGo(run, a, operation == deleting)
	}

	var result schema.Data
	switch {
	case err == nil && operation == deleting:
		return State{}
	case err == nil:
		result, stored.Memo = r.Schema.Settle(planned.Data, r.Schema.Store(*a.observed)), r.memoOf(*a.observed)
	default:
		if result = r.fail(ctx, run, a, operation, err); result.IsNull() {
			return State{}
		}
		r.noteDrift(&stored, a.Prior, result)
		result, stored.Memo = r.Schema.Respell(r.Schema.Respell(result, planned.Data), prior), r.memoOf(a.State)
	}
	if stored.Adoption != "" && operation == creating {
		stored.Owned = r.Schema.AtDefault(result)
	} else if operation != deleting {
		stored.Owned = r.Schema.Own(stored.Owned, prior, planned.Data, result)
	}
	if err == nil {
		stored.Former = r.leftAlone(config, result, stored.Owned)
	}
	if stored.lost { // the next refresh must know that
		return State{Data: result}
	}
	return State{result, stored.bytes()}
}

// prepare gives the state the provider's own settings, which need no step to become true.
func (r *Resource[M, E]) prepare(a *Apply[M], prior, planned schema.Data) verb {
	if planned.IsNull() {
		successor := r.Schema.Pick(a.Successor, r.Schema.Changing(schema.StateOnly))
		a.Prior, a.State = r.Schema.Overlay(a.Prior, successor), r.Schema.Overlay(a.State, successor)
		return deleting
	}
	a.Done(r.Schema.Changing(schema.StateOnly))
	if !prior.IsNull() {
		return updating
	}
	a.Done(r.Schema.Changing(schema.Replace))
	metaOf(&a.State).Imported = schema.Known(false)
	return creating
}

func (r *Resource[M, E]) perform(ctx context.Context, run *Run, a *Apply[M], operation verb, stored *private) (err error) {
	switch refusal := stored.takeObstacle(operation); {
	case !run.IsConnected():
		return errNotConnected
	case operation == deleting:
		return r.delete(ctx, run, a, stored.Adoption)
	case operation == creating:
		if stored.Adoption, err = r.adopt(ctx, run, a); err == nil && stored.Adoption == "" {
			if err = refusal; err == nil {
				err = r.Create(ctx, Bind[E](run), a)
			}
		}
	case refusal != nil:
		return refusal
	case r.Update != nil && (r.Memo != nil || a.HalfMade || r.changesEngine(a)):
		err = r.update(ctx, run, a)
	}
	if err == nil && a.observed == nil {
		err = a.ReadBack(ctx)
	}
	if err != nil || stored.Adoption != "" && operation == creating {
		return err
	}
	return r.confirm(ctx, run, a, operation)
}

// confirm holds what was read back against the plan. A new object is not tainted for what an update can put right.
func (r *Resource[M, E]) confirm(ctx context.Context, run *Run, a *Apply[M], operation verb) error {
	// What was cleared may read back as nothing.
	present := r.Schema.NotNull(a.Planned).With(r.Schema.NotNull(*a.observed))
	missed := r.Schema.Unmet(a.Delta(), *a.observed).Only(a.Changes()).Only(present)
	if len(missed) == 0 {
		return nil
	}
	if operation == updating {
		return Blame(missed[0], While("changing "+missed.String(), run.Explain(ctx, client.ErrNoEffect)))
	}
	a.Warnf(missed[0], "Not made as planned",
		"The engine made %s %s, but not with the planned %s. The next plan shows the difference.",
		r.Noun, r.label(a), missed)
	return nil
}

func (r *Resource[M, E]) changesEngine(a *Apply[M]) bool {
	return len(a.Changes().Without(r.Schema.Changing(schema.StateOnly))) > 0
}
