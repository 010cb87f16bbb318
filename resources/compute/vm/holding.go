package vm

import (
	"context"
	"slices"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/access/quota"
	"terraform-provider-zvirt/resources/compute/label"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/network/vnicprofile"
	"terraform-provider-zvirt/resources/network/wired"
	"terraform-provider-zvirt/resources/sdn/group"
	"terraform-provider-zvirt/resources/site/cpuprofile"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/resources/storage/profile"
	"terraform-provider-zvirt/schema"
)

func uses(m Model) []lifecycle.Use {
	all := []lifecycle.Use{
		{ID: m.CDROMID, At: attr.CDROMID}, {ID: m.QuotaID, At: attr.QuotaID, Of: quota.Resource},
		{ID: m.CPUProfileID, At: attr.CPUProfileID, Of: cpuprofile.Resource, Lasting: m.Keeps(false)},
	}
	if !m.Clone.Or(true) {
		all = append(all, lifecycle.Use{ID: m.TemplateID, At: attr.TemplateID, Lasting: m.Keeps(false)})
	}
	for _, id := range m.nativeIDs() {
		all = append(all, lifecycle.Use{ID: m.QuotaID, At: attr.QuotaID, By: schema.Known(id)})
	}
	for _, block := range m.Attachments.Items() {
		all = append(all, lifecycle.Use{ID: block.DiskID, At: block.path(), Of: disk.Resource})
	}
	for _, entry := range m.entries() {
		all = append(all, lifecycle.Use{ID: entry.ProfileID, At: entry.path(), By: m.Disks.Items()[entry.key()].ID, Of: profile.Resource})
	}
	for _, id := range m.AffinityGroupIDs.Items() {
		all = append(all, lifecycle.Use{ID: schema.Known(id), At: attr.AffinityGroupIDs})
	}
	for _, id := range m.LabelIDs.Items() {
		all = append(all, lifecycle.Use{ID: schema.Known(id), At: attr.LabelIDs, Of: label.Resource, Lasting: m.Keeps(false)})
	}
	for name, nic := range m.NICs.Items() {
		at, port := nicPath(name), nic.Port.Get()
		all = append(all,
			lifecycle.Use{ID: nic.ProfileID, At: at, Of: vnicprofile.Resource}, lifecycle.Use{ID: nic.MAC, At: at},
			lifecycle.Use{ID: port.FixedIP.Get().SubnetID, At: at}, lifecycle.Use{ID: port.Address(), At: at, By: nic.ID})
		for _, id := range port.GroupIDs.Items() {
			all = append(all, lifecycle.Use{ID: schema.Known(id), At: at, By: nic.ID, Of: group.Resource})
		}
	}
	return all
}

// abandons returns the NICs and the disks that leave the state, and stay on the VM.
func abandons(c *lifecycle.Change[Model]) (m Model) {
	for _, name := range nicNames.released(c) {
		m.NICs = m.NICs.With(name, c.Prior.NICs.Items()[name])
	}
	isOwned := func(block Attachment) bool { return c.Owns(block.path()) }
	m.Attachments, m.Disks = schema.SetOf(slices.DeleteFunc(c.Prior.Attachments.Items(), isOwned)), c.Prior.Disks
	for _, entry := range c.Prior.entries() { // a disk keeps its profile until it gets another, or leaves
		stays := !slices.Contains(retiredEntries(c), entry)
		if stays && !c.Planned.hasUnknownEntry() && c.Planned.block(entry.key()).ProfileID.IsNull() {
			m.DiskMap = m.DiskMap.With(entry.key(), entry)
		}
	}
	return m
}

func rename(ctx context.Context, e engine, m Model, name string) error {
	unlock, err := e.VMs.Lock(ctx, m.ID.Get())
	if err != nil {
		return err
	}
	defer unlock()
	_, err = e.VMs.Update(ctx, m.ID.Get(), compute.Settings{Name: &name})
	return err
}

// newDisks returns the existing disks that a change attaches.
func newDisks(c *lifecycle.Change[Model]) (ids []string) {
	for _, block := range c.Planned.Attachments.Items() {
		if block.DiskID.IsKnown() && c.Prior.block(block.key()).DiskID.IsNull() {
			ids = append(ids, block.key())
		}
	}
	return ids
}

