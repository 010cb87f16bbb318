package compute

import (
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

func TestAffinityGroupChangesKeepItsMembers(t *testing.T) {
	w := harness.New(t)
	manifest := func(lines ...string) string {
		member := "affinity_group_ids = [zvirt_affinity_group.db.id]"
		return tf.Resource("zvirt_affinity_group", "db", append(lines, "cluster_id = local.cluster")...) +
			tf.LinuxVM("a", member) + tf.LinuxVM("b", member)
	}
	w.Apply(manifest(`name = "db"`, `vms_rule = { affinity = "negative", enforcing = true }`))
	group := "/clusters/" + engine.IDs.Cluster + "/affinitygroups/" + w.ID("zvirt_affinity_group.db")
	if a, b := w.Attr("zvirt_vm.a", "host_id"), w.Attr("zvirt_vm.b", "host_id"); a == b {
		t.Errorf("both VMs run on host %s", a)
	}
	rules := []string{"vms_rule/enabled", "vms_rule/enforcing", "hosts_rule/enabled", "hosts_rule/positive", "hosts/host/@id", "priority"}
	for _, step := range []struct{ lines, want []string }{
		{
			[]string{
				`name = "base"`, "priority = 2.1", `vms_rule = { affinity = "negative" }`,
				`hosts_rule = { affinity = "positive" }`, "host_ids = [local.host2]",
			},
			[]string{"true", "false", "true", "true", engine.IDs.Host2, "2.1"},
		},
		{[]string{`name = "base"`}, []string{"false", "false", "false", "false", "", "1"}},
	} {
		w.Apply(manifest(step.lines...)).Says("0 added, 1 changed, 0 destroyed")
		harness.Equal(t, "rules", w.Shown(group, rules...), step.want)
		harness.Equal(t, "members", len(w.Sim.Do("GET", group+"/vms", "").Children), 2)
	}
	w.Destroy()
}
