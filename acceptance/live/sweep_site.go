package live

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"terraform-provider-zvirt/client"
	clientsite "terraform-provider-zvirt/client/site"
)

// hostsAndStorage deletes the run's own storage domains and hosts. Its networks go after them.
func (w *sweeper) hostsAndStorage() error {
	return errors.Join(w.all("/storagedomains", w.storageDomain), w.all("/hosts", func(ctx context.Context, id string) error {
		host, err := w.engine.Hosts.Settings(ctx, id)
		if err == nil && host.Status != clientsite.HostMaintenance {
			err = w.engine.Hosts.Deactivate(ctx, id, "")
		}
		if err != nil {
			return err
		}
		return errors.Join(w.unwire(ctx, id), w.engine.Hosts.Delete(ctx, id))
	}))
}

// unwire leaves a spare host with only the network by which it is reached.
func (w *sweeper) unwire(ctx context.Context, hostID string) error {
	wiring, err := w.engine.Hosts.Wiring(ctx, hostID)
	var change clientsite.Rewiring
	for _, attachment := range wiring.Attachments {
		if n, err := w.engine.Networks.Get(ctx, attachment.Network.RefID()); err == nil && strings.HasPrefix(*n.Name, w.prefix) {
			change.Removed = append(change.Removed, client.Ref{ID: attachment.ID})
		}
	}
	for _, nic := range wiring.NICs {
		if nic.Bonding != nil && nic.Network == nil {
			change.RemovedBonds = append(change.RemovedBonds, clientsite.Named{Name: nic.Name})
		}
	}
	if err != nil || len(change.Removed)+len(change.RemovedBonds) == 0 {
		return err
	}
	return w.engine.Hosts.Rewire(ctx, hostID, change, nil, func(clientsite.Wiring) bool { return false })
}

func (w *sweeper) storageDomain(ctx context.Context, id string) error {
	domains := w.engine.StorageDomains
	domain, err := domains.Settings(ctx, id)
	if err != nil {
		return err
	}
	if dataCenterID := domain.DataCenterID(); dataCenterID != "" {
		status, err := domains.Settled(ctx, dataCenterID, id)
		if err == nil && status != clientsite.DomainMaintenance {
			err = domains.Deactivate(ctx, dataCenterID, id, status)
		}
		if err := cmp.Or(err, domains.Detach(ctx, dataCenterID, id, nil)); err != nil {
			return err
		}
	}
	hosts, err := w.engine.Hosts.List(ctx)
	host, err := client.First(hosts, err, func(h clientsite.Host) bool {
		return h.Status == clientsite.HostUp && strings.HasPrefix(h.Name, w.prefix)
	})
	if err != nil {
		return err
	}
	return domains.Forget(ctx, id, host.ID, true)
}

func (w *sweeper) dataCenters() error {
	return errors.Join(w.all("/clusters", w.engine.Clusters.Delete),
		w.all("/datacenters", func(ctx context.Context, id string) error { return w.engine.DataCenters.Delete(ctx, id, nil) }))
}
