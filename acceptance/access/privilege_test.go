package access

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

const lacksPermission = "The user lacks a permission for this"

func TestLimitedUserManagesItsOwnVMsAndDisks(t *testing.T) {
	w := harness.New(t)
	w.AsLimitedUser()
	w.Env = append(w.Env, "ZVIRT_USERNAME="+engine.RealmUsername)
	quota := w.ByHand("POST", "/datacenters/"+engine.IDs.DataCenter+"/quotas", "<quota><name>team</name></quota>")
	grantByHand(w, "/datacenters/"+engine.IDs.DataCenter+"/quotas/"+quota,
		engine.IDs.QuotaConsumer, `<group id="`+engine.IDs.Developers+`"/>`)
	w.Sim.SetQuotaMode("enabled")
	w.Baseline()
	manifest := func(size int64, lines ...string) string {
		counted := fmt.Sprintf("quota_id = %q", quota)
		return `
data "zvirt_cluster" "this" { name = "Default" }
data "zvirt_template" "this" { name = "linux" }
data "zvirt_storage_domain" "this" { name = "data" }
data "zvirt_vnic_profile" "this" { name = "ovirtmgmt" }
` + tf.Resource("zvirt_vm", "web",
			append(lines, `name = "web"`, counted, "cluster_id = data.zvirt_cluster.this.id", "template_id = data.zvirt_template.this.id",
				"nic = { nic1 = { vnic_profile_id = data.zvirt_vnic_profile.this.id } }", tf.Block("initialization", `host_name = "web"`),
				tf.Block("disk_attachment", `alias = "boot"`, fmt.Sprintf("size = %d", 10*size)))...) +
			tf.Resource("zvirt_disk", "data", `alias = "data"`, counted,
				"storage_domain_id = data.zvirt_storage_domain.this.id", fmt.Sprintf("size = %d", size)) +
			tf.Resource("zvirt_disk_attachment", "data", "vm_id = zvirt_vm.web.id",
				"disk_id = zvirt_disk.data.id", `interface = "virtio_scsi"`)
	}
	w.Apply(manifest(harness.GiB, `wait_for_ip = "ipv4"`)).Omits("Plan not checked")

	w.Forget()
	changed := manifest(2*harness.GiB, "memory = 2 * local.GiB", "cpu_cores = 2", `comment = "mine"`) +
		tf.Resource("zvirt_permission", "team", fmt.Sprintf("role_id = %q", engine.IDs.UserRole),
			`principal_type = "group"`, `principal_name = "developers@internal-authz"`,
			`object_type = "vm"`, "object_id = zvirt_vm.web.id")
	w.Apply(changed).Omits("Plan not checked")
	vm := w.VM("web")
	harness.Equal(t, "power", w.Power("web"), harness.OneRestart)
	harness.Equal(t, "settings", w.Shown("/vms/"+vm.ID, "status", "cpu/topology/cores", "memory"),
		[]string{"up", "2", fmt.Sprint(2 * harness.GiB)})
	harness.Equal(t, "sizes", []int64{w.Disk(w.Attr("zvirt_vm.web", "disks.boot.id")).Size, w.Disk("data").Size},
		[]int64{20 * harness.GiB, 2 * harness.GiB})

	imports := tf.Import("zvirt_vm.web", "web") + tf.Import("zvirt_disk.data", "data") +
		tf.Import("zvirt_disk_attachment.data", vm.ID+"/"+w.Disk("data").ID)
	w.Must("state", "rm", "zvirt_vm.web", "zvirt_disk.data", "zvirt_disk_attachment.data")
	w.Forget()
	w.Apply(changed+imports).Says("3 imported, 0 added", "0 destroyed")
	harness.Equal(t, "writes", w.Writes(), nil)
	w.Destroy()
}

