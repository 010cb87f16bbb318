package domain

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/schema"
)

// Unsuitable is the summary for a storage domain that cannot take a disk.
const Unsuitable = "Unsuitable storage domain"

// ForDisks returns the data domain that an attribute names. For any other it reports why, and returns nil.
func ForDisks(
	ctx context.Context, domains site.StorageDomains, d *schema.Diagnostics, at schema.Path, id string,
) (*site.StorageDomain, error) {
	domain, err := domains.Get(ctx, id)
	switch {
	case errors.Is(err, client.ErrNotFound):
		d.Errorf(at, "Unknown storage domain", "%s is %s, but this user sees no such storage domain. "+
			"The zvirt_storage_domain data source gives the id for a name.", at, id)
		return nil, nil
	case err == nil && domain.Type != "data":
		d.Errorf(at, Unsuitable, "Storage domain %q is of type %s. Disks need a data domain.", domain.Name, domain.Type)
		return nil, nil
	default:
		return domain, err
	}
}
