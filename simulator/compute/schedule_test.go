package compute_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestAMigrationHoldsUpEdits(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", "")
	r.Send("POST "+vm+"/migrate", Action)
	r.Refused(409, "is being migrated", "PUT "+vm, XML("vm/comment", "c"))
	r.Refused(409, "not Down, Up or Image-Locked", "POST "+vm+"/nics", XML("nic/name", "nic2"))
	r.Settle()
	r.Run("PUT "+vm, XML("vm/comment", "c"))
}

func TestSchedulingHonoursAffinity(t *testing.T) {
	r := NewRig(t)
	apart := XML("vms_rule", XML("positive", false), XML("enforcing", true))
	group := r.Create("/clusters/"+IDs.Cluster+"/affinitygroups", XML("affinity_group", XML("name", "apart"), apart))
	a, b, c := r.StoppedVM("a", ""), r.StoppedVM("b", ""), r.StoppedVM("c", "")
	for _, vm := range []string{a, b, c} {
		r.Run("POST "+group+"/vms", Ref("vm", vm))
	}
	r.Run("POST "+a+"/start", Action)
	r.Run("POST "+b+"/start", Action)
	r.Refused(409, "VmAffinityGroups", "POST "+c+"/start", Action)
	r.Refused(409, "VmAffinityGroups", "POST "+a+"/migrate", Action)
	r.Refused(400, "no hosts to use", "POST "+a+"/migrate", XML("action", Ref("host", IDs.Host1)))
	r.Run("DELETE "+group+b, "")
	r.Failing().Run("POST "+a+"/migrate", Action)
	r.Shows(r.Get(a), "status", "up", "host/@id", IDs.Host1)
	r.Run("POST "+a+"/migrate", Action)
	r.Shows(r.Get(a), "status", "up", "host/@id", IDs.Host2)
}
