package compute

import (
	"cmp"
	"fmt"
	"strconv"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

func addPool(c *rest.Call) error {
	if err := c.Require("VmPool", "name", "template.id|name", "cluster.id|name"); err != nil {
		return err
	}
	cl, err := referencedCluster(c)
	if err != nil {
		return err
	}
	t := referencedTemplate(c, cl.DataCenter)
	p := &model.Pool{Object: model.NewObject("vmpools", c.Body.ID, ""), Cluster: cl, MaxPerUser: 1, Type: "automatic"}
	if err := cmp.Or(c.Need(model.Administer, cl), rest.Merge(c.Body, p),
		fault.When(t == nil, fault.EntityNotFound("GetVmTemplate")),
		fault.When(t == c.Templates[model.ZeroID], fault.Conflict("VM-Pool must be based on  non-blank Template.")),
		fault.When(c.Pools.Named(p.Name) != nil,
			fault.Conflict("~ The VM-Pool name is already in use, please choose a unique name and try again.")),
	); err != nil {
		return err
	}
	if err := addMembers(c, p, t, sizeAsked(c, 1)); err != nil {
		return err
	}
	return c.Created(c.Pools.Add(p).Render(c.Caller))
}

func sizeAsked(c *rest.Call, fallback int) int {
	if size, err := strconv.Atoi(c.Body.Get("size")); err == nil {
		return size
	}
	return fallback
}

// addMembers gives each VM the lowest number that is free.
func addMembers(c *rest.Call, p *model.Pool, t *model.Template, count int) error {
	if t.Busy != nil {
		return t.Busy
	}
	c.StartJob(p.Name)
	for number := 1; count > 0; number++ {
		v := model.NewVM("", fmt.Sprint(p.Name, "-", number), t, p.Cluster)
		if c.VMs.Named(v.Name) != nil {
			continue
		}
		disks, err := planDisks(c, t, false)
		if err != nil {
			return err
		}
		v.Pool, v.Config = p, InheritedSettings(t)
		v.Config.Stateless, v.Config.QuotaID = !p.Stateful, p.Cluster.DataCenter.DefaultQuota.ID
		Install(c, v, disks)
		finishCreating(c, v)
		count--
	}
	return nil
}

func checkPoolIdle(members []*model.VM) error {
	if v := pick.First(members, func(v *model.VM) bool { return v.Creating }); v != nil {
		return fault.Conflict("~ This VM-Pool is currently in use to create VM %s.", v.Name)
	}
	return nil
}

func updatePool(c *rest.Call, p *model.Pool) error {
	wanted, members := *p, c.MembersOf(p)
	size := sizeAsked(c, len(members))
	if err := cmp.Or(rest.Merge(c.Body, &wanted), checkPoolIdle(members)); err != nil {
		return err
	}
	if err := cmp.Or(
		fault.When(wanted.Name != p.Name, fault.Invalid("Cannot change VM-Pool name.")),
		fault.When(wanted.Type != p.Type, fault.Invalid("Cannot change VM-Pool type.")),
		fault.When(wanted.Stateful != p.Stateful, fault.Invalid("Cannot change VM-Pool stateful option.")),
		fault.When(size < len(members), fault.ErrValidation),
		fault.When(wanted.Prestarted > int64(size),
			fault.Conflict("~ Number of Prestarted VMs cannot exceed the number of VMs in the Pool.")),
		fault.When(len(members) == 0, fault.EntityNotFound("GetVmDataByPoolId")),
	); err != nil {
		return err
	}
	if err := addMembers(c, p, members[0].Template, size-len(members)); err != nil {
		return err
	}
	*p = wanted
	return rest.Show(c, p)
}

func leavePool(c *rest.Call, v *model.VM) error {
	if err := cmp.Or(fault.When(v.Pool == nil, fault.ErrNotAuthorized), v.Busy,
		fault.When(!v.Is(model.VMDown), fault.Conflict("Cannot remove a running VM from VM-Pool.")),
	); err != nil {
		return err
	}
	v.Pool = nil
	return c.Complete()
}

// removePool cuts the power of its VMs and deletes them with all their disks, but for those that are protected.
func removePool(c *rest.Call, p *model.Pool) error {
	if err := checkPoolIdle(c.MembersOf(p)); err != nil {
		return err
	}
	c.StartJob(p.Name)
	c.Later(func() {
		if c.Doomed {
			c.Alert(305, p, "Failed to remove VM Pool %s.")
			return
		}
		for _, v := range c.MembersOf(p) {
			if v.Run.Host != nil {
				c.RecordPower(v, model.HardStop)
				reachDown(c, v, func() {})
			}
			if v.Pool = nil; !v.Config.DeleteProtected {
				destroyVM(c, v, false)
			}
		}
		delete(c.Pools, p.ID)
		delete(c.Grants, p.ID)
	})
	return c.Complete()
}
