package site

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

func ownHost(name string, lines ...string) string {
	return tf.Resource("zvirt_host", name, append(lines, `name = "`+name+`"`, `address = "`+name+`.example.com"`, "cluster_id = zvirt_cluster.own.id")...)
}

// runningVM makes by hand a VM that runs on host a.
func runningVM(w *harness.Workspace, settings string) string {
	id := w.ByHand("POST", "/vms", `<vm><name>theirs</name><cluster><name>own</name></cluster><template><name>Blank</name></template>
		<os><boot><devices><device>network</device></devices></boot></os>`+settings+`</vm>`)
	w.ByHand("POST", "/vms/"+id+"/nics", `<nic><name>nic1</name></nic>`)
	w.ByHand("POST", "/vms/"+id+"/start", "<action/>")
	return "/vms/" + id
}

func placement(w *harness.Workspace, affinity string) string {
	return `<placement_policy><affinity>` + affinity + `</affinity><hosts><host id="` + w.ID("zvirt_host.a") + `"/></hosts></placement_policy>`
}

const inMaintenance = `state = "maintenance"`

func TestVMsMigrateForMaintenanceAndNoneIsStopped(t *testing.T) {
	w := harness.New(t)
	w.Apply(ownCluster + ownHost("a"))
	vm := runningVM(w, "")
	w.ApplyFails(ownCluster + ownHost("a", inMaintenance)).Says(`no other host of its cluster stays up to take VM "theirs"`)
	w.Apply(ownCluster + ownHost("a") + ownHost("b"))

	w.Apply(ownCluster + ownHost("a", inMaintenance) + ownHost("b")).Says(`First VM "theirs" will migrate`)
	harness.Equal(t, "the VM", w.Shown(vm, "status", "host/@id"), []string{"up", w.ID("zvirt_host.b")})
	w.ApplyFails(ownCluster + ownHost("a", inMaintenance)).Says("no other host")
	harness.Equal(t, "the VM", w.Shown(vm, "status", "host/@id"), []string{"up", w.ID("zvirt_host.b")})
	shows(t, w, "/hosts/"+w.ID("zvirt_host.b"), "status=up")

	w.ByHand("POST", vm+"/stop", "<action/>")
	w.ByHand("DELETE", vm, "")
	w.Destroy()
}

func TestRefusedMaintenanceLeavesTheHostInService(t *testing.T) {
	w := harness.New(t)
	w.Apply(ownCluster + ownHost("a") + ownHost("b"))
	wanted := ownCluster + ownHost("a", inMaintenance) + ownHost("b")
	for affinity, cause := range map[string]string{"pinned": "the engine may not migrate", "migratable": "no host that satisfies"} {
		vm := runningVM(w, placement(w, affinity))
		w.ApplyFails(wanted).Says(cause)
		shows(t, w, "/hosts/"+w.ID("zvirt_host.a"), "status=up")
		harness.Equal(t, "the state", w.Attr("zvirt_host.a", "state"), "up")
		w.ByHand("POST", vm+"/stop", "<action/>")
		w.ByHand("DELETE", vm, "")
	}
	w.Destroy()
}

func TestPasswordsReachTheEngineButNoStateOrLog(t *testing.T) {
	w := harness.New(t)
	w.Env = append(w.Env, "TF_LOG_PROVIDER=trace", "TF_LOG_PATH="+w.Path("log"))
	manifest := func(fencePassword string, version int, comment string) string {
		return ownCluster + ownHost("a", `root_password_wo = "root<secret"`, `comment = "`+comment+`"`, fmt.Sprintf(
			`fence_agents = [{ type = "ipmilan", address = "192.0.2.61", username = "admin", password_wo = %q, password_wo_version = %d }]`,
			fencePassword, version)) +
			tf.Resource("zvirt_storage_domain", "it", `name = "san"`, "datacenter_id = zvirt_datacenter.own.id", "host_id = zvirt_host.a.id",
				fmt.Sprintf(`iscsi = { address = "192.0.2.200", target = %q, lun_ids = [%q], chap_username = "u", chap_password_wo = "chap-secret" }`,
					w.Sim.IDs.SpareTarget, w.Sim.IDs.SpareLUNs[0]))
	}
	w.Apply(manifest("first-secret", 1, "one"))
	host := "/hosts/" + w.ID("zvirt_host.a")

	// Any edit of a host gives its agents new ids.
	w.Apply(manifest("second-secret", 1, "two"))
	shows(t, w, host, "agent/password=first-secret", "power_management/enabled=true")
	w.Apply(manifest("second-secret", 2, "two"))
	shows(t, w, host, "agent/password=second-secret")
	harness.Equal(t, "agents", strings.Count(w.Sim.State()[host], "agent/type="), 1)

	w.Log("log").Says("<root_password>***", "<password>***").Omits("root&lt;secret", "first-secret", "second-secret", "chap-secret")
	w.Log("terraform.tfstate").Omits("secret")
	w.Destroy()
}

func TestOneMachineIsNotTakenIntoTwoClusters(t *testing.T) {
	w := harness.New(t)
	w.ApplyFails(ownCluster + ownHost("HOST-01")).Says("already exists as " + w.Sim.IDs.Host1)
	w.Apply(ownCluster + replaced(t, ownHost("a"), `name = "a"`, `name = "host-01.example.com"`))
	w.Destroy()
}
