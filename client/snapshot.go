package client

import (
	"context"
	"encoding/xml"
	"slices"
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

func (s Snapshot) isStateless() bool { return s.Type == "stateless" }

// Snapshot reads a snapshot.
func (c *Client) Snapshot(ctx context.Context, vmID, id string) (*Snapshot, error) {
	return get[Snapshot](ctx, c, path("vms", vmID, "snapshots", id), nil)
}

// Snapshots lists a VM's snapshots, without the one that stands for its present state.
func (c *Client) Snapshots(ctx context.Context, vmID string) ([]Snapshot, error) {
	snapshots, err := list[Snapshot](ctx, c, path("vms", vmID, "snapshots"), nil)
	return slices.DeleteFunc(snapshots, Snapshot.IsActive), err
}

// CreateSnapshot asks for a snapshot and returns its id. The caller holds the VM's lock. See AwaitSnapshot.
func (c *Client) CreateSnapshot(ctx context.Context, vmID string, snapshot Snapshot) (string, error) {
	// Descriptions repeat, so after a lost reply ours is the one that was not there before.
	before, err := c.Snapshots(ctx, vmID)
	if err != nil {
		return "", err
	}
	made, err := create(ctx, c, path("vms", vmID, "snapshots"), nil, &snapshot, func(ctx context.Context) (*Snapshot, error) {
		after, err := c.Snapshots(ctx, vmID)
		return first(after, err, func(s Snapshot) bool {
			return s.Description == snapshot.Description && !slices.ContainsFunc(before, func(old Snapshot) bool { return old.ID == s.ID })
		})
	})
	return Value(made).ID, err
}

// AwaitSnapshot waits until a snapshot is not locked. One whose creation failed gives ErrNotFound.
func (c *Client) AwaitSnapshot(ctx context.Context, vmID, id string) error {
	return c.Wait(ctx, "snapshot "+id+" to be unlocked", func() (bool, error) {
		snapshot, err := c.Snapshot(ctx, vmID, id)
		if err == nil && snapshot.IsActive() {
			err = ErrNotFound
		}
		return Value(snapshot).Status != statusLocked, err
	})
}

// DeleteSnapshot merges a snapshot away. The VM's present data stays.
func (c *Client) DeleteSnapshot(ctx context.Context, vmID, id string) error {
	if there, err := exists(c.AwaitSnapshot(ctx, vmID, id)); !there {
		return err
	}
	return c.removeAndWait(ctx, "snapshot "+id, path("vms", vmID, "snapshots", id), func(ctx context.Context) (bool, error) {
		snapshot, err := c.Snapshot(ctx, vmID, id)
		return Value(snapshot).Status == statusLocked, err
	})
}

// DisksInSnapshots lists the disks that a snapshot keeps attached to the VM, even once that is down.
func (c *Client) DisksInSnapshots(ctx context.Context, vmID string) ([]string, error) {
	return c.disksIn(ctx, vmID, func(s Snapshot) bool { return !s.isStateless() })
}

func (c *Client) disksIn(ctx context.Context, vmID string, wanted func(Snapshot) bool) ([]string, error) {
	snapshots, err := c.Snapshots(ctx, vmID)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, s := range snapshots {
		if !wanted(s) {
			continue
		}
		disks, err := list[Ref](ctx, c, path("vms", vmID, "snapshots", s.ID, "disks"), nil)
		if _, err := exists(err); err != nil {
			return nil, err
		}
		for _, disk := range disks {
			ids = append(ids, disk.ID)
		}
	}
	return ids, nil
}
