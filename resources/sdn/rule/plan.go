package rule

import (
	"context"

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
	if err == nil && (config.PortMin.IsKnown() || config.PortMax.IsKnown()) && rule.PortMin == 0 && rule.PortMax == 0 && !rule.IsICMP() {
		err = client.Invalid("port_range_min", "and port_range_max set no limit, since the SDN service ignores 0. "+
			"Leave them out to allow the whole protocol")
	}
	_ = mapping.Paths{}.Refuse(p.Diagnostics, err)
}

// spellings holds, for the meaning of each rule that this run is to make, how its protocol is written.
var spellings lifecycle.Facts[string, string]

// check refuses a rule that the group has, or gets, under another spelling.
func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation != lifecycle.Create || !p.Config.isKnown() || p.Config.EtherType.IsUnknown() {
		return nil
	}
	rule := p.Config.toSDN()
	if spellings.Add(e.Run, rule.Meaning(), rule.Protocol); spellings.Get(e.Run, rule.Meaning()) != rule.Protocol {
		p.Errorf(attr.Protocol, "Same rule twice", "This plan gives the group the same rule with protocol %q and with %q. Remove one.",
			spellings.Get(e.Run, rule.Meaning()), rule.Protocol)
		return nil
	}
	id, err := conflict(ctx, e, p.Config)
	if id != "" && id != p.Predecessor && !e.AdoptExisting {
		e.Need(p.Diagnostics, id, rule.Meaning(), "makes a rule that allows just what rule "+id+" does, of which a group can have one")
	}
	return err
}

// isKnown reports whether all that the rule does is known.
func (m model) isKnown() bool {
	return !declared.Unknown(m).Has(matching, attr.GroupID, attr.RemoteGroupID)
}
