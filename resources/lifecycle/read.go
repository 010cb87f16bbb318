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
	// Refreshing tells the refresh of a plan from the reads of an apply, after which other resources are yet to come.
	Refreshing bool
	// Adopting means that Prior is what a create had planned.
	Adopting bool
	// Lost means that the provider died in an apply, and the memo with it.
	Lost bool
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
	stored := r.privateOf(prior.Data, readPrivate(prior.Private))
	before := r.load(prior.Data, stored)
	if meta := metaOf(&before); meta.Imported.IsNull() {
		meta.Imported = schema.Known(r.wasImported(prior.Data, stored))
	}
	read := Read[M]{Prior: before, Fill: stored.fill(), Refreshing: true, Lost: stored.lost, Diagnostics: d}
	observed, err := r.observe(ctx, run, read)
	if errors.Is(err, client.ErrNotFound) { // perhaps only a part has gone, between two of the read's requests
		observed, err = r.observe(ctx, run, read)
	}
	if _, signIn := errors.AsType[*transport.SignInError](err); signIn {
		reportSignInOnce(run, d, err)
		return prior
	}
	if errors.Is(err, client.ErrNotFound) {
		r.noteVanished(run, prior.Data, stored)
		return State{}
	}
	if err != nil {
		report(d, reading, r.Noun, metaOf(&before).ID.Get(), err)
		return prior
	}
	if id := metaOf(&observed).ID.Get(); stored.Imported && isSetAside(r.nameOf(observed).Get(), id, deleted) {
		d.Errorf(nil, "Marked for deletion", "An apply has left %s %s to be deleted by its last user, "+
			"which knows it by that name. To keep it, rename it in the portal, and then import it.", r.Noun, r.name(observed))
		return prior
	}
	refreshed := r.Schema.Refresh(prior.Data, r.Schema.Store(observed), stored.fill())
	if stored.fill() != schema.FillNone {
		stored.Owned = r.Schema.AtDefault(refreshed)
	}
	r.noteDrift(&stored, before, refreshed)
	r.noteFormer(&stored, prior.Data, refreshed)
	stored.Memo, stored.Imported = r.memoOf(observed), false
	return State{refreshed, stored.bytes()}
}

func (r *Resource[M, E]) observe(ctx context.Context, run *Run, read Read[M]) (M, error) {
	read.HalfMade = r.isHalfMade(read.Prior)
	observed, err := r.Read(ctx, Bind[E](run), &read)
	if meta := metaOf(&observed); meta.ID.IsNull() {
		meta.ID = metaOf(&read.Prior).ID
	}
	metaOf(&observed).Imported = metaOf(&read.Prior).Imported
	if read.HalfMade {
		r.markHalfMade(&observed)
	}
	return observed, err
}

// noteDrift keeps what the attributes that replace were before they first changed outside Terraform.
func (r *Resource[M, E]) noteDrift(stored *private, before M, after schema.Data) {
	if !r.HoldsData {
		return
	}
	original := r.Schema.Overlay(r.Schema.Pick(before, r.Schema.Changing(schema.Replace)), r.Schema.Decode(stored.Drifted))
	drifted := r.Schema.NotNull(original).Only(r.Schema.Changed(original, r.Schema.Load(after)))
	stored.Drifted = r.Schema.Encode(r.Schema.Pick(original, drifted))
}
