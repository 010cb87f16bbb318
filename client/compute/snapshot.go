package compute

import (
	"context"
	"encoding/xml"
	"slices"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage"
)

const statusLocked = "locked"

// Snapshot is a VM's disks and settings, and perhaps its memory, as they once were. It cannot be edited.
type Snapshot struct {
	XMLName     xml.Name `xml:"snapshot"`
	ID          string   `xml:"id,attr,omitempty"`
	Description string   `xml:"description"`
	// Memory is always sent, since the engine's default is true. It reads back as whether memory was saved.
	Memory bool   `xml:"persist_memorystate"`
	Date   string `xml:"date,omitempty"`
	Status string `xml:"snapshot_status,omitempty"`
	Type   string `xml:"snapshot_type,omitempty"`
}

// IsRegular reports whether a user took the snapshot, rather than the engine for its own ends.
func (s Snapshot) IsRegular() bool { return s.Type == "regular" }

// IsActive reports whether it only stands for the VM's present state.
// A new snapshot takes the id of that one, and gives it back if it fails.
func (s Snapshot) IsActive() bool { return s.Type == "active" }

// Taken returns when the snapshot was taken.
func (s Snapshot) Taken() time.Time {
	taken, _ := time.Parse(time.RFC3339, s.Date) // the engine always gives one
	return taken
}

func (s Snapshot) isLocked() bool    { return s.Status == statusLocked }
func (s Snapshot) isStateless() bool { return s.Type == "stateless" }

// Snapshots is the part of the client for the snapshots of VMs.
type Snapshots struct{ *client.Client }

// KeepsCache implements client.Workload.
func (Snapshots) KeepsCache() {}

// Get reads a snapshot.
func (c Snapshots) Get(ctx context.Context, vmID, id string) (*Snapshot, error) {
	return client.Get[Snapshot](ctx, c, client.Path("vms", vmID, "snapshots", id), nil)
}

// List lists a VM's snapshots, the oldest first, without the one that stands for its present state.
func (c Snapshots) List(ctx context.Context, vmID string) ([]Snapshot, error) {
	snapshots, err := client.List[Snapshot](ctx, c, client.Path("vms", vmID, "snapshots"), nil)
	slices.SortStableFunc(snapshots, func(a, b Snapshot) int { return a.Taken().Compare(b.Taken()) })
	return slices.DeleteFunc(snapshots, Snapshot.IsActive), err
}

// Create asks for a snapshot and returns its id. The caller holds the VM's lock. See Await.
func (c Snapshots) Create(ctx context.Context, vmID string, snapshot Snapshot) (string, error) {
	// Descriptions repeat, so after a lost reply ours is the one that was not there before.
	before, err := c.List(ctx, vmID)
	if err != nil {
		return "", err
	}
	made, err := client.Create(ctx, c, client.Path("vms", vmID, "snapshots"), nil, &snapshot, func(ctx context.Context) (*Snapshot, error) {
		after, err := c.List(ctx, vmID)
		return client.First(after, err, func(s Snapshot) bool {
			return s.Description == snapshot.Description && !slices.ContainsFunc(before, func(old Snapshot) bool { return old.ID == s.ID })
		})
	})
	return client.Value(made).ID, err
}

// Await waits until a snapshot is not locked. One whose creation failed gives ErrNotFound.
func (c Snapshots) Await(ctx context.Context, vmID, id string) error {
	return c.Wait(ctx, "snapshot "+id+" to be unlocked", func() (bool, error) {
		snapshot, err := c.Get(ctx, vmID, id)
		if err == nil && snapshot.IsActive() {
			err = client.ErrNotFound
		}
		return client.Value(snapshot).Status != statusLocked, err
	})
}

// Delete merges a snapshot away. The VM's present data stays.
func (c Snapshots) Delete(ctx context.Context, vmID, id string) error {
	if there, err := client.Exists(c.Await(ctx, vmID, id)); !there {
		return err
	}
	return client.RemoveAndWait(ctx, c, "snapshot "+id, client.Path("vms", vmID, "snapshots", id), func(ctx context.Context) (bool, error) {
		snapshot, err := c.Get(ctx, vmID, id)
		return client.Value(snapshot).Status == statusLocked, err
	})
}

// Holding lists the snapshots that keep one of some disks attached to the VM, even once that is down.
func (c Snapshots) Holding(ctx context.Context, vmID string, diskIDs ...string) (holding []Snapshot, err error) {
	snapshots, err := c.List(ctx, vmID)
	for _, s := range slices.DeleteFunc(snapshots, Snapshot.isStateless) {
		held, err := c.disksIn(ctx, vmID, s.ID)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(held, func(id string) bool { return slices.Contains(diskIDs, id) }) {
			holding = append(holding, s)
		}
	}
	return holding, err
}

// Disks lists the disks that a snapshot holds, as they were then.
func (c Snapshots) Disks(ctx context.Context, vmID, id string) ([]storage.Disk, error) {
	return client.List[storage.Disk](ctx, c, client.Path("vms", vmID, "snapshots", id, "disks"), nil)
}

func (c Snapshots) disksIn(ctx context.Context, vmID, id string) (ids []string, err error) {
	disks, err := c.Disks(ctx, vmID, id)
	for _, disk := range disks {
		ids = append(ids, disk.ID)
	}
	return ids, client.UnlessGone(err)
}
