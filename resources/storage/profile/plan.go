package profile

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/site/domain"
	"terraform-provider-zvirt/schema"
)

func validate(config model, d *schema.Diagnostics) {
	limits, path := config.IOTune.Get(), schema.At(attr.IOTune)
	// The CLIs drop a misspelt name inside an object without a word.
	if config.IOTune.IsKnown() && limits == (Limits{}) {
		d.Errorf(path, "No limit set", "iotune sets none of max_iops, max_read_iops, max_write_iops, "+
			"max_throughput, max_read_throughput and max_write_throughput. "+
			"Check the spelling, or remove iotune.")
	}
	exclusive := func(at schema.Location, kind string, total, read, write schema.Int) {
		if total.IsKnown() && (read.IsKnown() || write.IsKnown()) {
			d.Errorf(path.At(at), "Contradictory limits", "Set either max_%s, or max_read_%[1]s and max_write_%[1]s.", kind)
		}
	}
	exclusive(limitsAttr.IOPS, "iops", limits.IOPS, limits.ReadIOPS, limits.WriteIOPS)
	exclusive(limitsAttr.Throughput, "throughput", limits.Throughput, limits.ReadThroughput, limits.WriteThroughput)
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation != lifecycle.Create || !p.Planned.StorageDomainID.IsKnown() {
		return nil
	}
	_, err := domain.ForDisks(ctx, e.StorageDomains, p.Diagnostics, schema.At(attr.StorageDomainID), p.Planned.StorageDomainID.Get())
	return err
}
