package engine

import (
	"cmp"
	"slices"
	"time"

	"terraform-provider-zvirt/simulator/wire"
)

type snapshot struct {
	object
	vm     *vm
	config Settings
	disks  []*disk
	Date   string `api:"date"`
	Memory bool   `api:"persist_memorystate"`
	Status string `api:"snapshot_status"`
	Type   string `api:"snapshot_type"`
}

func newSnapshot(v *vm, kind, description string) *snapshot {
	s := &snapshot{object: newObject(v.path()+"/snapshots", "", ""), vm: v, config: v.config, Date: timestamp(time.Now()), Status: ready, Type: kind}
	s.Description = description
	return s
}

func snapshotsOf(v *vm) []*snapshot { return v.snapshots }

func (s *snapshot) render(c *call) *wire.Element {
	e := s.element("snapshot", "disks").Add(s.actions("restore")).Fill(s).Remove("comment")
	if s.Type == "regular" {
		e.Add(c.renderVM(s.vm, &s.config).Remove("actions", "link"))
	}
	return e
}

func (c *call) listSnapshotDisks(_ *vm, s *snapshot) error {
	return showEach(c, "disks", s.disks, func(d *disk) *wire.Element {
		return d.render(c).Remove("actions", "link", "disk_profile", "quota").Add(s.ref("snapshot"))
	})
}

func (c *call) addSnapshot(v *vm) error {
	options := struct {
		Memory bool `api:"persist_memorystate"`
	}{true}
	if err := cmp.Or(c.require("Snapshot", "description"), merge(c.body, &options), v.busy, v.needStatus(down, up, paused, poweringUp)); err != nil {
		return err
	}
	s := newSnapshot(v, "regular", c.body.Get("description"))
	s.Memory, s.Status = options.Memory && !v.is(down), locked
	s.disks = filter(v.disks(), func(d *disk) bool {
		listed := slices.ContainsFunc(c.body.All("disk_attachments/disk_attachment"), func(a *wire.Element) bool { return a.Get("disk/@id") == d.id })
		return !d.Shareable && d.lunID == "" && (listed || !c.body.Has("disk_attachments"))
	})
	if err := cmp.Or(checkUnlocked(s.disks...), when(s.Memory && v.config.TPM, conflict("~ VM has a TPM device attached."))); err != nil {
		return err
	}
	v.snapshots = append(v.snapshots, s)
	c.workOnSnapshot(s, conflict("~ Snapshot is currently being created for VM %s.", v.Name), func() {
		if c.doomed {
			v.snapshots = without(v.snapshots, s)
			c.alert(69, v, "Failed to complete snapshot creation for VM %s.")
			return
		}
		for _, d := range s.disks {
			d.Format, d.Sparse = "cow", true
		}
	})
	return c.accepted(s.render(c))
}

// workOnSnapshot locks a snapshot, its disks and its VM for one step.
func (c *call) workOnSnapshot(s *snapshot, refusal error, finish func()) {
	c.startJob(s.vm.Name)
	s.Status = locked
	setStatus(s.disks, locked)
	c.hold(s.vm, refusal, func() {
		s.Status = ready
		setStatus(s.disks, ready)
		finish()
	})
}

func (s *snapshot) checkIdle() error {
	return cmp.Or(s.vm.busy, when(s.Type != "regular", conflict("~ The operation is only allowed for regular snapshots.")), checkUnlocked(s.disks...))
}

func (c *call) removeSnapshot(v *vm, s *snapshot) error {
	if err := cmp.Or(s.checkIdle(), v.needStatus(down, up, poweringUp, paused, rebooting)); err != nil {
		return err
	}
	c.workOnSnapshot(s, errSnapshotBusy, func() {
		if c.doomed {
			c.alert(357, v, "Failed to delete a snapshot of VM %s.")
		} else {
			v.snapshots = without(v.snapshots, s)
		}
	})
	return c.complete()
}

// restoreSnapshot brings the configuration back too, and drops newer snapshots.
func (c *call) restoreSnapshot(v *vm, s *snapshot) error {
	if err := cmp.Or(s.checkIdle(), when(!v.is(down), errVMNotDown)); err != nil {
		return err
	}
	c.workOnSnapshot(s, errSnapshotBusy, func() {
		if !c.doomed {
			v.config, v.snapshots = s.config, v.snapshots[:slices.Index(v.snapshots, s)+1]
		}
	})
	return c.complete()
}
