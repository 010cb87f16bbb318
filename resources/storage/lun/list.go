package lun

import (
	"context"

	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_lun".
var Listing = named.Listing(Resource, "LUNs", "Lists direct LUNs, by their aliases.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		luns, err := e.LUNs.Disks(ctx)
		return lookup.Candidates(luns, candidate), err
	})
