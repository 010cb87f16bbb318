package lifecycle

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/transport"
	"terraform-provider-zvirt/schema"
)

// Read is a refresh of one object. It never writes to the engine.
type Read[M any] struct {
	Prior M
	// Fill says whether to read what Prior does not manage, too.
	Fill schema.Fill
	// HalfMade means that the object's creation had failed.
	HalfMade bool
	// AfterFailure marks the last look of a failed apply, whose requests may still be taking effect.
	AfterFailure bool
	*schema.Diagnostics
}

// ReadState implements Kind.
func (r *Resource[M, E]) ReadState(ctx context.Context, run *Run, prior State, d *schema.Diagnostics) State {
	if !run.IsConnected() {
		d.Warnf(nil, "Not refreshed", "The provider's configuration is not known until apply, "+
			"so this %s is planned from its stored state.", r.Noun)
		return prior
	}
	stored := readPrivate(prior.Private)
	before := r.load(prior.Data, stored)
	observed, err := r.observe(ctx, run, Read[M]{Prior: before, Fill: stored.fill(), Diagnostics: d})
	if _, signIn := errors.AsType[*transport.SignInError](err); signIn {
		reportSignInOnce(run, d, err)
		return prior
	}
	if errors.Is(err, client.ErrNotFound) {
		return State{}
	}
	if err != nil {
		report(d, reading, r.Noun, metaOf(&before).ID.Get(), err)
		return prior
	}
	refreshed := r.Schema.Refresh(prior.Data, r.Schema.Store(observed), stored.fill())
	if stored.fill() != schema.FillNone {
		stored.Owned = r.Schema.AtDefault(refreshed)
	}
	if r.HoldsData {
		stored.Drifted = r.Schema.Encode(r.drifted(r.Schema.Decode(stored.Drifted), before, r.Schema.Load(refreshed)))
	}
	stored.Memo, stored.Imported = r.memoOf(observed), false
	return State{refreshed, stored.bytes()}
}

func (r *Resource[M, E]) observe(ctx context.Context, run *Run, read Read[M]) (M, error) {
	read.HalfMade = r.isHalfMade(read.Prior)
	observed, err := r.Read(ctx, Bind[E](run), &read)
	if meta := metaOf(&observed); meta.ID.IsNull() {
		meta.ID = metaOf(&read.Prior).ID
	}
	if read.HalfMade {
		r.markHalfMade(&observed)
	}
	return observed, err
}

// drifted returns what the attributes that replace were before they first changed outside Terraform.
func (r *Resource[M, E]) drifted(earlier, before, after M) M {
	original := r.Schema.Overlay(r.Schema.Pick(before, r.Schema.Changing(schema.Replace)), earlier)
	return r.Schema.Pick(original, r.Schema.NotNull(original).Only(r.Schema.Changed(original, after)))
}
