package model

import "terraform-provider-zvirt/simulator/wire"

type DiskProfile struct {
	Object
	Domain *StorageDomain
	QoS    *QoS
}

func (p *DiskProfile) Parents() []Entity { return []Entity{p.Domain} }

func (p *DiskProfile) Render(*Caller) *wire.Element {
	return p.Element("disk_profile", "permissions").Remove("comment").Add(RefTo("qos", p.QoS), p.Domain.Ref("storage_domain"))
}
