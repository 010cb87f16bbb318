package compute

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/access"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/storage"
	"terraform-provider-zvirt/simulator/wire"
)

func addVM(c *rest.Call) error {
	if c.Body.Has("snapshots/snapshot/@id") {
		return copyVM(c)
	}
	if err := cmp.Or(c.Require("Vm", "cluster.id|name"), c.Require("Vm", "name"), c.Require("Vm", "template.id|name")); err != nil {
		return err
	}
	cl, err := referencedCluster(c)
	if err != nil {
		return err
	}
	if c.StatusOf(cl.DataCenter) == "uninitialized" {
		return fault.Conflict("~ Unknown Data Center status.")
	}
	t := referencedTemplate(c, cl.DataCenter)
	if t == nil {
		return fault.EntityNotFound("GetVmTemplate")
	}
	if err := cmp.Or(c.Need(model.CreateVM, cl, t),
		fault.When(!t.IsIn(cl.DataCenter), fault.Invalid("The specified Template doesn't exist in the current Data Center.")),
	); err != nil {
		return err
	}
	v, clone := model.NewVM(c.Body.ID, "", t, cl), c.Option("clone")
	settings, settingsErr := initialSettings(c, t, cl)
	disks, disksErr := planDisks(c, t, clone)
	payload, payloadErr := mergePayload(c, nil)
	newProperties := !slices.Equal(settings.CustomProperties, t.Config.CustomProperties)
	if err := cmp.Or(rest.Merge(c.Body, &v.Object), settingsErr, payloadErr,
		fault.When(newProperties, c.Need(model.ChangeVMCustomProperties, cl)),
		checkFields(&v.Object, &settings), checkCreating(c, v.Name, t), disksErr,
		checkVM(c, v, v.Name, &settings),
		fault.When(c.VMs[v.ID] != nil, fault.Invalid("~ VM with the given Id already exists in the system.")),
		access.CheckStorageQuota(c, disks...),
	); err != nil {
		return err
	}
	v.Config, v.Payload = settings, payload
	if clone {
		v.Template = c.Templates[model.ZeroID]
	}
	c.StartJob(v.Name)
	if Install(c, v, disks); c.Body.Has("instance_type/@id") { // it gets the type's NICs instead, and that has none
		for _, n := range v.NICs {
			delete(c.MACs, n.MAC)
		}
		v.NICs = nil
	}
	c.GrantCreator(model.IDs.UserVMManager, v)
	finishCreating(c, v)
	if len(disks) > 0 && !clone || settings.LeaseDomainID != "" {
		return c.Accepted(v.Render(c.Caller))
	}
	return c.Created(v.Render(c.Caller))
}

func referencedCluster(c *rest.Call) (*model.Cluster, error) {
	cl, err := c.Clusters.Referenced(c.Body.Find("cluster"))
	switch {
	case err == nil:
		return cl, nil
	case c.Body.Has("cluster/@id"):
		return nil, fault.EntityNotFound("GetClusterById")
	}
	return nil, fault.EntityNotFound("Cluster: name=" + c.Body.Get("cluster/name"))
}

// InheritedSettings are those that a new VM takes from its template.
func InheritedSettings(t *model.Template) model.Settings {
	s := t.Config
	s.LeaseDomainID, s.ResumeBehaviour, s.Ballooning, s.USB = "", "auto_resume", true, false
	s.BIOSType = cmp.Or(s.BIOSType, model.DefaultBIOS)
	return s
}

func initialSettings(c *rest.Call, t *model.Template, cl *model.Cluster) (model.Settings, error) {
	s := InheritedSettings(t)

	if c.Body.Has("memory") {
		var sent model.Settings
		if err := rest.Merge(c.Body, &sent); err != nil {
			return s, err
		}
		s.MaximumMemory, s.GuaranteedMemory = 4*(sent.Memory-sent.Memory%model.MiB), sent.Memory
	}
	return mergeSettings(c, cl, s)
}

func checkCreating(c *rest.Call, name string, t *model.Template) error {
	creating := c.VMs.Where(func(v *model.VM) bool { return v.Name == name && v.Creating })
	return cmp.Or(fault.When(len(creating) > 0, fault.ErrRelatedBusy), t.Busy)
}

// planDisks returns the copies of the template's disks, in their order.
func planDisks(c *rest.Call, t *model.Template, clone bool) ([]*model.Disk, error) {
	overrides := map[string]*wire.Element{}
	for _, a := range c.Body.All("disk_attachments/disk_attachment") {
		if id := a.Get("disk/@id"); id != "" {
			if model.ByID(t.Attachments, id) == nil {
				return nil, fault.ErrNotFound
			}
			overrides[id] = a.Find("disk")
		}
	}
	if len(overrides) > 0 && len(overrides) < len(t.Attachments) {
		return nil, fault.Invalid("~ One or more provided storage domains are either not in active status " +
			"or of an illegal type for the requested operation.")
	}
	var disks []*model.Disk
	for _, source := range t.Disks() {
		d, err := storage.PlanCopy(c, source, overrides[source.ID], clone)
		if err != nil {
			return nil, err
		}
		disks = append(disks, d)
	}
	return disks, nil
}

// Install stores a new VM with its template's NICs and the copies of its disks.
func Install(c *rest.Call, v *model.VM, disks []*model.Disk) {
	c.VMs.Add(v)
	copyNICs(c, v, v.Original.NICs...)
	for i, d := range disks {
		installDisk(c, v, d, v.Original.Attachments[i].AttachmentSettings)
	}
}

func copyNICs(c *rest.Call, v *model.VM, sources ...*model.NIC) {
	for _, source := range sources {
		n := model.NewNIC(&v.Machine)
		n.Name, n.NICSettings, n.MAC = source.Name, source.NICSettings, c.FreeMAC()
		if source.Profile != nil && v.Cluster.Attached(source.Profile.Network) != nil {
			n.Profile = source.Profile
		}
		v.NICs = append(v.NICs, n)
		c.MACs[n.MAC] = v
	}
}

func installDisk(c *rest.Call, v *model.VM, d *model.Disk, settings model.AttachmentSettings) {
	model.Attach(&v.Machine, v, c.Disks.Add(d), settings)
	c.GrantCreator(model.IDs.DiskOperator, d)
}

func finishCreating(c *rest.Call, v *model.VM) {
	if v.Original.ID == model.ZeroID && len(v.Attachments) == 0 && v.Config.LeaseDomainID == "" {
		c.Note(34, v, "VM %s was created.")
		return
	}
	c.Note(37, v, "VM %s creation was initiated by "+c.User.Login()+".")
	disks := v.Disks()
	// While disks are copied, it is their status and the VM's that refuse others.
	refusal := fault.ErrRelatedBusy
	if len(disks) > 0 {
		v.Status, refusal = model.VMImageLocked, nil
	}
	model.SetDiskStatus(disks, model.Locked)
	v.Creating = true
	c.Hold(v, refusal, func() {
		v.Creating = false
		if c.Doomed {
			c.Alert(60, v, "Failed to complete VM %s creation.")
			forgetVM(c, v)
		} else {
			c.Note(53, v, "VM %s creation has been completed.")
		}
		v.Status = model.VMDown
		for _, d := range disks {
			if d.Status = model.Ready; c.Doomed {
				c.ForgetDisk(d)
			}
		}
	})
}
