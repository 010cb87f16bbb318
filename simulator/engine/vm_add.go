package engine

import (
	"cmp"
	"slices"
	"time"

	"terraform-provider-zvirt/simulator/wire"
)

func (c *call) addVM() error {
	if err := cmp.Or(c.require("Vm", "cluster.id|name"), c.require("Vm", "name"), c.require("Vm", "template.id|name")); err != nil {
		return err
	}
	cl, err := c.referencedCluster()
	if err != nil {
		return err
	}
	t := c.referencedTemplate(cl.dataCenter)
	if t == nil {
		return entityNotFound("GetVmTemplate")
	}
	if err := cmp.Or(c.need(createVM, cl, t),
		when(!t.isIn(cl.dataCenter), invalid("The specified Template doesn't exist in the current Data Center.")),
	); err != nil {
		return err
	}
	v, clone := c.newVM(c.body.ID, "", t, cl), c.option("clone")
	settings, settingsErr := c.initialSettings(t, cl)
	disks, disksErr := c.planDisks(t, clone)
	payload, payloadErr := c.mergePayload(nil)
	newProperties := !slices.Equal(settings.CustomProperties, t.config.CustomProperties)
	if err := cmp.Or(merge(c.body, &v.object), settingsErr, payloadErr,
		when(newProperties, c.need(changeVMCustomProperties, cl)),
		checkFields(&v.object, &settings), c.checkCreating(v.Name, t), disksErr,
		c.checkVM(v, v.Name, &settings),
		when(c.vms[v.id] != nil, invalid("~ VM with the given Id already exists in the system.")),
		c.checkStorageQuota(disks...),
	); err != nil {
		return err
	}
	v.config, v.payload = settings, payload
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

func (c *call) referencedCluster() (*cluster, error) {
	cl, err := c.clusters.referenced(c.body.Find("cluster"))
	switch {
	case err == nil:
		return cl, nil
	case c.body.Has("cluster/@id"):
		return nil, entityNotFound("GetClusterById")
	}
	return nil, entityNotFound("Cluster: name=" + c.body.Get("cluster/name"))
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
	s.BIOSType = cmp.Or(s.BIOSType, defaultBIOS)
	return s
}

func (c *call) initialSettings(t *template, cl *cluster) (Settings, error) {
	s := t.inherited()

	if c.body.Has("memory") {
		var sent Settings
		if err := merge(c.body, &sent); err != nil {
			return s, err
		}
		s.MaximumMemory, s.GuaranteedMemory = 4*(sent.Memory-sent.Memory%mib), sent.Memory
	}
	return c.mergeSettings(cl, s)
}

func (c *call) checkCreating(name string, t *template) error {
	creating := c.vms.where(func(v *vm) bool { return v.Name == name && v.creating })
	return cmp.Or(when(len(creating) > 0, errRelatedBusy), t.busy)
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
	if d.domain.dataCenter != source.domain.dataCenter {
		return nil, errNoSuchDomain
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
	// While disks are copied, it is their status and the VM's that refuse others.
	refusal := errRelatedBusy
	if len(disks) > 0 {
		v.status, refusal = imageLocked, nil
	}
	setStatus(disks, locked)
	v.creating = true
	c.hold(v, refusal, func() {
		v.creating = false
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
