package attachment

import (
	"context"
	"errors"
	"slices"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

// giverWindow is how long a VM that gives a disk up may take to begin its own apply.
const giverWindow = 30 * time.Second

// unknownGiverWindow is the same where no record of the plan says that it does.
const unknownGiverWindow = 3 * time.Second

func uses(m model) []lifecycle.Use {
	return []lifecycle.Use{{ID: m.VMID, At: attr.VMID}, {ID: m.DiskID, At: attr.DiskID, By: m.VMID, Of: disk.Resource}}
}

// Mover is the parts of the client that take a disk from one VM to another.
type Mover struct {
	Run         *lifecycle.Run
	Disks       storage.Disks
	Attachments storage.Attachments
	VMs         compute.VMs
	Snapshots   compute.Snapshots
}

// owner returns the other VM that keeps a disk from being attached to one, or "".
func (c Mover) owner(ctx context.Context, diskID, vmID string) (string, error) {
	stored, err := c.Disks.WithVMs(ctx, diskID)
	if err != nil || client.Value(stored.Shareable) {
		return "", client.UnlessGone(err)
	}
	for _, vm := range stored.VMs.All() {
		if vm.ID != vmID {
			return vm.ID, nil
		}
	}
	return "", nil
}

// Need fails a plan that attaches a disk which another VM of that plan keeps.
func (c Mover) Need(ctx context.Context, d *schema.Diagnostics, diskID, vmID string) error {
	if c.Run.WillChange(diskID) { // it may become shareable
		return nil
	}
	if stored, err := c.Disks.Get(ctx, diskID); err == nil && disk.IsMarkedFor(vmID, stored) {
		d.Errorf(nil, "The disk is the VM's own", "The description of disk %s says that it is deleted with VM %s. "+
			"Name it by its key in that VM's disk map or, if it must outlive the VM, give it another description first.", diskID, vmID)
		return nil
	}
	owner, err := c.owner(ctx, diskID, vmID)
	if owner == "" || c.Run.WillGiveUp(owner, diskID) {
		return err
	}
	if c.Run.Need(d, owner, diskID, "attaches disk "+diskID+", which is not shareable, to a second VM"); !d.HasError() {
		d.Warnf(nil, "The disk is on another VM", "Unless this plan also takes disk %s from VM %s, "+
			"the engine refuses to attach it here.", diskID, owner)
	}
	return nil
}

// NeedDetachable fails a plan that detaches a disk and keeps a snapshot that holds it. It warns of those that it may not manage.
func (c Mover) NeedDetachable(ctx context.Context, d *schema.Diagnostics, diskID, vmID string) error {
	holding, err := c.Snapshots.Holding(ctx, vmID, diskID)
	for _, snapshot := range holding {
		if c.Run.WillDestroy(snapshot.ID) || c.Run.WillDestroy(vmID) {
			continue
		}
		if c.Run.Need(d, snapshot.ID, diskID, "detaches disk "+diskID); !d.HasError() {
			d.Warnf(nil, "A snapshot holds the disk", "Unless this plan also deletes snapshot %q of VM %s, "+
				"the engine refuses to detach disk %s.", snapshot.Description, vmID, diskID)
		}
	}
	if client.IsDenied(err) {
		return nil
	}
	return client.UnlessGone(err)
}

// Reclaim detaches a disk from the VM whose plan gives it up, since the CLI does not order the two VMs.
// The caller holds no VM's lock. A disk that stays where it is fails the attach that follows.
func (c Mover) Reclaim(ctx context.Context, diskID, vmID string) error {
	since := c.Run.Now()
	return c.Run.Wait(ctx, "disk "+diskID+" to be given up", func() (bool, error) {
		owner, err := c.owner(ctx, diskID, vmID)
		if owner == "" || !c.Run.GivesUp(owner, diskID) {
			return owner == "" || c.Run.Since(since) > unknownGiverWindow, err
		}
		err = c.change(ctx, owner, diskID, nil, nil)
		if errors.Is(err, errNeedsDown) || errors.Is(err, errStateless) { // its own apply stops it
			return c.Run.Since(since) > giverWindow, nil
		}
		return true, lifecycle.While("taking disk "+diskID+" from VM "+owner, client.UnlessGone(err))
	})
}

// DeleteSnapshots deletes ahead of their turn those that hold one of some disks, if they are all doomed.
func (c Mover) DeleteSnapshots(ctx context.Context, vmID string, diskIDs []string, isDoomed func(id string) bool) error {
	holding, err := c.Snapshots.Holding(ctx, vmID, diskIDs...)
	if slices.ContainsFunc(holding, func(s compute.Snapshot) bool { return !isDoomed(s.ID) }) {
		return nil
	}
	for _, snapshot := range holding {
		if err == nil {
			err = c.Snapshots.Delete(ctx, vmID, snapshot.ID)
		}
	}
	return lifecycle.While("deleting the snapshots that hold the disk", err)
}
