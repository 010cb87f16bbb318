package lifecycle

import (
	"cmp"
	"context"
	"slices"

	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

// Listing finds existing objects of a resource type, for `terraform query`. F is its filter.
type Listing[F, E any] struct {
	Resource Kind
	Noun     string
	Filter   schema.Of[F]
	// Find returns the objects that pass the filter. The ID of each is its import id.
	Find func(ctx context.Context, e E, filter F) ([]lookup.Candidate, error)
}

// Lister is a Listing as the protocol server sees it.
type Lister interface {
	TypeName() string
	Object() *schema.Object
	ValidateConfig(config schema.Data, d *schema.Diagnostics)
	ListObjects(ctx context.Context, run *Run, filter schema.Data, d *schema.Diagnostics) []lookup.Candidate
}

// TypeName implements Lister.
func (l *Listing[F, E]) TypeName() string { return l.Resource.TypeName() }

// Object implements Lister.
func (l *Listing[F, E]) Object() *schema.Object { return l.Filter.Object }

// ValidateConfig implements Lister.
func (l *Listing[F, E]) ValidateConfig(config schema.Data, d *schema.Diagnostics) {
	l.Filter.Validate(config, d)
}

// ListObjects implements Lister. The order is stable: by name, then by id.
func (l *Listing[F, E]) ListObjects(ctx context.Context, run *Run, filter schema.Data, d *schema.Diagnostics) []lookup.Candidate {
	var found []lookup.Candidate
	err := errNotConnected
	if run.IsConnected() {
		found, err = l.Find(ctx, Bind[E](run), l.Filter.Load(filter))
	}
	if err != nil {
		report(d, listing, l.Noun, "", err)
	}
	slices.SortFunc(found, func(a, b lookup.Candidate) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return found
}
