package engine

import (
	"cmp"
	"slices"
	"time"

	"terraform-provider-zvirt/simulator/wire"
)

// The types of snapshots.
const (
	activeSnapshot    = "active"
	regularSnapshot   = "regular"
	statelessSnapshot = "stateless"
)

type snapshot struct {
	object
	vm *vm

	// The VM as it was.
	named  object
	config Settings
	nics   []nic
	images []image

	Date   string `api:"date"`
	Memory bool   `api:"persist_memorystate"`
	Status string `api:"snapshot_status"`
	Type   string `api:"snapshot_type"`
}

// image is a disk as it was when a snapshot was made.
type image struct {
	disk       *disk
	named      object
	settings   DiskSettings
	attachment AttachmentSettings
}

var errRunsStateless = conflict("Cannot create Snapshot. The VM is running as Stateless. " +
	"Please try again when VM is not running as Stateless.")

func errNoSuchSnapshot(id string) error {
	return entityNotFound("GetSnapshotBySnapshotId: snapshot id=" + id)
}

// newSnapshot makes up an id if there is none.
func newSnapshot(v *vm, id, kind, description string) *snapshot {
	s := &snapshot{object: newObject(v.path()+"/snapshots", id, ""), vm: v, Status: ready, Type: kind}
	s.Description, s.Date = description, timestamp(time.Now())
	return s
}

func newActiveSnapshot(v *vm, id string) *snapshot {
	return newSnapshot(v, id, activeSnapshot, "Active VM")
}

func snapshotsOf(v *vm) []*snapshot { return v.snapshots }

func (s *snapshot) disks() (disks []*disk) {
	for _, i := range s.images {
		disks = append(disks, i.disk)
	}
	return disks
}

func (s *snapshot) has(d *disk) bool { return slices.Contains(s.disks(), d) }

func (d *disk) takesSnapshots() bool { return !d.Shareable && d.lunID == "" }

// checkSnapshotsIdle refuses what must wait for a snapshot even when the VM's lock is free.
func (v *vm) checkSnapshotsIdle() error {
	return when(slices.ContainsFunc(v.snapshots, func(s *snapshot) bool { return s.Status == locked }), errSnapshotBusy)
}

func (s *snapshot) render(c *call) *wire.Element {
	e := s.element("snapshot", "disks").Add(s.actions("restore")).Fill(s).Remove("comment")
	if s.Type != activeSnapshot {
		e.Add(c.renderVM(s.vm, &s.config).Fill(&s.named).Remove("actions", "link"))
	}
	return e
}

func (c *call) listSnapshotDisks(_ *vm, s *snapshot) error {
	return showEach(c, "disks", s.images, func(i image) *wire.Element {
		return i.disk.render(c).Fill(&i.settings).Remove("actions", "link", "disk_profile", "quota").
			Add(s.ref("snapshot"))
	})
}

// takeSnapshot gives the new snapshot the id of the active one, which gets another.
func (v *vm) takeSnapshot(kind, description string, disks []*disk) *snapshot {
	s := newSnapshot(v, v.snapshots[0].id, kind, description)
	s.named, s.config = v.throughOVF(), v.config.throughOVF("")
	for _, n := range v.nics {
		s.nics = append(s.nics, *n)
	}
	for _, d := range disks {
		s.images = append(s.images, image{d, d.object, d.DiskSettings, byID(v.attachments, d.id).AttachmentSettings})
	}
	v.snapshots = append(v.snapshots, s)
	v.snapshots[0] = newActiveSnapshot(v, "")
	return s
}

// finishSnapshot ends the making of s. If that has failed, its id is the active snapshot's again.
func (c *call) finishSnapshot(s *snapshot) {
	if c.doomed {
		s.vm.snapshots = without(s.vm.snapshots, s)
		s.vm.snapshots[0] = newActiveSnapshot(s.vm, s.id)
		return
	}
	for _, d := range s.disks() {
		d.Format, d.Sparse = "cow", true
	}
}

func (c *call) addSnapshot(v *vm) error {
	options := struct {
		Memory bool `api:"persist_memorystate"`
	}{true}
	disks := filter(v.disks(), func(d *disk) bool {
		names := func(a *wire.Element) bool { return a.Get("disk/@id") == d.id }
		listed := slices.ContainsFunc(c.body.All("disk_attachments/disk_attachment"), names)
		return d.takesSnapshots() && (listed || !c.body.Has("disk_attachments"))
	})
	err := merge(c.body, &options)
	withMemory := options.Memory && !v.is(down)
	if err := cmp.Or(c.mandatory("snapshot", "description"), err, v.busy, v.checkSnapshotsIdle(),
		v.needStatus(down, up, paused, poweringUp),
		when(v.statelessSnapshot() != nil, errRunsStateless),
		checkUnlocked(disks...), when(withMemory && v.config.TPM, conflict("~ VM has a TPM device attached.")),
	); err != nil {
		return err
	}
	s := v.takeSnapshot(regularSnapshot, c.body.Get("description"), disks)
	s.Memory = withMemory
	title, live := "'"+verbatim(s.Description)+"'", !v.is(down)
	c.doomed = c.doomed || live && c.guest(v).RefusesSnapshots
	c.startJob(v.Name)
	c.note(45, v, "Snapshot "+title+" creation for VM '%s' was initiated by "+c.user.login()+".")
	c.workOnSnapshot(s, conflict("~ Snapshot is currently being created for VM %s.", v.Name), func() {
		if c.finishSnapshot(s); !c.doomed {
			c.note(68, v, "Snapshot "+title+" creation for VM '%s' has been completed.")
			return
		}
		if live {
			c.warn(170, v, "Failed to create live snapshot "+title+" for VM '%s' due to: Live snapshot failed.")
		}
		c.alert(69, v, "Failed to complete snapshot "+title+" creation for VM '%s'.")
	})
	return c.created(s.render(c))
}

// workOnSnapshot locks a snapshot, its disks and its VM for one step.
func (c *call) workOnSnapshot(s *snapshot, refusal error, finish func()) {
	s.Status = locked
	setStatus(s.disks(), locked)
	c.hold(s.vm, refusal, func() {
		s.Status = ready
		setStatus(s.disks(), ready)
		finish()
	})
}

func (s *snapshot) checkIdle() error {
	return cmp.Or(s.vm.busy, s.vm.checkSnapshotsIdle(),
		when(s.Type != regularSnapshot, conflict("~ The operation is only allowed for regular snapshots.")),
		checkUnlocked(s.disks()...))
}

func (c *call) removeSnapshot(v *vm, s *snapshot) error {
	if err := cmp.Or(s.checkIdle(), v.needStatus(down, up, poweringUp, paused, rebooting)); err != nil {
		return err
	}
	c.startJob(v.Name)
	c.workOnSnapshot(s, errSnapshotBusy, func() {
		if c.doomed {
			c.alert(357, v, "Failed to delete a snapshot of VM %s.")
		} else {
			v.mergeSnapshot(s)
		}
	})
	return c.complete()
}

// mergeSnapshot drops s. The layer above each of its images is merged into that image, and so takes its format.
func (v *vm) mergeSnapshot(s *snapshot) {
	newer := v.snapshots[slices.Index(v.snapshots, s)+1:]
	for _, merged := range s.images {
		above := &merged.disk.DiskSettings
		if next := first(newer, func(s *snapshot) bool { return s.has(merged.disk) }); next != nil {
			above = &next.images[slices.Index(next.disks(), merged.disk)].settings
		}
		above.Format, above.Sparse = merged.settings.Format, merged.settings.Sparse
	}
	v.snapshots = without(v.snapshots, s)
}
