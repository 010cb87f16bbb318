package resilience

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

func TestDiskGrownInThePortalBlocksNothing(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		manifest := func(gib int, line string) string {
			return tf.LinuxVM("web", tf.BootDisk(fmt.Sprintf("size = %d * local.GiB", gib)), line) + tf.DataDisk("data", line)
		}
		given(w, manifest(12, ""))
		for _, id := range []string{w.ID("zvirt_disk.data"), w.VM("web").Attachments[0].Disk.ID} {
			w.ByHand("PUT", "/disks/"+id, fmt.Sprintf("<disk><provisioned_size>%d</provisioned_size></disk>", 20*harness.GiB))
		}
		const edit = `description = "edited"`
		w.Apply(manifest(12, edit)).Says("Disk grown outside Terraform", "0 added, 2 changed, 0 destroyed")
		w.PlanFails(manifest(11, edit)).Says("A disk cannot shrink")
		w.Write(manifest(12, edit))
		w.Must("apply", "-auto-approve", "-replace=zvirt_disk.data")
		sizes := []int64{w.Disk("data").Size, w.VM("web").Attachments[0].Disk.Size}
		harness.Equal(t, "sizes", sizes, []int64{harness.GiB, 20 * harness.GiB})
		w.Destroy()
	})
}

func TestDriftThatCannotBeUndoneBlocksNoDestroy(t *testing.T) {
	w := harness.New(t)
	diskID := w.ByHand("POST", "/disks", byhand.DiskXML("data"))
	profileID := w.ByHand("POST", "/vnicprofiles", `<vnic_profile><name>own</name><network id="`+engine.IDs.Network+`"/></vnic_profile>`)
	block := tf.Block("disk_attachment", fmt.Sprintf("disk_id = %q", diskID))
	others := tf.LinuxVM("strict", `restart_policy = "never"`, "cpu_cores = 1")
	manifest := others + tf.LinuxVM("web", block, `power_state = "down"`) +
		tf.LinuxVM("gone", `power_state = "down"`, fmt.Sprintf("nic = { nic1 = { vnic_profile_id = %q } }", profileID))
	given(w, manifest)
	strict := w.VM("strict").ID
	w.ByHand("POST", "/vms/"+strict+"/stop", "<action/>")
	w.ByHand("PUT", "/vms/"+strict, "<vm><cpu><topology><cores>2</cores></topology></cpu></vm>")
	byhand.Start(w, strict)
	for _, path := range []string{"/disks/" + diskID, "/vms/" + w.VM("gone").ID, "/vnicprofiles/" + profileID} {
		w.ByHand("DELETE", path, "")
	}
	w.Must("plan", "-destroy")

	untouched := w.Watch()
	told := w.ApplyFails(manifest, "-json").Told("error")
	for name, want := range map[string]string{"strict": "needs a restart", "web": "no such disk", "gone": "no such profile"} {
		if !strings.Contains(told["zvirt_vm."+name], want) {
			t.Errorf("%s: the apply says %q, want %q", name, told["zvirt_vm."+name], want)
		}
	}
	untouched()
	w.PlanFails(others + tf.LinuxVM("web", block, `power_state = "down"`, `comment = "edited"`)).Says("Error: Unknown disk")

	// That apply has stored the drift. The VM that it lacks is as one that a destroy has already removed.
	w.Write(others + tf.LinuxVM("web", block, `power_state = "down"`) + tf.LinuxVM("lacking", block))
	w.Must("destroy", "-auto-approve").Says("2 destroyed")
}

func TestPlanAllowsForHostsAndDomainsThatComeBack(t *testing.T) {
	w := harness.New(t)
	given(w, tf.LinuxVM("old"))
	setMaintenance := func(on bool) {
		w.Sim.SetMaintenance(engine.IDs.SecondaryHost, on)
		w.Sim.SetMaintenance(engine.IDs.Data2, on)
	}
	setMaintenance(true)
	const lease = "high_availability = true\nlease_storage_domain_id = local.data2"
	far := tf.Resource("zvirt_vm", "far", `name = "far"`, "cluster_id = local.secondary", "template_id = local.linux")
	w.PlanFails(tf.LinuxVM("old", lease), "-replace=zvirt_vm.old").Says("A replacement destroys the old object first")
	w.Plan(tf.LinuxVM("old", lease)+far, "-out=plan").Says("Warning: Unsuitable lease domain", "Warning: No host can run the VM")
	w.ApplyFails(tf.LinuxVM("old", lease)+far).Says("nothing was changed", "it was not made")
	harness.Equal(t, "writes", w.Writes(), nil)

	w.Plan(tf.LinuxVM("old", lease)+far, "-out=plan")
	setMaintenance(false)
	w.Must("apply", "plan").Says("1 added, 1 changed")
}

func TestPlanAllowsForAQuotaThatIsRaisedLater(t *testing.T) {
	w := harness.New(t)
	w.Sim.SetQuotaMode("enabled")
	given(w, tf.TeamQuota("vcpu_limit = 2"))
	member := tf.LinuxVM("web", "cpu_sockets = 4", fmt.Sprintf("quota_id = %q", w.ID("zvirt_quota.team")))
	w.ApplyFails(tf.TeamQuota("vcpu_limit = 8", "depends_on = [zvirt_vm.web]")+member).Says("Warning: Over quota", "it was not made")
	harness.Equal(t, "writes", w.Writes(), nil)
}

func TestPlanRefusesWhatASuspendedVMCannotTake(t *testing.T) {
	w := harness.New(t)
	disks := tf.DataDisk("data") + tf.DataDisk("inline")
	given(w, tf.LinuxVM("web")+tf.LinuxVM("db")+disks)
	for _, name := range []string{"web", "db"} {
		w.ByHand("POST", "/vms/"+w.VM(name).ID+"/suspend", "<action/>")
	}
	snapshot := tf.Resource("zvirt_snapshot", "now", "vm_id = zvirt_vm.web.id", `description = "now"`)
	inline := tf.LinuxVM("db", tf.Block("disk_attachment", "disk_id = zvirt_disk.inline.id"))
	told := w.PlanFails(tf.LinuxVM("web")+inline+disks+dataOnWeb+snapshot, "-json").Told("error")
	for _, address := range []string{"zvirt_vm.db", "zvirt_disk_attachment.data", "zvirt_snapshot.now"} {
		if !strings.Contains(told[address], "suspended") {
			t.Errorf("%s: the plan says %q", address, told[address])
		}
	}
	w.Apply(tf.LinuxVM("web", `power_state = "up"`) + tf.LinuxVM("db") + disks + dataOnWeb).Omits("is suspended")

	w.ByHand("POST", "/vms/"+w.VM("web").ID+"/suspend", "<action/>")
	w.PlanFails(tf.LinuxVM("web") + tf.LinuxVM("db") + strings.Replace(disks, "local.data", "local.data2", 1) + dataOnWeb).
		Says(`cannot move while VM "web" is suspended`)
}

func TestBootFlagPassesFromAnAttachmentThatTheApplyDestroys(t *testing.T) {
	w := harness.New(t)
	web := func(boots string) string {
		return tf.LinuxVM("web", `power_state = "down"`, tf.BootDisk("bootable = "+boots)) + tf.DataDisk("data")
	}
	given(w, web("false")+strings.Replace(dataOnWeb, "}", "bootable = true\n}", 1))
	w.Apply(web("true")).Says("0 added, 1 changed, 1 destroyed")
}
