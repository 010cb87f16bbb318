package access

import (
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

func quotaLimits(w *harness.Workspace) []string {
	quota := "/datacenters/" + engine.IDs.DataCenter + "/quotas/" + w.ID("zvirt_quota.team")
	return slices.Concat(w.Shown(quota+"/quotaclusterlimits", "quota_cluster_limit/vcpu_limit", "quota_cluster_limit/memory_limit"),
		w.Shown(quota+"/quotastoragelimits", "quota_storage_limit/limit"))
}

func TestQuotaLimitsChangeOneByOneAndThoseOfThePortalAreKept(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.TeamQuota("vcpu_limit = 4", "memory_limit = 1.5 * local.GiB", "storage_limit = 0")).Says("Quota not enforced")
	harness.Equal(t, "limits", quotaLimits(w), []string{"4", "1.5", "0"})

	w.Sim.SetQuotaMode("enabled")
	w.Apply(tf.TeamQuota("memory_limit = 1.5 * local.GiB", "storage_grace_percent = 5")).Omits("Quota not enforced")
	harness.Equal(t, "limits", quotaLimits(w), []string{"-1", "1.5", "-1"})

	w.Sim.NarrowQuota(w.ID("zvirt_quota.team"), engine.IDs.Cluster, 2)
	w.Fails("apply", "-auto-approve").Says("limits for single clusters")
	w.Apply(tf.TeamQuota("storage_limit = local.GiB"))
	harness.Equal(t, "limits", quotaLimits(w), []string{"2", "-1.0", "1"})

	w.PlanFails(tf.TeamQuota("memory_limit = 64", "cluster_grace_percent = 0")).Says("makes whole MiB", "cluster_grace_percent")
	w.Write(tf.TeamQuota())
	w.Sim.SetQuotaMode("disabled")
	w.Destroy()
}

func TestExhaustedQuotaIsAPromptErrorForVMsAndDisks(t *testing.T) {
	w := harness.New(t)
	w.Sim.SetQuotaMode("enabled")
	w.Baseline()
	const counted = "quota_id = zvirt_quota.team.id"
	fitting := tf.TeamQuota("vcpu_limit = 1", "storage_limit = 20 * local.GiB", "storage_grace_percent = 1") +
		tf.LinuxVM("a", counted) + tf.LinuxVM("b", counted, "clone = true", `power_state = "down"`)
	w.Apply(fitting)
	for _, vm := range []string{"a", "b"} {
		harness.Equal(t, "the quota of a native disk",
			w.Shown("/disks/"+w.Attr("zvirt_vm."+vm, "disks.boot.id"), "quota/@id"), []string{w.ID("zvirt_quota.team")})
	}

	w.Forget()
	output := w.ApplyFails(strings.Replace(fitting, `"down"`, `"up"`, 1)+
		tf.LinuxVM("c", counted, `power_state = "down"`)+tf.DataDisk("d", counted), "-json")
	for address, refusal := range map[string]string{
		"zvirt_vm.b": "raise its vcpu_limit", "zvirt_vm.c": "The quota is exhausted", "zvirt_disk.d": "The quota is exhausted",
	} {
		warned, told := output.Told("warning")[address], output.Told("error")[address]
		if !strings.Contains(warned, "Over quota") || !strings.Contains(told, refusal) {
			t.Errorf("%s was warned %q, and told %q", address, warned, told)
		}
	}
	harness.Equal(t, "requests, none repeated", slices.Sorted(slices.Values(w.Writes())), []string{"POST /disks", "POST /vms"})
	w.Destroy()
}