// checkHolds is about what a plan takes from others, and gives up.
func checkHolds(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	refuseSwappedMACs(e.Run, p)
	refuseUnhosted(e.Run, p)
	for id, want := range targetsOf(&p.Change, p.Prior) {
		if leaves(want) && p.Operation == lifecycle.Update {
			if err := e.Mover.NeedDetachable(ctx, p.Diagnostics, id, p.Prior.ID.Get()); err != nil {
				return err
			}
		}
	}
	for _, id := range newDisks(&p.Change) {
		if err := e.Mover.Need(ctx, p.Diagnostics, id, p.Prior.ID.Or(p.Predecessor)); err != nil && !client.IsDenied(err) {
			return err
		}
	}
	return nil
}

// refuseUnhosted is for a running VM whose NIC follows a network that is replaced.
func refuseUnhosted(run *lifecycle.Run, p *lifecycle.Plan[Model]) {
	for name, nic := range p.Planned.NICs.Items() {
		before := p.Prior.NICs.Items()[name].ProfileID.Get()
		if nic.ProfileID.IsUnknown() && nic.Plugged.Or(true) && p.Planned.PowerState.Get() == up && wired.Replaced.Get(run, before) {
			p.Errorf(nicPath(name), "The new network is on no host", "This plan replaces the network of NIC %s of VM %s, and the "+
				`new one is on no host until it is put there. Give the VM power_state = "down" until then.`,
				name, p.Prior.label(""))
		}
	}
}

// nextMACs holds, for each MAC address that a NIC gives up, the one that it takes instead.
var nextMACs lifecycle.Facts[string, string]

func refuseSwappedMACs(run *lifecycle.Run, p *lifecycle.Plan[Model]) {
	for _, name := range p.Planned.NICs.Keys() {
		before, after := p.Prior.NICs.Items()[name].MAC, p.Planned.NICs.Items()[name].MAC
		if !before.IsKnown() || !after.IsKnown() || before == after {
			continue
		}
		nextMACs.With(run, func(next map[string]string) {
			next[before.Get()] = after.Get()
			mac := after.Get()
			for range len(next) {
				if mac = next[mac]; mac == before.Get() {
					p.Errorf(nicPath(name), "MAC addresses cannot be swapped", "NIC %s of VM %s takes %s from a NIC that waits for "+
						"its %s, and the engine gives no address to two at once. Give one of them a third address "+
						"in an apply of its own first.", name, p.Prior.label(""), after.Get(), before.Get())
					return
				}
			}
		})
	}
}

// macWait is how long another VM of the apply may take to give up a MAC address.
const macWait = 2 * time.Minute

// takeOver gets what other VMs of the apply give up, before this one is locked: they may be taking from it too.
func takeOver(ctx context.Context, e engine, a *lifecycle.Apply[Model]) error {
	for _, id := range newDisks(&a.Change) {
		if err := e.Mover.Reclaim(ctx, id, a.Prior.ID.Get()); err != nil && !client.IsDenied(err) {
			return lifecycle.Blame(attr.Attachments, err)
		}
	}
	since := e.Now()
	for name, nic := range a.Planned.NICs.Items() {
		if !nic.MAC.IsKnown() || nic.MAC == a.Prior.NICs.Items()[name].MAC {
			continue
		}
		if giver := e.Giver(nic.MAC.Get()); giver != "" && giver != a.Prior.ID.Get() {
			if err := e.Wait(ctx, "VM "+giver+" to give up a MAC address", func() (bool, error) {
				return e.HasGivenUp(giver, nic.MAC.Get()) || e.Since(since) > macWait, nil
			}); err != nil {
				return err
			}
		}
	}
	return nil
}

// followQuota takes the native disks along to the VM's new quota, if the plan destroys the one that they are on.
func (j *job) followQuota(ctx context.Context) error {
	old := j.Prior.QuotaID.Get()
	if !j.Changed(attr.QuotaID) || !j.Planned.QuotaID.IsKnown() || !j.IsDestroyed(old) {
		return nil
	}
	for _, id := range j.State.nativeIDs() {
		if stored := client.Value(j.vm.Attachment(id)).Disk; stored != nil && stored.Quota.RefID() == old {
			if err := j.Disks.Update(ctx, id, storage.Disk{Quota: &client.Ref{ID: j.Planned.QuotaID.Get()}}); err != nil {
				return lifecycle.Blame(attr.QuotaID, lifecycle.While("moving disk "+id+" to the new quota", err))
			}
		}
	}
	return nil
}
