package model

import "terraform-provider-zvirt/simulator/wire"

type QoS struct {
	Object
	DataCenter *DataCenter

	Type               string `api:"type" enum:"storage network cpu hostnetwork"`
	MaxIOPS            *int64 `api:"max_iops"`
	MaxReadIOPS        *int64 `api:"max_read_iops"`
	MaxWriteIOPS       *int64 `api:"max_write_iops"`
	MaxThroughput      *int64 `api:"max_throughput"`
	MaxReadThroughput  *int64 `api:"max_read_throughput"`
	MaxWriteThroughput *int64 `api:"max_write_throughput"`
	InboundAverage     *int64 `api:"inbound_average"`
	InboundPeak        *int64 `api:"inbound_peak"`
	InboundBurst       *int64 `api:"inbound_burst"`
	OutboundAverage    *int64 `api:"outbound_average"`
	OutboundPeak       *int64 `api:"outbound_peak"`
	OutboundBurst      *int64 `api:"outbound_burst"`
	CPULimit           *int64 `api:"cpu_limit"`
	LinkShare          *int64 `api:"outbound_average_linkshare"`
	UpperLimit         *int64 `api:"outbound_average_upperlimit"`
	RealTime           *int64 `api:"outbound_average_realtime"`
}

func (st *Store) QoSsOf(dc *DataCenter) []*QoS {
	return st.QoSs.Where(func(q *QoS) bool { return q.DataCenter == dc })
}

func (q *QoS) Parents() []Entity { return []Entity{q.DataCenter} }

func (q *QoS) Render(*Caller) *wire.Element {
	return q.Element("qos").Fill(q).Remove("comment").Add(q.DataCenter.Ref("data_center"))
}
