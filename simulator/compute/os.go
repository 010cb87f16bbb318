package compute

import (
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

func renderOS(o model.GuestOS) *wire.Element {
	object := model.NewObject("operatingsystems", o.ID, o.Name)
	tpm := "unsupported"
	if o.Traits&model.NeedsTPM != 0 {
		tpm = "required"
	} else if o.Traits&model.TakesTPM != 0 {
		tpm = "supported"
	}
	return object.Element("operating_system").Remove("comment").Set("description", o.Title).
		Set("architecture", model.OSType(o.Name).Architecture()).Set("tpm_support", tpm)
}

func listOperatingSystems(c *rest.Call) error {
	return rest.ShowEach(c, "operating_systems", model.OperatingSystems, renderOS)
}

func showOperatingSystem(c *rest.Call) error {
	found := pick.First(model.OperatingSystems, func(o model.GuestOS) bool { return o.ID == c.IDs[0] })
	if found.ID == "" {
		return fault.ErrNotFound
	}
	return c.OK(renderOS(found))
}
