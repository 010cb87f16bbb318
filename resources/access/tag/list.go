package tag

import (
	"context"

	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_tag".
var Listing = named.Listing(Resource, "tags", "Lists tags, but not their root.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		tags, err := e.Tags.List(ctx)
		return lookup.Candidates(lookup.Where(tags, func(tag access.Tag) bool { return tag.ID != access.RootTagID }), candidate), err
	})
