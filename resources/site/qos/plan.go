package qos

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

var (
	inbound  = schema.FieldsOf(attr.InboundAverage, attr.InboundPeak, attr.InboundBurst)
	outbound = schema.FieldsOf(attr.OutboundAverage, attr.OutboundPeak, attr.OutboundBurst)

	limitsOf = map[string]schema.Fields{
		site.CPUQoS: schema.FieldsOf(attr.CPULimit),
		site.StorageQoS: schema.FieldsOf(attr.IOPS, attr.ReadIOPS, attr.WriteIOPS,
			attr.Throughput, attr.ReadThroughput, attr.WriteThroughput),
		site.NetworkQoS:     slices.Concat(inbound, outbound),
		site.HostNetworkQoS: schema.FieldsOf(attr.LinkShare, attr.UpperLimit, attr.RealTime),
	}
)

// validate counts a limit that is not known yet as set where one is needed, and as unset where one is in the way.
func validate(config model, d *schema.Diagnostics) {
	given := declared.NotNull(config)
	known := given.Without(declared.Unknown(config))
	for _, qosType := range types {
		if foreign := known.Only(limitsOf[qosType]); config.Type.Or(qosType) != qosType && len(foreign) > 0 {
			d.Errorf(foreign[0], "Limit of another type", "A QoS of type %s ignores %s. Remove that, or set type = %q.",
				config.Type.Get(), foreign, qosType)
		}
	}
	needed := map[string]schema.Fields{site.CPUQoS: schema.FieldsOf(attr.CPULimit), site.HostNetworkQoS: schema.FieldsOf(attr.LinkShare)}
	if missing := needed[config.Type.Get()].Without(given); len(missing) > 0 {
		d.Errorf(missing[0], "Missing limit", "A QoS of type %s needs %s.", config.Type.Get(), missing)
	}
	for _, direction := range []schema.Fields{inbound, outbound} {
		if missing := direction.Without(given); len(missing) > 0 && len(known.Only(direction)) > 0 {
			d.Errorf(missing[0], "Missing limit", "%s go together. Set %s too.", direction, missing)
		}
	}
	refuseContradictions(config, d)
}

func refuseContradictions(m model, d *schema.Diagnostics) {
	exclusive := func(at schema.Location, kind string, total, read, write schema.Int) {
		if total.IsKnown() && (read.IsKnown() || write.IsKnown()) {
			d.Errorf(at, "Contradictory limits", "A QoS has either max_%s, or max_read_%[1]s and max_write_%[1]s.", kind)
		}
	}
	exclusive(attr.IOPS, "iops", m.IOPS, m.ReadIOPS, m.WriteIOPS)
	exclusive(attr.Throughput, "throughput", m.Throughput, m.ReadThroughput, m.WriteThroughput)
	ordered := func(lowField, highField schema.Field, low, high schema.Int) {
		if fields := schema.FieldsOf(lowField, highField); low.IsKnown() && high.IsKnown() && high.Get() < low.Get() {
			d.Errorf(fields[1], "Contradictory limits", "%s is %d, and cannot be below %s, which is %d.",
				fields[1].Name, high.Get(), fields[0].Name, low.Get())
		}
	}
	ordered(attr.InboundAverage, attr.InboundPeak, m.InboundAverage, m.InboundPeak)
	ordered(attr.OutboundAverage, attr.OutboundPeak, m.OutboundAverage, m.OutboundPeak)
	ordered(attr.RealTime, attr.UpperLimit, m.RealTime, m.UpperLimit)
}

// plan replaces a QoS that is to lose a limit which the engine cannot clear.
func plan(p *lifecycle.Plan[model]) {
	if p.Operation != lifecycle.Update {
		return
	}
	for _, removed := range declared.NotNull(p.Prior).Without(declared.NotNull(p.Planned)).Only(attr.UpperLimit, attr.RealTime) {
		p.ReplaceFor(removed)
	}
}

// check judges the manifest's limits together with those that an import found, which stay.
func check(_ context.Context, _ engine, p *lifecycle.Plan[model]) error {
	if p.Operation == lifecycle.Update {
		refuseContradictions(p.Planned, p.Diagnostics)
	}
	return nil
}
