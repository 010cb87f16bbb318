package sdn

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
)

func TestVMsSwapNamesAndFixedAddressesOneAtATime(t *testing.T) {
	w := harness.New(t)
	vm := func(block string, number, mac int) string {
		nic := nicOn("nic1", "app", fixedIP("app", fmt.Sprint("10.0.0.10", number)))
		nic = strings.Replace(nic, "{", fmt.Sprintf("{\nmac = \"56:6f:00:00:01:0%d\"", mac), 1)
		return tf.Resource("zvirt_vm", block, fmt.Sprintf(`name = "vm%d"`, number),
			"cluster_id = local.cluster", "template_id = local.linux", tf.Block("nic =", nic))
	}
	tier := tierOf("app", "10.0.0")
	w.Write(tier + vm("a", 1, 1) + vm("b", 2, 2))
	w.Must("apply", "-auto-approve")
	w.Apply(tier+vm("a", 2, 1)+vm("b", 1, 2), "-parallelism=1")
	harness.Equal(t, "ids", []string{w.VM("vm2").ID, w.VM("vm1").ID}, []string{w.ID("zvirt_vm.a"), w.ID("zvirt_vm.b")})
	harness.Equal(t, "addresses", []string{w.Port("vm1", "nic1").IP, w.Port("vm2", "nic1").IP}, []string{"10.0.0.101", "10.0.0.102"})

	w.PlanFails(tier+vm("a", 2, 2)+vm("b", 1, 1)).Says("MAC addresses cannot be swapped", "a third address")
	w.Apply(tier + vm("a", 2, 2) + vm("b", 1, 3))
}

func TestGroupKeepsItsRulesWhileAPortIsInIt(t *testing.T) {
	w := harness.New(t)
	manifest := func(group, ports string) string {
		id := "zvirt_security_group." + group + ".id"
		return tierOf("app", "10.0.0") + tf.Resource("zvirt_security_group", group, `name = "`+group+`"`) +
			tf.Resource("zvirt_security_group_rule", group, "count = length("+ports+")", "security_group_id = "+id, `direction = "ingress"`,
				`protocol = "tcp"`, "port_range_min = "+ports+"[count.index]", "port_range_max = "+ports+"[count.index]") +
			tf.LinuxVM("web", tf.Block("nic =", nicOn("nic1", "app", "security_group_ids = ["+id+"]")))
	}
	deletingRules := simulator.Match{Method: "DELETE", Func: func(r simulator.Request) bool { return strings.Contains(r.Path, "rules") }}
	w.Write(manifest("old", "[22, 80, 443]"))
	w.Must("apply", "-auto-approve")
	w.Apply(manifest("old", "[80, 443]"), "-parallelism=1")
	harness.Equal(t, "a shift deletes rules", len(w.Sim.Matching(deletingRules)) > 0, true)

	w.Forget()
	w.Apply(manifest("new", "[80, 443]"))
	harness.Equal(t, "rules deleted ahead of their group", len(w.Sim.Matching(deletingRules)), 0)
	harness.Equal(t, "the port's groups", w.Port("web", "nic1").Groups, []string{w.ID("zvirt_security_group.new")})
	w.Destroy()
}
