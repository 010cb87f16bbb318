package engine

import (
	"cmp"

	"terraform-provider-zvirt/simulator/wire"
)

func (c *call) checkCD(id string) error {
	d := c.disks[id]
	return when(id != "" && (d == nil || d.ContentType != "iso"), invalid("Invalid ISO image path"))
}

// cdrom is the one drive of a VM.
type cdrom struct {
	object
	vm *vm
}

func cdromsOf(v *vm) []*cdrom { return []*cdrom{{newObject(v.path()+"/cdroms", zeroID, ""), v}} }

func (d *cdrom) render(c *call) *wire.Element {
	file := d.vm.config.CDROM
	if c.option("current") && !d.vm.is(down) {
		file = d.vm.run.cdrom
	}
	e := d.ref("cdrom").Add(d.vm.ref("vm"))
	if file != "" {
		e.Set("file/@id", file)
	}
	return e
}

func (c *call) changeCD(v *vm, drive *cdrom) error {
	if err := c.require("Cdrom", "file"); err != nil {
		return err
	}
	wanted := v.config
	wanted.CDROM = c.body.Get("file/@id")
	if c.option("current") {
		c.route.operation = "Change CD VM"
		if wanted.CDROM == "" {
			c.route.operation = "Eject CD VM"
		}
		if err := cmp.Or(v.needStatus(up, poweringUp, paused, rebooting), c.checkCD(wanted.CDROM)); err != nil {
			return err
		}
		v.run.cdrom = wanted.CDROM
	} else if err := c.store(v, vmUpdate{named: v.object, wanted: wanted}); err != nil {
		return err
	}
	return show(c, drive)
}
