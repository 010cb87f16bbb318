package rule

import (
	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

var matching = schema.FieldsOf(attr.Direction, attr.Protocol, attr.PortMin, attr.PortMax, attr.RemotePrefix)

// plan judges only a rule that is to be made, since the service may hold any.
func plan(p *lifecycle.Plan[model]) {
	config := p.Config
	if p.Operation != lifecycle.Create && p.Operation != lifecycle.Replace || declared.Unknown(config).Has(matching, attr.EtherType) {
		return
	}
	rule := config.toSDN()
	err := rule.Validate()
	// The service drops a 0, and with the last bound goes every limit.
	if err == nil && (config.PortMin.IsKnown() || config.PortMax.IsKnown()) && rule.PortMin == 0 && rule.PortMax == 0 {
		err = client.Invalid("port_range_min", "and port_range_max set no limit, since the SDN service ignores 0. "+
			"Leave them out to allow the whole protocol")
	}
	_ = mapping.Paths{}.Refuse(p.Diagnostics, err)
}
