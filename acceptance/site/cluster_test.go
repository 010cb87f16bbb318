package site

import (
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

var ownCluster = tf.Resource("zvirt_datacenter", "own", `name = "own"`) +
	tf.Resource("zvirt_cluster", "own", `name = "own"`, "datacenter_id = zvirt_datacenter.own.id")

// ownDomain lets that data center have VMs.
var ownDomain = tf.Resource("zvirt_storage_domain", "it", `name = "new"`, "datacenter_id = zvirt_datacenter.own.id",
	"host_id = zvirt_host.a.id", nfs)

func TestDataCenterIsNotDestroyedWithOthersVMs(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.Resource("zvirt_datacenter", "own", `name = "own"`))
	w.Plan("", "-out=saved")
	cluster := w.ByHand("POST", "/clusters", `<cluster><name>theirs</name><data_center><name>own</name></data_center></cluster>`)
	w.Fails("apply", "saved").Says(`it has cluster "theirs", so it was kept`)
	w.PlanFails("").Says("The data center is not empty", `cluster "theirs"`)
	w.ByHand("DELETE", "/clusters/"+cluster, "")
	w.Destroy()
}

func TestClusterChangeNamesRunningVMsAndIsNoDriftOnThem(t *testing.T) {
	w := harness.New(t)
	manifest := ownCluster + ownHost("a") +
		ownDomain +
		tf.Resource("zvirt_vm", "web", `name = "web"`, "cluster_id = zvirt_cluster.own.id", "depends_on = [zvirt_storage_domain.it]",
			"template_id = local.blank", `boot_order = ["network"]`, "nic = { nic1 = {} }", `power_state = "up"`)
	w.Apply(manifest).Omits("VMs will wait")
	w.Forget()
	w.Apply(replaced(t, manifest, "datacenter_id =", "cpu_type = \"Intel Skylake Server Family\"\ndatacenter_id =")).
		Says("VMs will wait for a restart", `VM "web"`)
	harness.Equal(t, "the VM waits", w.Shown("/vms/"+w.ID("zvirt_vm.web"), "status", "next_run_configuration_exists"),
		[]string{"up", "true"})
	harness.Equal(t, "writes to VMs", sent(w, "", "/vms"), 0)
	w.PlanFails(replaced(t, manifest, "datacenter_id =", "switch_type = \"ovs\"\ndatacenter_id =")).Says("The cluster has hosts")
	w.PlanFails(replaced(t, manifest, "datacenter_id =", "scheduling_policy = \"even\"\ndatacenter_id =")).Says("evenly_distributed")
	w.Write(manifest)
	w.Destroy()
}
