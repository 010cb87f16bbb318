package subnet

import (
	"terraform-provider-zvirt/resources"
)

// plan judges only what is to be written, since the service may hold anything.
func plan(p *resources.Plan[Model]) {
	written := p.Config
	if p.Action == resources.Update {
		written = p.Delta()
	}
	if written.CIDR = p.Planned.CIDR; written.CIDR.IsKnown() {
		_ = resources.Fields{}.Refuse(p.Diagnostics, written.toSDN("").Validate())
	}
}
