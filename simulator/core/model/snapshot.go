package model

import (
	"slices"
	"time"

	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/wire"
)

// The types of snapshots.
const (
	ActiveSnapshot    = "active"
	RegularSnapshot   = "regular"
	StatelessSnapshot = "stateless"
)

type Snapshot struct {
	Object
	VM *VM

	// The VM as it was.
	Named  Object
	Config Settings
	NICs   []NIC
	Images []SnapshotImage

	Date   string `api:"date"`
	Memory bool   `api:"persist_memorystate"`
	Status string `api:"snapshot_status"`
	Type   string `api:"snapshot_type"`
}

// SnapshotImage is a disk as it was when a snapshot was made.
type SnapshotImage struct {
	Disk       *Disk
	Named      Object
	Settings   DiskSettings
	Attachment AttachmentSettings
}

// NewSnapshot makes up an id if there is none.
func NewSnapshot(v *VM, id, kind, description string) *Snapshot {
	s := &Snapshot{Object: NewObject(v.Path()+"/snapshots", id, ""), VM: v, Status: Ready, Type: kind}
	s.Description, s.Date = description, Timestamp(time.Now())
	return s
}

func NewActiveSnapshot(v *VM, id string) *Snapshot {
	return NewSnapshot(v, id, ActiveSnapshot, "Active VM")
}

func (s *Snapshot) Disks() (disks []*Disk) {
	for _, i := range s.Images {
		disks = append(disks, i.Disk)
	}
	return disks
}

func (s *Snapshot) Has(d *Disk) bool { return slices.Contains(s.Disks(), d) }

func (v *VM) StatelessSnapshot() *Snapshot {
	return pick.First(v.Snapshots, func(s *Snapshot) bool { return s.Type == StatelessSnapshot })
}

func (s *Snapshot) Render(c *Caller) *wire.Element {
	e := s.Element("snapshot", "disks").Add(s.Actions("restore")).Fill(s).Remove("comment")
	if s.Type != ActiveSnapshot {
		e.Add(c.RenderVM(s.VM, &s.Config).Fill(&s.Named).Remove("actions", "link"))
	}
	return e
}
