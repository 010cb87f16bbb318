package model

import (
	"fmt"

	"terraform-provider-zvirt/simulator/wire"
)

// InstanceType is a preset that overrides a VM's own size on every write.
type InstanceType struct {
	Object
	Memory  int64 `api:"memory"`
	Sockets int64 `api:"cpu/topology/sockets"`
}

func (t *InstanceType) Render(*Caller) *wire.Element {
	return t.Element("instance_type").Fill(t).Set("cpu/topology/cores", "1").Set("cpu/topology/threads", "1").Set("io/threads", "0").
		Set("high_availability/enabled", "false").Set("high_availability/priority", "0").Set("placement_policy/affinity", "migratable").
		Set("memory_policy/ballooning", "true").Set("memory_policy/guaranteed", fmt.Sprint(t.Memory))
}
