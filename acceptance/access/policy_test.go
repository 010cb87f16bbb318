package access

import (
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

func TestPoliciesThatTheEngineRulesOutFailThePlan(t *testing.T) {
	w := harness.New(t)
	storage := w.ByHand("POST", "/datacenters/"+w.Sim.IDs.DataCenter+"/qoss", `<qos><name>io</name><type>storage</type></qos>`)
	w.PlanFails(tf.Resource("zvirt_role", "odd", `name = "odd"`, `permits = ["fly"]`)+
		tf.Resource("zvirt_role", "user", `name = "UserRole"`, `permits = ["login"]`)+tf.Import("zvirt_role.user", "UserRole")+
		tf.Resource("zvirt_cpu_profile", "odd", `name = "odd"`, "cluster_id = local.cluster", `qos_id = "`+storage+`"`)+
		tf.Resource("zvirt_mac_pool", "odd", `name = "odd"`, `ranges = [{ from = "56:6f:59:00:00:00", to = "56:6f:59:00:00:01" }]`)).
		Says("does not know fly", "built into the engine", "is of type storage", `MAC pool "Default" has the range`)
}

func TestQoSThatLimitsOthersIsNotDestroyed(t *testing.T) {
	w := harness.New(t)
	qos := func(qosType string, limits ...string) string {
		return tf.Resource("zvirt_qos", qosType,
			append(limits, `name = "shared"`, "datacenter_id = \""+w.Sim.IDs.DataCenter+`"`, `type = "`+qosType+`"`)...)
	}
	w.Apply(qos("storage") + qos("hostnetwork", "outbound_average_linkshare = 10"))
	w.ByHand("POST", "/storagedomains/"+w.Sim.IDs.Data+"/diskprofiles",
		`<disk_profile><name>slow</name><qos id="`+w.ID("zvirt_qos.storage")+`"/></disk_profile>`)
	w.ByHand("POST", "/networks", `<network><name>backup</name><data_center id="`+w.Sim.IDs.DataCenter+`"/>
		<qos id="`+w.ID("zvirt_qos.hostnetwork")+`"/></network>`)
	untouched := w.Watch()
	w.ApplyFails("").Says(`lift the limits of disk profile "slow"`, `lift the limits of network "backup"`)
	untouched()
}
