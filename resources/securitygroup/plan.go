package securitygroup

import (
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func validate(config Model, d *schema.Diagnostics) {
	if config.Name.IsKnown() {
		_ = resources.Fields{}.Refuse(d, sdn.SecurityGroup{Name: config.Name.Get()}.Validate())
	}
}

func plan(p *resources.Plan[Model]) {
	if p.Action == resources.Update && p.Planned.Description == schema.Known("") && p.Prior.Description.Get() != "" {
		p.Errorf(schema.At("description"), "Description cannot be cleared", "The SDN service keeps a description once it is set. Give it another text, or remove the line.")
	}
}