func TestMissingRightIsNamedAsSuch(t *testing.T) {
	w := harness.New(t)
	w.AsLimitedUser()
	ids := engine.IDs
	quota := w.ByHand("POST", "/datacenters/"+ids.DataCenter+"/quotas", "<quota><name>theirs</name></quota>")
	group := w.ByHand("POST", "/clusters/"+ids.Cluster+"/affinitygroups", "<affinity_group><name>theirs</name></affinity_group>")
	private := w.ByHand("POST", "/vnicprofiles", `<vnic_profile><name>theirs</name><network id="`+ids.Network+`"/></vnic_profile>`)
	w.Sim.SetQuotaMode("enabled")
	w.Baseline()
	w.Apply(tf.DataDisk("moved"))

	w.PlanFails(tf.LinuxVM("wired", fmt.Sprintf("nic = { nic1 = { vnic_profile_id = %q } }", private))).
		Says("this user sees no such profile")
	refused := map[string]string{
		"zvirt_disk.moved":       strings.Replace(tf.DataDisk("moved"), "local.data", "local.data2", 1),
		"zvirt_disk.counted":     tf.DataDisk("counted", fmt.Sprintf("quota_id = %q", quota)),
		"zvirt_vm.counted":       tf.LinuxVM("counted", fmt.Sprintf("quota_id = %q", quota)),
		"zvirt_vm.member":        tf.LinuxVM("member", fmt.Sprintf("affinity_group_ids = [%q]", group)),
		"zvirt_network.x":        tf.Network("x", "x"),
		"zvirt_vnic_profile.x":   tf.Resource("zvirt_vnic_profile", "x", `name = "x"`, fmt.Sprintf("network_id = %q", ids.Network)),
		"zvirt_tag.x":            tf.Resource("zvirt_tag", "x", `name = "x"`),
		"zvirt_affinity_group.x": tf.Resource("zvirt_affinity_group", "x", `name = "x"`, "cluster_id = local.cluster"),
		"zvirt_quota.team":       tf.TeamQuota(),
		"zvirt_permission.x":     permissionOf("x", ids.UserRole, "group", "Everyone", "cluster", "local.cluster"),
	}
	told := w.ApplyFails(strings.Join(slices.Collect(maps.Values(refused)), ""), "-json").Told("error")
	for address := range refused {
		if !strings.Contains(told[address], lacksPermission) {
			t.Errorf("%s was told %q", address, told[address])
		}
	}
	w.Destroy()
}

func TestRefusedSignInIsExplained(t *testing.T) {
	w := harness.New(t)
	w.AsLimitedUser()
	w.Env = append(w.Env, "ZVIRT_USERNAME=dev@ovirt")
	const lookup = `data "zvirt_cluster" "this" { name = "Default" }`
	w.PlanFails(lookup).Says("No valid profile found", "admin@ovirt@internalsso with Keycloak")

	w.AsLimitedUser()
	w.ByHand("DELETE", "/permissions/"+w.Shown("/users/"+engine.IDs.Dev+"/permissions", "permission/@id")[0], "")
	w.PlanFails(lookup).Says("Cannot sign in", "not authorized to perform login").Omits("Check username and password")
}

func TestGrantsOfThePermissionsGuideAreEnoughForATeam(t *testing.T) {
	w := harness.New(t)
	guide, err := os.ReadFile("../../docs/guides/permissions.md")
	if err != nil {
		t.Fatal(err)
	}
	_, manifest, _ := strings.Cut(string(guide), "```terraform")
	manifest, _, _ = strings.Cut(manifest, "```")
	w.ByHand("DELETE", "/permissions/"+w.Shown("/users/"+engine.IDs.Dev+"/permissions", "permission/@id")[0], "")
	w.Sim.SetQuotaMode("enabled")
	w.Apply(manifest)
	counted := fmt.Sprintf("quota_id = %q", w.ID("zvirt_quota.team"))

	w.WriteFile("terraform.tfstate", "")
	w.Baseline()
	w.AsLimitedUser()
	w.Apply(tf.DataDisk("data", counted) +
		tf.LinuxVM("web", counted, tf.OneNIC, tf.Block("disk_attachment", "disk_id = zvirt_disk.data.id")))
	harness.Equal(t, "status", w.Shown("/vms/"+w.VM("web").ID, "status"), []string{"up"})
	w.Destroy()
}
