package quota

import (
	"context"

	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// check says when the limits that are being set will not bind.
func check(ctx context.Context, engine *resources.Engine, p *resources.Plan[model]) error {
	if p.Action != resources.Create && p.Action != resources.Update || !p.Changed("vcpu_limit", "memory_limit", "storage_limit") {
		return nil
	}
	dataCenters, err := engine.DataCenters(ctx)
	for _, dataCenter := range dataCenters {
		if dataCenter.ID == p.Planned.DataCenterID.Get() && dataCenter.QuotaMode != "enabled" {
			p.Warnf(schema.At("datacenter_id"), "Quota not enforced", "The quota mode of data center %s is %q, so the limits of quota %s refuse nothing. "+
				"An administrator can set the mode to Enforced in the data center's settings.", dataCenter.Name, dataCenter.QuotaMode, p.Planned.Name.Get())
		}
	}
	return err
}
