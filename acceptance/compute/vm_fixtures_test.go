package compute

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

const leased = "high_availability = true\nlease_storage_domain_id = local.data"

var ids = engine.IDs

// vmWith is a running VM whose usual lines give way to those in edit.
func vmWith(name, edit string, usual ...string) string {
	usual = append(usual, fmt.Sprintf("name = %q", name), `cluster_id = local.cluster`, `template_id = local.linux`, tf.OneNIC)
	return tf.Resource("zvirt_vm", name, append(slices.DeleteFunc(usual, func(line string) bool {
		attribute, _, _ := strings.Cut(line, " =")
		return strings.Contains("\n"+edit, "\n"+attribute+" =")
	}), edit)...)
}

// changeFixtures makes by hand what the edits of a VM refer to.
func changeFixtures(w *harness.Workspace) {
	w.ByHand("POST", "/tags", "<tag><name>a</name></tag>")
	w.ByHand("POST", "/tags", "<tag><name>b</name></tag>")
	iso := strings.Replace(byhand.DiskXML("install.iso"), "<format>cow</format>", "<format>raw</format><content_type>iso</content_type>", 1)
	w.WriteFile("fixtures.tf", fmt.Sprintf("locals {\nquota = %q\ngroup = %q\niso = %q\nspare1 = %q\nspare2 = %q\nspare3 = %q\n}\n",
		w.ByHand("POST", "/datacenters/"+ids.DataCenter+"/quotas", "<quota><name>team</name></quota>"),
		w.ByHand("POST", "/clusters/"+ids.Cluster+"/affinitygroups", "<affinity_group><name>together</name></affinity_group>"),
		w.ByHand("POST", "/disks", iso), w.ByHand("POST", "/disks", byhand.DiskXML("spare1")),
		w.ByHand("POST", "/disks", byhand.DiskXML("spare2")), w.ByHand("POST", "/disks", byhand.DiskXML("spare3"))))
	w.Baseline()
}
