package site

import (
	"cmp"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
)

// settleLimits drops what the engine does not keep: the limits of other types, and those given as -1, but for a host network's.
func settleLimits(q *model.QoS) {
	for qosType, limits := range map[string][]**int64{
		"cpu":         {&q.CPULimit},
		"storage":     {&q.MaxIOPS, &q.MaxReadIOPS, &q.MaxWriteIOPS, &q.MaxThroughput, &q.MaxReadThroughput, &q.MaxWriteThroughput},
		"network":     {&q.InboundAverage, &q.InboundPeak, &q.InboundBurst, &q.OutboundAverage, &q.OutboundPeak, &q.OutboundBurst},
		"hostnetwork": {&q.LinkShare, &q.UpperLimit, &q.RealTime},
	} {
		for _, limit := range limits {
			if qosType != q.Type || qosType != "hostnetwork" && *limit != nil && **limit == -1 {
				*limit = nil
			}
		}
	}
}

func within(limit *int64, low, high int64) error {
	return fault.When(limit != nil && (*limit < low || *limit > high),
		fault.Invalid("~ Values are out of range\n(Legal range is: %d-%d).", low, high))
}

func isBelow(a, b *int64) bool { return a != nil && b != nil && *a < *b }

const maxAverageRate = 17179

func checkDirection(average, peak, burst *int64) error {
	return cmp.Or(within(average, 0, maxAverageRate), within(peak, 0, 34359), within(burst, 0, 10240),
		fault.When((average == nil) != (peak == nil) || (peak == nil) != (burst == nil),
			fault.Invalid("~ All three values are needed in order to define QoS on each network directions.")),
		fault.When(isBelow(peak, average), fault.Invalid("~ Peak cannot be set lower than Average.")))
}

// checkLimits has the rules of all types but storage.
func checkLimits(q *model.QoS) error {
	return cmp.Or(
		fault.When(q.Type == "cpu" && q.CPULimit == nil, fault.Invalid("~ QoS element has missing values.")),
		within(q.CPULimit, 1, 100),
		checkDirection(q.InboundAverage, q.InboundPeak, q.InboundBurst),
		checkDirection(q.OutboundAverage, q.OutboundPeak, q.OutboundBurst),
		within(q.LinkShare, 1, 100), within(q.UpperLimit, 1, maxAverageRate), within(q.RealTime, 1, maxAverageRate),
		fault.When(q.Type == "hostnetwork" && q.LinkShare == nil,
			fault.Invalid("~ Weighted share must be specified to complete QoS configuration.")),
		fault.When(isBelow(q.UpperLimit, q.RealTime),
			fault.Invalid("~ If both are provided, rate limit must not be lower than committed rate.")),
	)
}
