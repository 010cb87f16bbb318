package qos

import (
	"context"
	"strings"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/schema"
)

// Listing is list "zvirt_qos".
var Listing = named.Listing(Resource, "QoS entries", "Lists QoS entries, but not those that belong to one profile, as for `iotune`.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		all, err := e.QoSs.List(ctx)
		return lookup.Where(lookup.Candidates(all, candidate), func(c lookup.Candidate) bool {
			isOwn := func(prefix string) bool {
				return strings.HasPrefix(c.Name, prefix) && schema.IsUUID(c.Name[len(prefix):])
			}
			return !isOwn(storage.OwnQoSPrefix) && !isOwn(site.LiftPrefix)
		}), err
	})
