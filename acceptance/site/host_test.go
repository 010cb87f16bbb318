package site

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

func ownHost(name string, lines ...string) string {
	return tf.Resource("zvirt_host", name, append(lines, `name = "`+name+`"`, `address = "`+name+`.example.com"`,
		"cluster_id = zvirt_cluster.own.id")...)
}

// runningVM makes by hand a VM that runs on host a.
func runningVM(w *harness.Workspace, settings, nic string) string {
	id := w.ByHand("POST", "/vms", `<vm><name>theirs</name><cluster><name>own</name></cluster><template><name>Blank</name></template>
		<os><boot><devices><device>network</device></devices></boot></os>`+settings+`</vm>`)
	w.ByHand("POST", "/vms/"+id+"/nics", `<nic><name>nic1</name>`+nic+`</nic>`)
	w.ByHand("POST", "/vms/"+id+"/start", "<action/>")
	return "/vms/" + id
}

const inMaintenance = `state = "maintenance"`

func TestVMsMigrateForMaintenanceAndNoneIsStopped(t *testing.T) {
	w := harness.New(t)
	w.Apply(ownCluster + ownDomain + ownHost("a"))
	vm := runningVM(w, "", "")
	w.ApplyFails(ownCluster + ownDomain + ownHost("a", inMaintenance)).Says(`no other host of its cluster stays up to take VM "theirs"`)
	w.Apply(ownCluster + ownDomain + ownHost("a") + ownHost("b"))

	w.Apply(ownCluster + ownDomain + ownHost("a", inMaintenance) + ownHost("b")).Says(`First VM "theirs" will migrate`)
	harness.Equal(t, "the VM", w.Shown(vm, "status", "host/@id"), []string{"up", w.ID("zvirt_host.b")})
	w.ApplyFails(ownCluster + ownDomain + ownHost("a", inMaintenance)).Says("no other host")
	harness.Equal(t, "the VM", w.Shown(vm, "status", "host/@id"), []string{"up", w.ID("zvirt_host.b")})
	shows(t, w, "/hosts/"+w.ID("zvirt_host.b"), "status=up")

	w.ByHand("POST", vm+"/stop", "<action/>")
	w.ByHand("DELETE", vm, "")
	w.Apply(ownCluster + ownDomain + ownHost("a"))
	w.Destroy()
}

func TestPlanSaysThatMovingAllHostsLeavesNoneForAVM(t *testing.T) {
	w := harness.New(t)
	rest := ownCluster + ownDomain + tf.Resource("zvirt_cluster", "other", `name = "other"`, "datacenter_id = zvirt_datacenter.own.id")
	moved := func(name string) string {
		return replaced(t, ownHost(name), "zvirt_cluster.own", "zvirt_cluster.other")
	}
	w.Apply(rest + ownHost("a"))
	vm := runningVM(w, "", "")
	w.Apply(rest + ownHost("a") + ownHost("b"))

	for _, order := range [][2]string{{"a", "b"}, {"b", "a"}} {
		second := replaced(t, moved(order[1]), "cluster_id", "depends_on = [zvirt_host."+order[0]+"]\ncluster_id")
		w.Plan(rest + moved(order[0]) + second).Says(`no other host of its cluster stays up to take VM "theirs"`)
	}
	w.Apply(rest + moved("a") + ownHost("b")).Says(`First VM "theirs" will migrate`).Omits("no other host")
	harness.Equal(t, "the VM", w.Shown(vm, "status", "host/@id"), []string{"up", w.ID("zvirt_host.b")})

	w.ByHand("POST", vm+"/stop", "<action/>")
	w.ByHand("DELETE", vm, "")
	w.Destroy()
}

func TestRefusedMaintenanceLeavesTheHostInService(t *testing.T) {
	w := harness.New(t)
	rest := ownCluster + ownDomain + ownHost("b") + vlan("n", 10) + on("a", "n", "eth1") +
		tf.Resource("zvirt_vnic_profile", "n", `name = "n"`, "network_id = zvirt_network.n.id")
	w.Apply(rest + ownHost("a"))
	for cause, placement := range map[string]string{
		"the engine may not migrate": `<placement_policy><affinity>user_migratable</affinity></placement_policy>`,
		"no host that satisfies":     "", // host b lacks its network
	} {
		vm := runningVM(w, placement, `<vnic_profile id="`+w.ID("zvirt_vnic_profile.n")+`"/>`)
		w.ApplyFails(rest + ownHost("a", inMaintenance)).Says(cause)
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
			tf.Resource("zvirt_storage_domain", "it", `name = "san"`, "datacenter_id = zvirt_datacenter.own.id",
				"host_id = zvirt_host.a.id",
				fmt.Sprintf(`iscsi = { address = "192.0.2.200", target = %q, lun_ids = [%q]
					chap_username = "u", chap_password_wo = "chap-secret" }`,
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

func TestVMsLeaveADestroyedHostBeforeItsNetworksDo(t *testing.T) {
	w := harness.New(t)
	rest := ownCluster + strings.Replace(ownDomain, "zvirt_host.a", "zvirt_host.b", 1) + ownHost("b") + vlan("n", 10)
	w.Apply(rest + ownHost("a") + on("a", "n", "eth1"))
	vm := runningVM(w, `<placement_policy><hosts><host id="`+w.ID("zvirt_host.a")+`"/></hosts></placement_policy>`, "")
	w.Forget()
	w.Apply(rest)
	harness.Equal(t, "the first write is the deactivation", strings.HasSuffix(w.Writes()[0], "/deactivate"), true)
	harness.Equal(t, "the VM", w.Shown(vm, "status", "host/@id"), []string{"up", w.ID("zvirt_host.b")})
}
