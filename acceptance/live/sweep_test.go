package live

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
)

// everyKind has one of each kind that a run makes, in the state that is hardest to delete.
func everyKind() string {
	named := func(kind string, lines ...string) string {
		return resource(kind, cases.Lines(`name = "${local.prefix}x"`, cases.Lines(lines...)))
	}
	return vmBlock(`
		delete_protected   = true
		tags               = [local.tag_a]
		affinity_group_ids = [local.affinity_group]
		affinity_label_ids = [zvirt_affinity_label.this.id]
		cpu_profile_id     = local.cpu_profile
		quota_id           = local.quota
		disk_attachment { disk_id = zvirt_disk.this.id }`) +
		diskBlock(1, "disk_profile_id = zvirt_disk_profile.this.id") +
		resource("zvirt_snapshot", "vm_id = zvirt_vm.this.id\ndescription = \"x\"") +
		named("zvirt_template", "vm_id = zvirt_vm.this.id", "snapshot_id = zvirt_snapshot.this.id",
			"delete_protected = true") +
		named("zvirt_affinity_label", "host_ids = [local.host1]") +
		named("zvirt_vm_pool", "cluster_id = local.cluster", "template_id = local.linux", "size = 1") +
		named("zvirt_disk_profile", "storage_domain_id = local.data", "iotune = { max_iops = 100 }") +
		named("zvirt_network", "datacenter_id = local.datacenter", "cluster_ids = [local.cluster]") +
		named("zvirt_mac_pool", `ranges = [{ from = "${local.macs}:00", to = "${local.macs}:0f" }]`) +
		named("zvirt_qos", "datacenter_id = local.datacenter", `type = "cpu"`, "cpu_limit = 50") +
		named("zvirt_cpu_profile", "cluster_id = local.cluster", "qos_id = zvirt_qos.this.id") +
		named("zvirt_role", `permits = ["login"]`) +
		resource("zvirt_permission", cases.Lines("role_id = zvirt_role.this.id", `principal_type = "user"`, "principal_id = local.user",
			`object_type = "disk"`, "object_id = zvirt_disk.this.id")) +
		named("zvirt_vnic_profile", "network_id = local.network")
}

// sweptCollections are those in which the test must find something to sweep.
var sweptCollections = []string{
	"/vms", "/templates", "/disks", "/diskprofiles", "/vnicprofiles", "/networks", "/tags", "/vmpools", "/affinitylabels", "/cpuprofiles",
	"/clusters/${local.cluster}/affinitygroups", "/datacenters/${local.datacenter}/quotas",
	"/datacenters/${local.datacenter}/qoss", "/macpools", "/roles",
}

func TestCleanUp(t *testing.T) {
	target.require(t, target.account, "Clean-up", needs{administrator: true})
	s := target.begin(t, target.account, "Clean-up", 1)
	s.check("deletes every kind that a run makes", func() {
		s.apply(everyKind())
		profileID, bootID := s.ID("zvirt_disk_profile.this"), s.seen[theVM].vm["disks/"+s.locals["boot"]+"/@id"]
		harness.Equal(s.witness, "collections with its objects", s.holding(), sweptCollections)

		s.must(target.sweep(s.prefix+"other-", false))
		s.PlansNothing()

		s.must(target.sweep(s.prefix, false))
		harness.Equal(s.witness, "collections with its objects", s.holding(), nil)
		for path, id := range map[string]string{"/datacenters/${local.datacenter}/qoss": profileID, "/disks": bootID} {
			harness.Equal(s.witness, path+" holds what had no prefix", strings.Contains(fmt.Sprint(s.look(path)), id), false)
		}
	})
}

// holding lists the collections that have an object with the scenario's prefix.
func (s *scenario) holding() []string {
	return slices.DeleteFunc(slices.Clone(sweptCollections), func(path string) bool {
		return !strings.Contains(fmt.Sprint(s.look(path)), s.prefix)
	})
}
