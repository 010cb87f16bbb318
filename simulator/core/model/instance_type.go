package model

import "terraform-provider-zvirt/simulator/wire"

// InstanceType is a preset that overrides a VM's own size on every write.
type InstanceType struct {
	Object
	Memory  int64 `api:"memory"`
	Sockets int64 `api:"cpu/topology/sockets"`
}

func (t *InstanceType) Render(*Caller) *wire.Element { return t.Element("instance_type").Fill(t) }
