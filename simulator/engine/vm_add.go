package engine

import (
	"cmp"
	"errors"
	"time"

	"terraform-provider-zvirt/simulator/wire"
)

func (c *call) addVM() error {
	if err := cmp.Or(c.require("Vm", "cluster.id|name"), c.require("Vm", "name"), c.require("Vm", "template.id|name")); err != nil {
		return err
	}
	cl, clusterErr := c.clusters.referenced(c.body.Find("cluster"))
	t, templateErr := c.referencedTemplate(c.body.Find("template"))
	if err := cmp.Or(clusterErr, templateErr); err != nil {
		return err
	}
	if err := c.need(createVM, cl, t); err != nil {
		return err
	}
	v, clone := c.newVM(c.body.ID, "", t, cl), c.option("clone")
	settings, settingsErr := c.initialSettings(t)
	disks, disksErr := c.planDisks(t, clone)
	if err := cmp.Or(merge(c.body, &v.object), settingsErr, checkFields(&v.object, &settings), c.checkCreating(v.Name, t), disksErr,
		c.checkVM(v, v.Name, &settings),
		when(c.vms[v.id] != nil, invalid("~ VM with the given Id already exists in the system.")),
		c.checkStorageQuota(disks...),
	); err != nil {
		return err
	}
	v.config = settings
	if clone {
		v.template = c.templates[zeroID]
	}
	c.startJob(v.Name)
	c.install(v, disks)
	c.grantCreator(IDs.UserVMManager, v)
	c.finishCreating(v)
	if len(disks) > 0 && !clone || settings.LeaseDomainID != "" {
		return c.accepted(v.render(c))
	}
	return c.created(v.render(c))
}

func (e *Engine) newVM(id, name string, t *template, cl *cluster) *vm {
	now := timestamp(time.Now())
	v := &vm{template: t, original: t, status: down, stopped: now}
	v.machine = machine{object: newObject("vms", id, name), kind: "vm", cluster: cl, created: now}
	v.snapshots = []*snapshot{newActiveSnapshot(v, "")}
	return v
}

func (t *template) inherited() Settings {
	s := t.config
	s.LeaseDomainID, s.ResumeBehaviour, s.Ballooning, s.USB = "", "auto_resume", true, false
	s.BIOSType, s.QuotaID = cmp.Or(s.BIOSType, defaultBIOS), cmp.Or(s.QuotaID, IDs.DefaultQuota)
	return s
}

func (c *call) initialSettings(t *template) (Settings, error) {
	s := t.inherited()
	if c.filtered {
		c.body.Remove("placement_policy")
	}
	if c.body.Has("memory") {
		var sent Settings
		if err := merge(c.body, &sent); err != nil {
			return s, err
		}
		s.MaximumMemory, s.GuaranteedMemory = 4*(sent.Memory-sent.Memory%mib), sent.Memory
	}
	return c.mergeSettings(c.body, s)
}

func (c *call) checkCreating(name string, t *template) error {
	creating := c.vms.where(func(v *vm) bool { return v.Name == name && errors.Is(v.busy, errRelatedBusy) })
	return cmp.Or(when(len(creating) > 0, errRelatedBusy), when(t.status != ready, errTemplateLocked))
}

// planDisks returns the copies of the template's disks, in their order.
func (c *call) planDisks(t *template, clone bool) ([]*disk, error) {
	overrides := map[string]*wire.Element{}
	for _, a := range c.body.All("disk_attachments/disk_attachment") {
		if id := a.Get("disk/@id"); id != "" {
			if byID(t.attachments, id) == nil {
				return nil, errNotFound
			}
			overrides[id] = a.Find("disk")
		}
	}
	if len(overrides) > 0 && len(overrides) < len(t.attachments) {
		return nil, invalid("~ One or more provided storage domains are either not in active status or of an illegal type for the requested operation.")
	}
	var disks []*disk
	for _, source := range t.disks() {
		d, err := c.planCopy(source, overrides[source.id], clone)
		if err != nil {
			return nil, err
		}
		disks = append(disks, d)
	}
	return disks, nil
}

// planCopy returns a full or a thin copy of a disk, not yet stored. It keeps the quota of its source, whatever the VM's is.
func (c *call) planCopy(source *disk, override *wire.Element, full bool) (*disk, error) {
	d := source.copy()
	wanted := d.DiskSettings
	if err := cmp.Or(merge(override, &wanted), c.place(d, override)); err != nil {
		return nil, err
	}
	d.Name = cmp.Or(override.Get("alias"), override.Get("name"), d.Name)
	if full {
		// Backup is validated, and then forgotten.
		d.Format, d.Sparse = wanted.Format, wanted.Sparse
		return d, cmp.Or(wanted.checkOn(d.domain), c.checkSpace(d.domain, d.actualSize()))
	}
	d.Format, d.Sparse, d.Backup, d.parent = "cow", true, wanted.Backup, source
	return d, cmp.Or(
		when(override != nil && wanted.Format == "raw", invalid("~ Thin provisioned template disks can not be defined as Raw.")),
		when(!source.isOn(d.domain), errTemplateAbsent),
	)
}

// install stores a new VM with its template's NICs and the copies of its disks.
func (c *call) install(v *vm, disks []*disk) {
	c.vms.add(v)
	for _, source := range v.original.nics {
		n := newNIC(&v.machine)
		n.Name, n.NICSettings, n.MAC = source.Name, source.NICSettings, c.freeMAC()
		if source.profile != nil && v.cluster.attached(source.profile.network) != nil {
			n.profile = source.profile
		}
		v.nics = append(v.nics, n)
		c.macs[n.MAC] = v
	}
	for i, d := range disks {
		link(&v.machine, v, c.disks.add(d), v.original.attachments[i].AttachmentSettings)
		c.grantCreator(IDs.DiskOperator, d)
	}
}

func (c *call) finishCreating(v *vm) {
	if v.original.id == zeroID && v.config.LeaseDomainID == "" {
		c.note(34, v, "VM %s was created.")
		return
	}
	disks := v.disks()
	if len(disks) > 0 {
		v.status = imageLocked
	}
	setStatus(disks, locked)
	c.hold(v, errRelatedBusy, func() {
		if c.doomed {
			c.alert(60, v, "Failed to complete VM %s creation.")
			c.forgetVM(v)
		} else {
			c.note(53, v, "VM %s creation has been completed.")
		}
		v.status = down
		for _, d := range disks {
			if d.status = ready; c.doomed {
				c.forgetDisk(d)
			}
		}
	})
}
