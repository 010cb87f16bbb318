package live

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
)

// lookup is a data source that must find the object at path in the API.
type lookup struct {
	kind, path string
	// by is the argument that takes the object's name, or what the API shows at nameAt. Both default to "name".
	by, nameAt string
	narrowed   string
	// same pairs attributes with the paths at which the API shows their values.
	same          map[string]string
	administrator bool
}

const (
	inDataCenter = "datacenter_id = local.datacenter"
	inCluster    = "cluster_id = local.cluster"
	onDomain     = "storage_domain_id = local.data"
	byPattern    = "name_pattern"

	vmPath   = "/vms/${zvirt_vm.this.id}"
	diskPath = "/disks/${zvirt_disk.this.id}"
)

var lookups = []lookup{
	{kind: "zvirt_datacenter", path: "/datacenters/${local.datacenter}",
		same: map[string]string{"status": "status", "quota_mode": "quota_mode", "local": "local"}},
	{kind: "zvirt_cluster", path: "/clusters/${local.cluster}",
		same: map[string]string{"datacenter_id": "data_center/@id", "architecture": "cpu/architecture"}},
	{kind: "zvirt_host", path: "/hosts/${local.host1}", administrator: true,
		same: map[string]string{"cluster_id": "cluster/@id", "address": "address", "memory": "memory", "status": "status"}},
	{kind: "zvirt_hosts", path: "/hosts/${local.host1}", by: byPattern, narrowed: inCluster, administrator: true,
		same: map[string]string{"hosts.address": "address"}},
	{kind: "zvirt_storage_domain", path: "/storagedomains/${local.data}", narrowed: inDataCenter,
		same: map[string]string{"type": "type", "storage_type": "storage/type"}},
	{kind: "zvirt_storage_domains", path: "/storagedomains/${local.data}", by: byPattern, narrowed: inDataCenter,
		same: map[string]string{"storage_domains.storage_type": "storage/type"}},
	{kind: "zvirt_network", path: "/networks/${local.network}", narrowed: inCluster,
		same: map[string]string{"datacenter_id": "data_center/@id", "vlan_id": "vlan/@id"}},
	{kind: "zvirt_vnic_profile", path: "/vnicprofiles/${local.profile}", narrowed: inCluster,
		same: map[string]string{"network_id": "network/@id"}},
	{kind: "zvirt_template", path: "/templates/${local.linux}", narrowed: inCluster,
		same: map[string]string{"memory": "memory", "os_type": "os/type", "version_number": "version/version_number"}},
	{kind: "zvirt_templates", path: "/templates/${local.blank}", by: byPattern,
		same: map[string]string{"templates.memory": "memory"}},
	{kind: "zvirt_role", path: "/roles/00000000-0000-0000-0001-000000000001",
		same: map[string]string{"administrative": "administrative"}},
	{kind: "zvirt_user", path: "/users/${local.user}", nameAt: "user_name", administrator: true,
		same: map[string]string{"full_name": "user_name"}},
	{kind: "zvirt_group", path: "/groups/eee00000-0000-0000-0000-123456789eee", administrator: true},
	{kind: "zvirt_quota", path: "/datacenters/${local.datacenter}/quotas/${local.quota}", narrowed: inDataCenter, administrator: true},
	{kind: "zvirt_tag", path: "/tags/${zvirt_tag.this.id}", administrator: true},
	{kind: "zvirt_vm_pool", path: "/vmpools/${zvirt_vm_pool.this.id}", administrator: true},
	{kind: "zvirt_affinity_label", path: "/affinitylabels/${local.label}", administrator: true},
	{kind: "zvirt_affinity_group", path: "/clusters/${local.cluster}/affinitygroups/${local.affinity_group}", administrator: true,
		same: map[string]string{"cluster_id": "cluster/@id"}},
	{kind: "zvirt_disk_profile", path: "/diskprofiles/${local.disk_profile}", narrowed: onDomain, administrator: true},
	{kind: "zvirt_cpu_profile", path: "/cpuprofiles/${local.cpu_profile}", narrowed: inCluster, administrator: true},
	{kind: "zvirt_mac_pool", path: "/macpools/58ca604b-017d-0374-0220-00000000014e", administrator: true},
	{kind: "zvirt_qos", path: "/datacenters/${local.datacenter}/qoss/${local.qos}", narrowed: inDataCenter, administrator: true,
		same: map[string]string{"type": "type"}},
	{kind: "zvirt_instance_type", path: "/instancetypes/${local.small}"},
	{kind: "zvirt_vm", path: vmPath,
		same: map[string]string{"memory": "memory", "status": "status", "template_id": "template/@id"}},
	{kind: "zvirt_vms", path: vmPath, by: byPattern, narrowed: inCluster,
		same: map[string]string{"vms.cpu_cores": "cpu/topology/cores"}},
	{kind: "zvirt_disk", path: diskPath,
		same: map[string]string{"size": "provisioned_size", "storage_domain_id": "storage_domains/storage_domain/@id"}},
	{kind: "zvirt_disks", path: diskPath, by: byPattern, narrowed: onDomain,
		same: map[string]string{"disks.format": "format"}},
}

func TestDataSources(t *testing.T) {
	target.forAccounts(t, func(t *testing.T, as *account) {
		s := target.begin(t, as, "Data source", 0)
		allowed := slices.DeleteFunc(slices.Clone(lookups), func(l lookup) bool {
			return !target.allows(as, "Data source: "+l.kind, needs{administrator: l.administrator})
		})
		manifest, objects := vmBlock(off)+diskBlock(1), map[string]cases.View{}
		if as.administrator {
			manifest += resource("zvirt_tag", `name = "${local.prefix}tag"`) +
				resource("zvirt_vm_pool", cases.Lines(`name = "${local.prefix}pool"`, inCluster, "template_id = local.linux", "size = 1"))
		}
		s.check("read them all", func() {
			s.apply(manifest)
			for _, l := range allowed {
				s.locals.Provide(s.witness, target.api, l.path)
				objects[l.kind] = s.look(l.path)
				name := fmt.Sprintf("%s = %q", cmp.Or(l.by, "name"), objects[l.kind][cmp.Or(l.nameAt, "name")])
				manifest += cases.Block(fmt.Sprintf("data %q %q", l.kind, "this"), name, l.narrowed) + "\n"
			}
			s.apply(manifest)
		})
		for _, l := range allowed {
			s.check(l.kind, func() {
				object := objects[l.kind]
				want := cases.Facts{map[bool]string{false: "id", true: "ids"}[l.by == byPattern]: object["@id"]}
				for attribute, path := range l.same {
					want[attribute] = object[path]
				}
				if l.kind == "zvirt_template" {
					s.hasBootDisk(s.seen["data.zvirt_template.this"].state["disk_aliases"])
				}
				for attribute, value := range want {
					if got := s.seen["data."+l.kind+".this"].state[attribute]; got != value {
						s.Errorf("%s is %q, and the engine shows %q", attribute, got, value)
					}
				}
			})
		}
	})
}

// hasBootDisk checks the aliases of a template. An account that is not shown its disks gets none.
func (s *scenario) hasBootDisk(aliases string) {
	if !slices.Contains(strings.Split(aliases, ","), s.locals["boot"]) && (s.as.administrator || aliases != "") {
		s.Errorf("disk_aliases is %q, which lacks %q", aliases, s.locals["boot"])
	}
}
