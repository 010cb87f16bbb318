package site

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
)

// Status reads a domain's status in a data center, or DomainUnattached.
func (c StorageDomains) Status(ctx context.Context, dataCenterID, id string) (string, error) {
	attached, err := client.List[StorageDomain](ctx, c, client.Path("datacenters", dataCenterID, "storagedomains"), nil)
	domain, err := client.First(attached, err, func(d StorageDomain) bool { return d.ID == id })
	if errors.Is(err, client.ErrNotFound) {
		return DomainUnattached, nil
	}
	return client.Value(domain).Status, err
}

// Settled waits until a domain is in a status that does not end by itself.
func (c StorageDomains) Settled(ctx context.Context, dataCenterID, id string) (status string, err error) {
	passing := []string{"locked", "preparing_for_maintenance", "activating", "detaching"}
	err = c.Wait(ctx, "the storage domain", func() (bool, error) {
		status, err = c.Status(ctx, dataCenterID, id)
		return !slices.Contains(passing, status), err
	})
	return status, err
}

// turn sends a write that leads from one status to another, and waits for that.
func (c StorageDomains) turn(ctx context.Context, dataCenterID, id, from string, write func(landed client.Landed) error) error {
	err := write(func(ctx context.Context) (bool, error) {
		status, err := c.Status(ctx, dataCenterID, id)
		return err == nil && status != from, err
	})
	if err != nil {
		return err
	}
	return c.Confirm(ctx, func(ctx context.Context) (bool, error) {
		status, err := c.Settled(ctx, dataCenterID, id)
		return err == nil && status != from, err
	})
}

// Attach gives a domain to a data center, and activates it.
func (c StorageDomains) Attach(ctx context.Context, dataCenterID, id string) error {
	return c.turn(ctx, dataCenterID, id, DomainUnattached, func(landed client.Landed) error {
		return client.Post(ctx, c, client.Path("datacenters", dataCenterID, "storagedomains"), DomainSettings{ID: id}, landed)
	})
}

// Activate puts a domain that has some other status into service.
func (c StorageDomains) Activate(ctx context.Context, dataCenterID, id, status string) error {
	return c.turn(ctx, dataCenterID, id, status, func(landed client.Landed) error {
		return client.Act(ctx, c, client.Path("datacenters", dataCenterID, "storagedomains", id, "activate"), client.Action{}, landed)
	})
}

// Deactivate puts a domain that has some other status into maintenance. The engine refuses that under a running VM.
func (c StorageDomains) Deactivate(ctx context.Context, dataCenterID, id, status string) error {
	return c.turn(ctx, dataCenterID, id, status, func(landed client.Landed) error {
		return client.Act(ctx, c, client.Path("datacenters", dataCenterID, "storagedomains", id, "deactivate"), client.Action{}, landed)
	})
}

// Detach takes a domain in maintenance from its data center. The engine forgets every disk on it, and the VMs of those.
func (c StorageDomains) Detach(ctx context.Context, dataCenterID, id string, isEmpty client.Precondition) error {
	return c.turn(ctx, dataCenterID, id, DomainMaintenance, func(landed client.Landed) error {
		path := client.Path("datacenters", dataCenterID, "storagedomains", id)
		return client.Delete(ctx, client.Provided(c, isEmpty), path, nil, landed)
	})
}
