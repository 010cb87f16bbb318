package lun

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

func plan(p *lifecycle.Plan[model]) {
	if p.Operation == lifecycle.Create && p.Config.HostID.IsNull() {
		p.Errorf(attr.HostID, "Missing host", "A new LUN needs host_id, since without a host the engine checks nothing.")
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	switch {
	case p.Operation == lifecycle.Create:
		return errors.Join(checkUnit(ctx, e, p), checkPredecessor(ctx, e, p))
	case p.Operation == lifecycle.Update && p.Changed(attr.Shareable, attr.SGIO):
		return checkVMsAreDown(ctx, e, p)
	default:
		return nil
	}
}

var (
	errUnseen   = errors.New("the host does not see this LUN. Correct lun_id, map the LUN to the host, or name its target in iscsi")
	errOfDomain = errors.New("this LUN is a part of a storage domain, which a guest would overwrite. Correct lun_id")
)

// freeUnit reads a LUN as its host sees it.
func freeUnit(ctx context.Context, e engine, m model) (*storage.LUNStorage, error) {
	seen, err := e.LUNs.SeenBy(ctx, m.HostID.Get(), m.LUNID.Get())
	if errors.Is(err, client.ErrNotFound) {
		return nil, errUnseen
	} else if err == nil && seen.Unit.DomainID != "" {
		return nil, errOfDomain
	}
	return seen, err
}

func checkUnit(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if !p.Planned.HostID.IsKnown() || !p.Planned.LUNID.IsKnown() {
		return nil
	}
	switch _, err := freeUnit(ctx, e, p.Planned); {
	case errors.Is(err, errOfDomain):
		p.Errorf(attr.LUNID, "Unsuitable LUN", "lun_id is %s, but %v.", p.Planned.LUNID.Get(), err)
	case !errors.Is(err, errUnseen):
		return err
	case p.Planned.ISCSI.IsNull(): // another provider may yet map it
		p.Obstaclef(schema.MayClear, attr.LUNID, "Unknown LUN", "lun_id is %s, but %v.", p.Planned.LUNID.Get(), err)
	}
	return nil
}

// checkPredecessor refuses a new disk for the same LUN while a VM keeps the old one.
func checkPredecessor(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Predecessor == "" {
		return nil
	}
	old, err := e.Disks.WithVMs(ctx, p.Predecessor)
	if err == nil && len(old.VMs.All()) > 0 && client.Value(old.LUN).Unit.ID == p.Planned.LUNID.Get() {
		p.Errorf(attr.LUNID, "The LUN is in use", "A LUN can be only one disk, and VM %s has this one. "+
			"Detach it in an apply of its own first.", old.VMs.All()[0].ID)
	}
	return client.UnlessGone(err)
}

func checkVMsAreDown(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	stored, err := e.Disks.WithVMs(ctx, p.Prior.ID.Get())
	for _, user := range client.Value(stored).VMs.All() {
		vm, err := e.VMs.Get(ctx, user.ID, compute.VMParts{Hardware: true})
		if err != nil {
			return client.UnlessGone(err)
		}
		if !vm.Status.IsOff() && client.Value(client.Value(vm.Attachment(stored.ID)).Active) {
			p.Errorf(p.Changes().Only(attr.Shareable, attr.SGIO)[0], "The VM is running", "shareable and sgio change only while "+
				`VM %q is down. Give it power_state = "down" in an apply of its own first.`, client.Value(vm.Name))
		}
	}
	return err
}
