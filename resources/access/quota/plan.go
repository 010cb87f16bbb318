package quota

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
)

// check says when the limits that are being set will not bind.
func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation != lifecycle.Create && p.Operation != lifecycle.Update || !p.Changed(attr.VCPUs, attr.Memory, attr.Storage) {
		return nil
	}
	dataCenters, err := e.DataCenters.List(ctx)
	for _, dataCenter := range dataCenters {
		if dataCenter.ID == p.Planned.DataCenterID.Get() && dataCenter.QuotaMode != "enabled" {
			p.Warnf(attr.DataCenterID, "Quota not enforced",
				"The quota mode of data center %s is %q, so the limits of quota %s refuse nothing. "+
					"An administrator can set the mode to Enforced in the data center's settings.",
				dataCenter.Name, dataCenter.QuotaMode, p.Planned.Name.Get())
		}
	}
	return err
}
