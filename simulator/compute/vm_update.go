package compute

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/access"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
)

const memoryStep = 128 * model.MiB

var errVMBeingUpdated = fault.Conflict("~ VM is being updated.")

func updateVM(c *rest.Call, v *model.VM) error {
	if err := changeCluster(c, v); err != nil {
		return err
	}
	if c.Filtered {
		c.Body.Remove("placement_policy")
	}
	nextRun, base, named := c.Option("next_run"), v.Config, v.Object
	overOVF := nextRun && v.Next != nil
	if overOVF {
		base, named = *v.Next, objectThroughOVF(named)
		base.Devices, base.CDROM = v.Config.Devices, v.Config.CDROM
	}
	wanted, err := mergeSettings(c, v.Cluster, base)
	password := c.Body.Get("initialization/root_password")
	if overOVF {
		// Nothing marks the password of an OVF as stored, so here a request can replace it.
		if !c.Body.Has("initialization/root_password") {
			password = passwordOf(wanted.Initialization)
		}
		wanted.Initialization = withPassword(wanted.Initialization, password)
	}
	payload, payloadErr := mergePayload(c, v.Payload)
	if err := cmp.Or(err, payloadErr, rest.Merge(c.Body, &named), mayChange(c, v, &wanted),
		checkTemplateKept(c, v)); err != nil {
		return err
	}
	if err := storeUpdate(c, v, vmUpdate{named, wanted, password, nextRun}); err != nil {
		return err
	}
	if v.Run.Host == nil { // a running VM keeps the one that it has
		v.Payload = payload
	}
	if !nextRun || v.Next == nil {
		return showWithPayload(c, v, &v.Config)
	}
	// Unlike a read of the next run, the reply has the order that the VM booted with.
	shown := *v.Next
	if !v.Is(model.VMDown) {
		shown.BootOrder = v.Config.BootOrder
	}
	return showWithPayload(c, v, &shown)
}

func mayChange(c *rest.Call, v *model.VM, wanted *model.Settings) error {
	return cmp.Or(
		fault.When(!slices.Equal(wanted.HostIDs, v.Config.HostIDs), c.Need(model.EditAdminVMProperties, v)),
		fault.When(!slices.Equal(wanted.CustomProperties, v.Config.CustomProperties), c.Need(model.ChangeVMCustomProperties, v)),
	)
}

// changeCluster is a command of its own: it stays if the rest of the update fails.
func changeCluster(c *rest.Call, v *model.VM) error {
	if !c.Body.Has("cluster") {
		return nil
	}
	if id := c.Body.Get("cluster/@id"); id != "" && c.Clusters[id] == nil {
		return fault.ErrValidation
	}
	target, err := referencedCluster(c)
	if err != nil || target == v.Cluster {
		return err
	}
	missing := target.MissingNetworks(v.NICs)
	if err := cmp.Or(c.Need(model.CreateVM, target), v.Busy,
		fault.When(!v.Is(model.VMDown), fault.Conflict("Cannot update a VM in this status. Try stopping the VM first.")),
		fault.When(target.DataCenter != v.Cluster.DataCenter,
			fault.Conflict("VM can be moved only to a Cluster in the same Data Center.")),
		fault.When(missing != "", fault.Conflict("~ Selected Cluster is missing one or more networks %s that is used by VM.", missing)),
	); err != nil {
		return err
	}
	leaveGroups(c.Store, v)
	v.Cluster, v.Config.HostIDs, v.Config.CPUProfileID = target, nil, ""
	return nil
}

func checkTemplateKept(c *rest.Call, v *model.VM) error {
	id := c.Body.Get("template/@id")
	if id == "" || id == v.Template.ID {
		return nil
	}
	if t := c.Templates[id]; t != nil && t.First == v.Template.First {
		return fault.Invalid("~ The Template can be changed for pool VMs only.")
	}
	return fault.Invalid("~ The requested template doesn't belong to the same base template as the original template.")
}

// vmUpdate is what a VM is to become.
type vmUpdate struct {
	named    model.Object
	wanted   model.Settings
	password string // if the engine has it in clear
	nextRun  bool
}

// storeUpdate is the engine's update command.
func storeUpdate(c *rest.Call, v *model.VM, u vmUpdate) error {
	named, wanted, nextRun := u.named, u.wanted, u.nextRun
	hot, off := !nextRun && v.Run.Host != nil, v.Is(model.VMDown, model.VMImageLocked)
	if err := cmp.Or(checkFields(&named, &wanted), fault.When(v.Creating, fault.ErrRelatedBusy), v.CheckLockShared(),
		checkVM(c, v, named.Name, &wanted), checkCD(c, wanted.CDROM), fault.When(hot, checkHotPlug(v, &wanted)),
	); err != nil {
		return err
	}
	if v.Run.Host != nil && wanted.QuotaID != v.Config.QuotaID {
		if err := access.CheckRunQuota(c, v, &wanted); err != nil {
			return err
		}
	}
	c.StartJob(v.Name)
	if v.Next != nil || !off && needsNextRun(v, &wanted, nextRun) {
		wanted.Initialization = cmp.Or(wanted.Initialization, v.Config.Initialization)
		v.Next = new(settingsThroughOVF(wanted, u.password))
	}
	if off && !slices.Equal(wanted.HostIDs, v.Config.HostIDs) {
		v.HostDevices = nil
	}
	lease := v.Config.LeaseDomainID
	v.Object, v.Config.LiveSettings = named, wanted.LiveSettings
	switch {
	case v.Run.Host == nil: // a suspended VM too, though it resumes with what it had
		v.Config = wanted
	case hot:
		hotPlug(c, v, &wanted)
	}
	if v.Config.LeaseDomainID != lease {
		c.Hold(v, errVMBeingUpdated, func() {
			if c.Doomed {
				v.Config.LeaseDomainID = lease
				c.Alert(1220, v, "Failed to change the lease of VM %s.")
			}
		})
	}
	c.Note(35, v, "VM %s configuration was updated.")
	return nil
}
