package label

import (
	"context"

	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_affinity_label".
var Listing = named.Listing(Resource, "affinity labels", "Lists affinity labels.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		labels, err := e.Labels.List(ctx)
		return lookup.Candidates(labels, candidate), err
	})
