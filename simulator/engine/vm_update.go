package engine

import (
	"cmp"
	"reflect"
	"slices"
)

const memoryStep = 128 * mib

func (c *call) updateVM(v *vm) error {
	if err := c.changeCluster(v); err != nil {
		return err
	}
	if c.filtered {
		c.body.Remove("placement_policy")
	}
	nextRun, base, named := c.option("next_run"), v.config, v.object
	overOVF := nextRun && v.next != nil
	if overOVF {
		base, named = *v.next, named.throughOVF()
		base.Devices, base.CDROM = v.config.Devices, v.config.CDROM
	}
	wanted, err := c.mergeSettings(v.cluster, base)
	password := c.body.Get("initialization/root_password")
	if overOVF {
		// Nothing marks the password of an OVF as stored, so here a request can replace it.
		if !c.body.Has("initialization/root_password") {
			password = wanted.Initialization.password()
		}
		wanted.Initialization = wanted.Initialization.withPassword(password)
	}
	payload, payloadErr := c.mergePayload(v.payload)
	if err := cmp.Or(err, payloadErr, merge(c.body, &named), c.mayChange(v, &wanted),
		c.checkTemplateKept(v)); err != nil {
		return err
	}
	if err := c.store(v, vmUpdate{named, wanted, password, nextRun}); err != nil {
		return err
	}
	if v.run.host == nil { // a running VM keeps the one that it has
		v.payload = payload
	}
	if !nextRun || v.next == nil {
		return c.showWithPayload(v, &v.config)
	}
	// Unlike a read of the next run, the reply has the order that the VM booted with.
	shown := *v.next
	if !v.is(down) {
		shown.BootOrder = v.config.BootOrder
	}
	return c.showWithPayload(v, &shown)
}

func (c *call) mayChange(v *vm, wanted *Settings) error {
	return cmp.Or(
		when(!slices.Equal(wanted.HostIDs, v.config.HostIDs), c.need(editAdminVMProperties, v)),
		when(!slices.Equal(wanted.CustomProperties, v.config.CustomProperties), c.need(changeVMCustomProperties, v)),
	)
}

// changeCluster is a command of its own: it stays if the rest of the update fails.
func (c *call) changeCluster(v *vm) error {
	if !c.body.Has("cluster") {
		return nil
	}
	if id := c.body.Get("cluster/@id"); id != "" && c.clusters[id] == nil {
		return errValidation
	}
	target, err := c.referencedCluster()
	if err != nil || target == v.cluster {
		return err
	}
	missing := target.missingNetworks(v.nics)
	if err := cmp.Or(c.need(createVM, target), v.busy,
		when(!v.is(down), conflict("Cannot update a VM in this status. Try stopping the VM first.")),
		when(target.dataCenter != v.cluster.dataCenter,
			conflict("VM can be moved only to a Cluster in the same Data Center.")),
		when(missing != "", conflict("~ Selected Cluster is missing one or more networks %s that is used by VM.", missing)),
	); err != nil {
		return err
	}
	c.leaveGroups(v)
	v.cluster, v.config.HostIDs = target, nil
	return nil
}

func (c *call) checkTemplateKept(v *vm) error {
	id := c.body.Get("template/@id")
	if id == "" || id == v.template.id {
		return nil
	}
	if t := c.templates[id]; t != nil && t.first == v.template.first {
		return invalid("~ The Template can be changed for pool VMs only.")
	}
	return invalid("~ The requested template doesn't belong to the same base template as the original template.")
}

// vmUpdate is what a VM is to become.
type vmUpdate struct {
	named    object
	wanted   Settings
	password string // if the engine has it in clear
	nextRun  bool
}

// store is the engine's update command.
func (c *call) store(v *vm, u vmUpdate) error {
	named, wanted, nextRun := u.named, u.wanted, u.nextRun
	hot, off := !nextRun && v.run.host != nil, v.is(down, imageLocked)
	if err := cmp.Or(checkFields(&named, &wanted), when(v.creating, errRelatedBusy), v.checkLockShared(),
		c.checkVM(v, named.Name, &wanted), c.checkCD(wanted.CDROM), when(hot, v.checkHotPlug(&wanted)),
	); err != nil {
		return err
	}
	if v.run.host != nil && wanted.QuotaID != v.config.QuotaID {
		if err := c.checkRunQuota(v, &wanted); err != nil {
			return err
		}
	}
	c.startJob(v.Name)
	if v.next != nil || !off && v.needsNextRun(&wanted, nextRun) {
		wanted.Initialization = cmp.Or(wanted.Initialization, v.config.Initialization)
		v.next = new(wanted.throughOVF(u.password))
	}
	lease := v.config.LeaseDomainID
	v.object, v.config.LiveSettings = named, wanted.LiveSettings
	switch {
	case v.run.host == nil: // a suspended VM too, though it resumes with what it had
		v.config = wanted
	case hot:
		c.hotPlug(v, &wanted)
	}
	if v.config.LeaseDomainID != lease {
		c.hold(v, errVMBeingUpdated, func() {
			if c.doomed {
				v.config.LeaseDomainID = lease
				c.alert(1220, v, "Failed to change the lease of VM %s.")
			}
		})
	}
	c.note(35, v, "VM %s configuration was updated.")
	return nil
}

func (v *vm) needsNextRun(wanted *Settings, nextRun bool) bool {
	now := &v.config
	resized := wanted.Sockets != now.Sockets || wanted.Memory != now.Memory
	return !reflect.DeepEqual(wanted.BootSettings, now.BootSettings) || wanted.Devices != now.Devices ||
		resized && (nextRun || !v.is(up)) || (wanted.Memory-now.Memory)%memoryStep != 0 ||
		nextRun && (wanted.GuaranteedMemory != now.GuaranteedMemory || wanted.LeaseDomainID != now.LeaseDomainID)
}

// applyNextRun follows a power-off. It gives up if the VM was started or locked first.
func (c *call) applyNextRun(v *vm, then func()) {
	c.next(v, func() {
		if v.busy != nil {
			then()
			return
		}
		wanted := *v.next
		wanted.CDROM, v.next = v.config.CDROM, nil
		wanted.SerialConsole = wanted.SerialConsole || v.config.SerialConsole // it is only ever turned on
		c.hold(v, errVMBeingUpdated, func() {
			if c.checkVM(v, v.Name, &wanted) != nil {
				c.alert(252, v, "Failed to update VM %s.")
			} else {
				v.object, v.config, v.payload = v.throughOVF(), wanted, nil
			}
			then()
		})
	})
}
