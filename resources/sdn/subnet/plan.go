package subnet

import (
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
)

// plan judges only what is to be written, since the service may hold anything.
func plan(p *lifecycle.Plan[model]) {
	written := p.Config
	if p.Operation == lifecycle.Update {
		written = p.Delta()
	}
	if written.CIDR = p.Planned.CIDR; written.CIDR.IsKnown() {
		_ = mapping.Paths{}.Refuse(p.Diagnostics, written.toSDN("").Validate())
	}
}
