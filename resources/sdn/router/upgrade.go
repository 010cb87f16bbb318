package router

import (
	"encoding/json"
	"fmt"
	"strings"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// from1x tells what a 1.x state held that is now resources of its own. Core shows no trace of the dropped attributes.
func from1x(stored lifecycle.Stored, d *schema.Diagnostics) {
	state := declared.Decode(stored.JSON())
	var old struct {
		Interfaces []struct {
			SubnetID string `json:"subnet_id"`
		} `json:"interface"`
		Rules []struct {
			Type       string `json:"type"`
			ExternalIP string `json:"external_ip"`
			LogicalIP  string `json:"logical_ip"`
		} `json:"nat_rule"`
	}
	_ = json.Unmarshal(stored.JSON(), &old) // a field of another type is left out
	var imports []string
	for _, entry := range old.Interfaces {
		imports = append(imports, fmt.Sprintf("  zvirt_router_interface  %s/%s", state.ID.Get(), entry.SubnetID))
	}
	for _, rule := range old.Rules {
		imports = append(imports, fmt.Sprintf("  zvirt_router_nat        %s/%s/%s/%s",
			state.ID.Get(), rule.Type, rule.ExternalIP, rule.LogicalIP))
	}
	if len(imports) > 0 {
		d.Warnf(nil, "Router interfaces and NAT rules are now resources",
			"Router %q keeps its interfaces and NAT rules, but no longer manages them. "+
				"Unless zvirt-migrate has done so, declare each one and import it with this id:\n\n%s",
			state.Name.Get(), strings.Join(imports, "\n"))
	}
}
