package group

import (
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/schema"
)

func validate(config model, d *schema.Diagnostics) {
	if config.Name.IsKnown() {
		_ = mapping.Paths{}.Refuse(d, sdn.SecurityGroup{Name: config.Name.Get()}.Validate())
	}
}

func plan(p *lifecycle.Plan[model]) {
	p.Planned.Defects = northbound.Defects{}
	if p.Operation == lifecycle.Update && p.Planned.Description == schema.Known("") && p.Prior.Description.Get() != "" {
		p.Errorf(attr.Description, "Description cannot be cleared",
			"The SDN service keeps a description once it is set. Give it another text, or remove the line.")
	}
}
