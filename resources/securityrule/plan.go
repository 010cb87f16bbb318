package securityrule

import (
	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
)

func (m Model) hasUnknown(names ...string) bool {
	return declared.Store(declared.Pick(m, names...)).HasUnknown()
}

var matching = []string{"direction", "protocol", "port_range_min", "port_range_max", "remote_ip_prefix"}

// plan judges only a rule that is to be made, since the service may hold any.
func plan(p *resources.Plan[Model]) {
	config := p.Config
	if p.Action != resources.Create && p.Action != resources.Replace || config.hasUnknown(matching...) || config.EtherType.IsUnknown() {
		return
	}
	rule := config.toSDN()
	err := rule.Validate()
	// The service drops a 0, and with the last bound goes every limit.
	if err == nil && (config.PortMin.IsKnown() || config.PortMax.IsKnown()) && rule.PortMin == 0 && rule.PortMax == 0 {
		err = client.Invalid("port_range_min", "and port_range_max set no limit, since the SDN service ignores 0. Leave them out to allow the whole protocol")
	}
	_ = resources.Fields{}.Refuse(p.Diagnostics, err)
}
