package profile

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_disk_profile".
var Listing = named.Listing(Resource, "disk profiles",
	"Lists disk profiles, but not the one that comes with a storage domain and has its name.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		domains, err := e.StorageDomains.List(ctx)
		if err != nil {
			return nil, err
		}
		profiles, err := e.DiskProfiles.List(ctx)
		return lookup.Candidates(slices.DeleteFunc(profiles, func(p storage.DiskProfile) bool {
			return slices.ContainsFunc(domains, func(d site.StorageDomain) bool {
				return d.ID == p.Domain.RefID() && d.Name == client.Value(p.Name)
			})
		}), candidate), err
	})
