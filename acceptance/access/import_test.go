package access

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

func TestGovernanceBuiltByHandIsImportedToAnEmptyPlan(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		ids := engine.IDs
		quotas, groups := "/datacenters/"+ids.DataCenter+"/quotas", "/clusters/"+ids.Cluster+"/affinitygroups"
		w.ByHand("POST", "/networks",
			`<network><name>Хранилище 1</name><usages/><mtu>9000</mtu><vlan id="0"/><data_center id="`+ids.DataCenter+`"/></network>`)
		w.ByHand("POST", "/vnicprofiles",
			`<vnic_profile><name>sriov</name><pass_through><mode>enabled</mode></pass_through><network id="`+
				ids.Network+`"/></vnic_profile>`)
		top := w.ByHand("POST", "/tags", "<tag><name>top</name></tag>")
		w.ByHand("POST", "/tags", `<tag><name>sub</name><parent id="`+top+`"/></tag>`)
		w.ByHand("POST", groups,
			`<affinity_group><name>licensed</name><priority>2.5</priority>
			<hosts_rule><positive>true</positive></hosts_rule><hosts><host id="`+ids.Host1+`"/></hosts></affinity_group>`)
		quota := w.ByHand("POST", quotas, "<quota><name>team</name></quota>")
		w.ByHand("POST", quotas+"/"+quota+"/quotastoragelimits", "<quota_storage_limit><limit>50</limit></quota_storage_limit>")
		w.Sim.NarrowQuota(quota, ids.Cluster, 8)
		onQuota := grantByHand(w, quotas+"/"+quota, ids.QuotaConsumer, `<group id="`+ids.Everyone+`"/>`)
		onSystem := grantByHand(w, "", ids.UserRole, `<user id="`+ids.Dev+`"/>`)
		untouched := w.Watch()

		var imports string
		for address, id := range map[string]string{
			"network.management": strings.ToUpper(ids.DataCenter) + "/ovirtmgmt", "network.storage": "Хранилище 1",
			"vnic_profile.management": ids.VNICProfile, "vnic_profile.sriov": ids.Network + "/sriov", "tag.top": top, "tag.sub": "sub",
			"affinity_group.licensed": ids.Cluster + "/licensed", "quota.team": "team",
			"permission.quota": "quota/" + quota + "/" + onQuota, "permission.system": "system/" + onSystem,
		} {
			imports += tf.Import("zvirt_"+address, id)
		}
		const onlyImports = "10 to import, 0 to add, 0 to change, 0 to destroy"
		w.Plan(imports, "-generate-config-out=generated.tf").Says(onlyImports)
		w.Apply(imports).Says(onlyImports)
		untouched()
		for path, want := range map[string]string{
			"network.management required_cluster_ids.1":   ids.SecondaryCluster,
			"network.storage vlan_id":                     "0",
			"network.storage vm_network":                  "false",
			"vnic_profile.management network_filter":      "vdsm-no-mac-spoofing",
			"vnic_profile.sriov pass_through":             "true",
			"tag.sub parent_id":                           top,
			"affinity_group.licensed hosts_rule.affinity": "positive",
			"affinity_group.licensed priority":            "2.5",
			"quota.team storage_limit":                    fmt.Sprint(50 * harness.GiB),
			"permission.quota principal_name":             "Everyone",
			"permission.system principal_name":            "dev@internal-authz",
		} {
			address, attribute, _ := strings.Cut(path, " ")
			harness.Equal(t, path, w.Attr("zvirt_"+address, attribute), want)
		}
	})
}
