package client

import (
	"context"
	"encoding/xml"
	"errors"
	"slices"
)

// ErrAbandoned means that the engine failed to make an object in the background.
var ErrAbandoned = errors.New("the engine gave up on it and removed it")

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

// Snapshot reads a snapshot.
func (c *Client) Snapshot(ctx context.Context, vmID, id string) (*Snapshot, error) {
	return get[Snapshot](ctx, c, path("vms", vmID, "snapshots", id), nil)
}

// Snapshots lists a VM's snapshots, without the one that stands for its present state.
func (c *Client) Snapshots(ctx context.Context, vmID string) ([]Snapshot, error) {
	snapshots, err := list[Snapshot](ctx, c, path("vms", vmID, "snapshots"), nil)
	return slices.DeleteFunc(snapshots, func(s Snapshot) bool { return s.Type == "active" }), err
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

// Abandoned takes the error of waiting for a new object, and says why the object has vanished, if it has.
func (c *Client) Abandoned(ctx context.Context, err error) error {
	if errors.Is(err, ErrNotFound) {
		return c.Explain(ctx, ErrAbandoned)
	}
	return err
}
