package domain

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (m model, err error) {
	settings, err := e.StorageDomains.Settings(ctx, r.Prior.ID.Get())
	if err != nil {
		return m, err
	}
	storage := client.Value(settings.Storage)
	if !isManageable(settings.Type, storage.Type) {
		return m, fmt.Errorf("it is of type %s on %s. Only data domains on NFS, iSCSI, FC, Gluster or local storage can be managed",
			settings.Type, storage.Type)
	}
	link(mapping.FromEngine, &m, settings)
	m.setStorage(storage, r.Prior)
	m.FormatOnDestroy, m.MadeHere = schema.Known(r.Prior.FormatOnDestroy.Get()), schema.Known(r.Prior.MadeHere.Get())
	// One that was detached shows in its state, so that an update attaches it again.
	status := site.DomainUnattached
	if m.DataCenterID = r.Prior.DataCenterID; settings.DataCenterID() != "" {
		m.DataCenterID = schema.Known(settings.DataCenterID())
		status, err = e.StorageDomains.Status(ctx, settings.DataCenterID(), settings.ID)
	}
	m.State, m.Status = schema.Known(status), schema.Known(status)
	return m, lifecycle.While("reading its status", err)
}

func isManageable(content, storage string) bool {
	return content == "data" && slices.Contains(storageTypes, storage)
}

func candidate(d site.StorageDomain) lookup.Candidate {
	return lookup.Candidate{ID: d.ID, Name: d.Name}
}

func importDomain(ctx context.Context, e engine, id string) (m model, err error) {
	m.ID, err = lookup.ResolveID("storage domain", id, candidate,
		func() ([]site.StorageDomain, error) { return e.StorageDomains.List(ctx) })
	m.MadeHere = schema.Known(false)
	return m, err
}

// conflict finds a domain with the planned name, or on the planned storage.
func conflict(ctx context.Context, e engine, planned model) (string, error) {
	found, err := e.StorageDomains.Find(ctx, func(d site.DomainSettings) bool {
		var have model
		have.setStorage(client.Value(d.Storage), model{})
		return client.Value(d.Name) == planned.Name.Get() || planned.isShared() && have.sharesStorage(planned)
	})
	return lookup.Taken(client.Value(found).ID, err)
}

// Listing is list "zvirt_storage_domain".
var Listing = named.Listing(Resource, "storage domains", "Lists the data domains that are attached to a data center.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		all, err := e.StorageDomains.List(ctx)
		return lookup.Candidates(lookup.Where(all, func(d site.StorageDomain) bool {
			return len(d.DataCenters) > 0 && isManageable(d.Type, d.StorageType)
		}), candidate), err
	})
