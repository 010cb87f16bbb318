package compute

import (
	"cmp"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

func checkCD(c *rest.Call, id string) error {
	d := c.Disks[id]
	return fault.When(id != "" && (d == nil || d.ContentType != "iso"), fault.Invalid("Invalid ISO image path"))
}

// cdrom is the one drive of a VM.
type cdrom struct {
	model.Object
	vm      *model.VM
	current bool // it shows the CD of this run, not the stored one
}

func cdromOf(c *rest.Call, v *model.VM) *cdrom {
	return &cdrom{model.NewObject(v.Path()+"/cdroms", model.ZeroID, ""), v, c.Option("current")}
}

// onCDROM runs a handler on the drive that the path names.
func onCDROM(vms *model.Table[*model.VM], needed model.Permit, handle func(*rest.Call, *cdrom) error) rest.Handler {
	return rest.On(vms, needed, func(c *rest.Call, v *model.VM) error {
		drive := cdromOf(c, v)
		if c.IDs[1] != drive.ID {
			return fault.ErrNotFound
		}
		return handle(c, drive)
	})
}

func listCDROMs(c *rest.Call, v *model.VM) error {
	return rest.ShowAll(c, "cdroms", []*cdrom{cdromOf(c, v)})
}

func (d *cdrom) Render(*model.Caller) *wire.Element {
	file := d.vm.Config.CDROM
	if d.current && !d.vm.Is(model.VMDown) {
		file = d.vm.Run.CDROM
	}
	e := d.Ref("cdrom").Add(d.vm.Ref("vm"))
	if file != "" {
		e.Set("file/@id", file)
	}
	return e
}

func changeCD(c *rest.Call, drive *cdrom) error {
	if err := c.Require("Cdrom", "file"); err != nil {
		return err
	}
	v := drive.vm
	wanted := v.Config
	wanted.CDROM = c.Body.Get("file/@id")
	if drive.current {
		c.Operation = "Change CD VM"
		if wanted.CDROM == "" {
			c.Operation = "Eject CD VM"
		}
		if err := cmp.Or(
			v.NeedStatus(model.VMUp, model.VMPoweringUp, model.VMPaused, model.VMRebooting),
			checkCD(c, wanted.CDROM),
		); err != nil {
			return err
		}
		v.Run.CDROM = wanted.CDROM
	} else if err := storeUpdate(c, v, vmUpdate{named: v.Object, wanted: wanted}); err != nil {
		return err
	}
	return rest.Show(c, drive)
}

// templateCDROM is the drive that a template gives its VMs.
type templateCDROM struct {
	model.Object
	template *model.Template
}

func cdromOfTemplate(t *model.Template) *templateCDROM {
	return &templateCDROM{model.NewObject(t.Path()+"/cdroms", model.ZeroID, ""), t}
}

func listTemplateCDROMs(c *rest.Call, t *model.Template) error {
	return rest.ShowAll(c, "cdroms", []*templateCDROM{cdromOfTemplate(t)})
}

func showTemplateCDROM(c *rest.Call, t *model.Template) error {
	if c.IDs[1] != model.ZeroID {
		return fault.ErrNotFound
	}
	return rest.Show(c, cdromOfTemplate(t))
}

func (d *templateCDROM) Render(*model.Caller) *wire.Element {
	e := d.Ref("cdrom").Add(d.template.Ref("template"))
	if file := d.template.Config.CDROM; file != "" {
		e.Set("file/@id", file)
	}
	return e
}
