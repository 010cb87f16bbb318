package compute

import (
	"context"
	"encoding/xml"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage"
)

// ErrInPreview means that a VM shows a snapshot on trial, and takes no other work on its snapshots.
var ErrInPreview = errors.New("it is previewing a snapshot. Commit or undo that in the portal")

// IsInPreview reports whether the snapshot is the one that its VM shows on trial.
func (s Snapshot) IsInPreview() bool { return s.Status == "in_preview" }

type restoreRequest struct {
	XMLName xml.Name `xml:"action"`
	// Memory is always false, or a snapshot with memory would leave the VM suspended.
	Memory bool                             `xml:"restore_memory"`
	Disks  *client.Collection[storage.Disk] `xml:"disks"`
}

// Restore takes a stopped VM back to a snapshot, with its settings and NICs. The engine deletes the later snapshots, and
// erases each attached disk that the snapshot lacks, but for those in kept and those that take no snapshots.
func (c Snapshots) Restore(ctx context.Context, vmID, id string, kept []storage.Disk, holds client.Precondition) error {
	var request restoreRequest
	if len(kept) > 0 {
		held, err := c.Disks(ctx, vmID, id)
		if err != nil {
			return err
		}
		request.Disks = &client.Collection[storage.Disk]{}
		for _, disk := range slices.Concat(held, kept) {
			request.Disks.Items = append(request.Disks.Items, storage.Disk{ID: disk.ID, ImageID: disk.ImageID})
		}
	}
	before, err := c.settledPresent(ctx, vmID)
	if err != nil {
		return err
	}
	// The engine files this work under a correlation id of its own, so only the new present state tells of it.
	landed := func(ctx context.Context) (bool, error) {
		now, err := c.settledPresent(ctx, vmID)
		return err == nil && now != before, err
	}
	path := client.Path("vms", vmID, "snapshots", id, "restore")
	if err := client.Post(ctx, client.Provided(c, holds), path, request, landed); err != nil {
		return err
	}
	if done, err := landed(ctx); done || err != nil {
		return err
	}
	return c.Explain(ctx, client.ErrNoEffect)
}

// settledPresent returns the id of the snapshot that stands for the VM's present state, once no work on its snapshots is under way.
func (c Snapshots) settledPresent(ctx context.Context, vmID string) (id string, err error) {
	lastBusy := c.Now()
	err = c.Wait(ctx, "the work on its snapshots to end", func() (bool, error) {
		snapshots, err := client.List[Snapshot](ctx, c, client.Path("vms", vmID, "snapshots"), nil)
		switch {
		case err != nil || slices.ContainsFunc(snapshots, Snapshot.isLocked):
			lastBusy = c.Now()
			return false, err
		case !slices.ContainsFunc(snapshots, Snapshot.IsInPreview):
			present, _ := client.First(snapshots, nil, Snapshot.IsActive)
			id = client.Value(present).ID
			return present != nil, nil
		case c.Since(lastBusy) > nextRunWindow: // a restore is a preview that the engine then commits
			return false, ErrInPreview
		}
		return false, nil
	})
	return id, err
}
