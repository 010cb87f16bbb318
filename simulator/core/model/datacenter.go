package model

import "terraform-provider-zvirt/simulator/wire"

// compatibility is the level of every data center and cluster.
var compatibility = struct {
	Major int64 `api:"version/major"`
	Minor int64 `api:"version/minor"`
}{4, 7}

type DataCenter struct {
	Object
	DefaultQuota *Quota

	QuotaMode string `api:"quota_mode" enum:"disabled audit enabled"`
}

func (d *DataCenter) Render(*Caller) *wire.Element {
	return d.Element("data_center", "clusters", "networks", "permissions", "qoss", "quotas", "storagedomains").
		Fill(d).Remove("comment", "description").Fill(&compatibility).Set("local", "false").Set("status", "up").Set("storage_format", "v5")
}
