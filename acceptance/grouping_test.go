package acceptance

import (
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator/engine"
)

func TestTagIsNotDestroyedWithChildrenThatOthersMade(t *testing.T) {
	w := harness.New(t)
	top := resource("zvirt_tag", "top", `name = "top"`)
	w.Apply(top + resource("zvirt_tag", "sub", `name = "отдел"`, "parent_id = zvirt_tag.top.id", `description = "a & b"`) + linuxVM("web", "tags = [zvirt_tag.sub.name]"))
	topID, sub := w.ID("zvirt_tag.top"), "/tags/"+w.ID("zvirt_tag.sub")
	harness.Equal(t, "tag", shown(w, sub, "parent/@id", "description"), []string{topID, "a & b"})

	rest := resource("zvirt_tag", "sub", `name = "renamed"`) + linuxVM("web", "tags = [zvirt_tag.sub.name]")
	w.Apply(top + rest)
	harness.Equal(t, "tag", shown(w, sub, "parent/@id", "description"), []string{"00000000-0000-0000-0000-000000000000", ""})
	harness.Equal(t, "the VM's tag", shown(w, "/vms/"+w.VM("web").ID+"/tags", "tag/name"), []string{"renamed"})

	foreign := w.ByHand("POST", "/tags", `<tag><name>foreign</name><parent id="`+topID+`"/></tag>`)
	w.ApplyFails(rest).Says("would delete the tags below it too (foreign)")
	w.ByHand("DELETE", "/tags/"+foreign, "")
	w.Destroy()
}

func TestAffinityGroupChangesKeepItsMembers(t *testing.T) {
	w := harness.New(t)
	manifest := func(lines ...string) string {
		member := "affinity_group_ids = [zvirt_affinity_group.db.id]"
		return resource("zvirt_affinity_group", "db", append(lines, "cluster_id = local.cluster")...) + linuxVM("a", member) + linuxVM("b", member)
	}
	w.Apply(manifest(`name = "db"`, `vms_rule = { affinity = "negative", enforcing = true }`))
	group := "/clusters/" + engine.IDs.Cluster + "/affinitygroups/" + w.ID("zvirt_affinity_group.db")
	if a, b := w.Attr("zvirt_vm.a", "host_id"), w.Attr("zvirt_vm.b", "host_id"); a == b {
		t.Errorf("both VMs run on host %s", a)
	}
	rules := []string{"vms_rule/enabled", "vms_rule/enforcing", "hosts_rule/enabled", "hosts_rule/positive", "hosts/host/@id", "priority"}
	for _, step := range []struct{ lines, want []string }{
		{
			[]string{`name = "base"`, "priority = 2.1", `vms_rule = { affinity = "negative" }`, `hosts_rule = { affinity = "positive" }`, "host_ids = [local.host2]"},
			[]string{"true", "false", "true", "true", engine.IDs.Host2, "2.1"},
		},
		{[]string{`name = "base"`}, []string{"false", "false", "false", "false", "", "1"}},
	} {
		w.Apply(manifest(step.lines...)).Says("0 added, 1 changed, 0 destroyed")
		harness.Equal(t, "rules", shown(w, group, rules...), step.want)
		harness.Equal(t, "members", len(w.Sim.Do("GET", group+"/vms", "").Children), 2)
	}
	w.Destroy()
}

func TestTagAndAffinityGroupMoveFromTheOVirtProvider(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		tag := w.ByHand("POST", "/tags", "<tag><name>web</name><description>Web tier</description></tag>")
		group := w.ByHand("POST", "/clusters/"+engine.IDs.Cluster+"/affinitygroups",
			"<affinity_group><name>web</name><vms_rule><enabled>true</enabled><positive>false</positive><enforcing>true</enforcing></vms_rule></affinity_group>")
		writeForeignState(w, "registry.terraform.io/ovirt/ovirt",
			foreign("ovirt_tag.web", `{"id": %q, "name": "web", "description": "Web tier"}`, tag),
			foreign("ovirt_affinity_group.web", `{"id": %q, "cluster_id": %q, "name": "web", "description": "", "priority": 5, "enforcing": false,
				"hosts_rule": [], "vms_rule": [{"affinity": "negative", "enforcing": true}]}`, group, engine.IDs.Cluster))
		w.Must("state", "replace-provider", "-auto-approve", "registry.terraform.io/ovirt/ovirt", harness.Address)
		w.Forget()
		w.Apply(resource("zvirt_tag", "web", `name = "web"`, `description = "Web tier"`) +
			resource("zvirt_affinity_group", "web", `name = "web"`, "cluster_id = local.cluster", `vms_rule = { affinity = "negative", enforcing = true }`) +
			block("moved", "from = ovirt_tag.web", "to = zvirt_tag.web") + "\n" + block("moved", "from = ovirt_affinity_group.web", "to = zvirt_affinity_group.web"),
		).Says("0 added, 0 changed, 0 destroyed")
		harness.Equal(t, "ids", []string{w.ID("zvirt_tag.web"), w.ID("zvirt_affinity_group.web")}, []string{tag, group})
		harness.Equal(t, "priority, which was never sent", w.Attr("zvirt_affinity_group.web", "priority"), "1")
		harness.Equal(t, "writes", w.Writes(), nil)
	})
}
