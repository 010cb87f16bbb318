package named

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

// Filter is that of a Listing.
type Filter struct{ NamePattern schema.String }

// Listing returns a list resource that filters by name. The ID of each candidate is the resource's identity, joined by "/".
func Listing[E any](
	resource lifecycle.Kind, plural, doc string, find func(context.Context, E) ([]lookup.Candidate, error),
) *lifecycle.Listing[Filter, E] {
	return &lifecycle.Listing[Filter, E]{
		Resource: resource, Noun: plural,
		Filter: schema.Declare(doc, func(f *Filter) schema.Fields { return schema.Fields{lookup.NamePattern(&f.NamePattern)} }),
		Find: func(ctx context.Context, e E, filter Filter) ([]lookup.Candidate, error) {
			found, err := find(ctx, e)
			if err != nil {
				return nil, err
			}
			return lookup.Where(found, func(c lookup.Candidate) bool { return lookup.MatchesPattern(filter.NamePattern, c.Name) }), nil
		},
	}
}

// Parts lists objects whose identity starts with their parent's id. A parent that has gone meanwhile has none.
func Parts(parents []lookup.Candidate, of func(parent lookup.Candidate) ([]lookup.Candidate, error)) (all []lookup.Candidate, err error) {
	for _, parent := range parents {
		parts, err := of(parent)
		if client.UnlessGone(err) != nil {
			return nil, err
		}
		for _, part := range parts {
			part.ID = parent.ID + "/" + part.ID
			all = append(all, part)
		}
	}
	return all, nil
}
