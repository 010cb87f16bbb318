package provision

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/compute"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

var errInaccessible = fault.Conflict("~ The relevant Storage Domain is inaccessible.\n-Please handle Storage Domain " +
	"issues and retry the operation.")

func errStatus(d *model.StorageDomain) error {
	return fault.Conflict("~ The relevant Storage Domain's status is %s.", strings.ToUpper(d.Status[:1])+d.Status[1:])
}

func attachDomain(c *rest.Call, dc *model.DataCenter) error {
	d, err := c.StorageDomains.Referenced(c.Body)
	if err != nil {
		return err
	}
	hosts := c.Hosts.Where(func(h *model.Host) bool { return h.Cluster.DataCenter == dc && h.Status == model.HostUp })
	if err := cmp.Or(fault.When(d.DataCenter != nil, errInaccessible),
		fault.When(hosts == nil, fault.Conflict("~ There is no active Host in the Data Center.")),
	); err != nil {
		return err
	}
	d.Master, d.DataCenter, d.Status = c.DomainsOf(dc) == nil, dc, model.Active
	return c.Created(d.Render(c.Caller).Set("status", d.Status))
}

// turn locks a domain for one step, after which it has a new status, or the old one if the work fails.
func turn(c *rest.Call, d *model.StorageDomain, status string) error {
	before := d.Status
	d.Status = model.Locked
	c.StartJob(d.Name)
	c.Later(func() {
		if d.Status = status; c.Doomed {
			d.Status = before
		}
	})
	return c.Complete()
}

func activateDomain(c *rest.Call, d *model.StorageDomain) error {
	if d.Status != model.InMaintenance {
		return errStatus(d)
	}
	return turn(c, d, model.Active)
}

func deactivateDomain(c *rest.Call, d *model.StorageDomain) error {
	if err := cmp.Or(fault.When(d.Status != model.Active, errStatus(d)),
		fault.When(slices.ContainsFunc(c.VMsOn(d), func(v *model.VM) bool { return v.Run.Host != nil }),
			fault.Conflict(`~ VMs in a state other than "Down" or "Suspended" were detected.`)),
	); err != nil {
		return err
	}
	return turn(c, d, model.InMaintenance)
}

func detachDomain(c *rest.Call, d *model.StorageDomain) error {
	protected := pick.All(c.VMsOn(d), func(v *model.VM) bool { return v.Config.DeleteProtected })
	if err := cmp.Or(fault.When(d.Status != model.InMaintenance, errStatus(d)),
		fault.When(protected != nil, fault.Conflict("~ The following VMs/Templates are delete protected: %s.", names(protected))),
	); err != nil {
		return err
	}
	unregister(c, d)
	return c.Complete()
}

// unregister detaches a domain. The engine forgets its disks, and each VM that has no disk elsewhere.
func unregister(c *rest.Call, d *model.StorageDomain) {
	for _, v := range c.VMsOn(d) {
		if !slices.ContainsFunc(v.Disks(), func(disk *model.Disk) bool { return !disk.IsOn(d) }) {
			d.UnregisteredVMs = append(d.UnregisteredVMs, v.Object)
			compute.Forget(c, v)
		}
	}
	for _, disk := range c.DisksOn(d) {
		for _, a := range slices.Clone(disk.Attachments) {
			a.Detach()
		}
		d.UnregisteredDisks = append(d.UnregisteredDisks, disk.Object)
		delete(c.Disks, disk.ID)
		delete(c.Grants, disk.ID)
	}
	d.DataCenter, d.Status, d.Master = nil, model.Unattached, false
}

func listVMsOn(c *rest.Call, d *model.StorageDomain) error {
	if c.Option("unregistered") {
		return rest.ShowEach(c, "vms", d.UnregisteredVMs, func(o model.Object) *wire.Element { return o.Element("vm") })
	}
	return rest.ShowAll(c, "vms", c.VMsOn(d))
}

func listTemplatesOn(c *rest.Call, d *model.StorageDomain) error {
	return rest.ShowAll(c, "templates", c.Templates.Where(func(t *model.Template) bool {
		return !c.Option("unregistered") && slices.ContainsFunc(t.Disks(), func(disk *model.Disk) bool { return disk.IsOn(d) })
	}))
}
