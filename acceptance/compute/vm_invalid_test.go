package compute

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

// invalid is an edit that cannot work, the attribute that the error must point at, and words of the error.
// The attribute is empty where not both CLIs can point that deep.
type invalid struct{ edit, attribute, says string }

var invalidAtValidate = []invalid{
	{`name = "two words"`, "name", "no spaces"},
	{`name = "` + strings.Repeat("я", 65) + `"`, "name", "at most 64"},
	{`cluster_id = "Default"`, "cluster_id", "a data source gives the id"},
	{`description = "№ 1"`, "description", "only letters and ASCII"},
	{`comment = "bell\u0007"`, "comment", "control characters"},
	{`memory = 4`, "memory", "number of bytes"},
	{`memory = 1.5`, "memory", "whole number"},
	{`memory = 1000000000`, "memory", "whole number of MiB"},
	{"memory = 2147483648\nmaximum_memory = 1073741824", "maximum_memory", "above maximum_memory"},
	{"memory = 1073741824\nguaranteed_memory = 2147483648", "guaranteed_memory", "above memory"},
	{`cpu_threads = 9`, "cpu_threads", "from 1 to 8"},
	{"cpu_sockets = 100\ncpu_cores = 100", "cpu_sockets", "at most 710"},
	{`power_state = "UP"`, "power_state", `one of "up", "down"`},
	{`boot_order = ["hd", "hd"]`, "boot_order", "only once"},
	{`boot_order = ["floppy"]`, "boot_order", "one of"},
	{`shutdown_timeout = "300"`, "shutdown_timeout", "with a unit"},
	{`custom_properties = { a = "x;y" }`, "custom_properties", `";"`},
	{`lease_storage_domain_id = ` + tf.MissingID, "lease_storage_domain_id", "needs high_availability"},
	{"high_availability = true\nlease_storage_domain_id = " + tf.MissingID + "\nresume_behaviour = \"auto_resume\"",
		"resume_behaviour", `"kill"`},
	{"tpm_enabled = true\nbios_type = \"q35_sea_bios\"", "tpm_enabled", "needs UEFI"},
	{`nic = { nic1 = { mac = "01:00:5e:00:00:01" } }`, "", "unicast"},
	{`nic = { "сеть" = {} }`, "nic", "Latin letters"},
	{`nic = { nic1 = null }`, "nic", "holds a null"},
	{`nic = { nic1 = { id = "x" } }`, "", "cannot be set"},
	{`nic = { a = { mac = "56:6f:00:00:00:01" }, b = { mac = "56:6F:00:00:00:01" } }`, "", "also the MAC"},
	{"nic = {}\nwait_for_ip = \"any\"", "wait_for_ip", "needs a NIC"},
	{tf.Block("disk_attachment"), "", "exactly one of alias"},
	{tf.BootDisk("active = true") + "\n" + tf.BootDisk("active = false"), "", `More than one disk_attachment names "boot"`},
	{tf.BootDisk("size = 20"), "", "number of bytes"},
	{tf.BootDisk("interface = \"sata\"\nread_only = true"), "", "not possible on the sata"},
	{tf.Block("disk_attachment", "disk_id = "+tf.MissingID, "size = 1073741824"), "", "Set it on the zvirt_disk"},
	{tf.Block("initialization", `password = "a"`, `password_wo = "b"`), "password_wo", "not both"},
	{tf.Block("initialization", tf.Block("nic_configuration", `name = "eth0"`, `boot_protocol = "static"`)), "", "needs address"},
	{tf.Block("initialization", tf.Block("nic_configuration", `name = "eth0"`, `address = "10.0.0.5/24"`)), "", "without a prefix length"},
}

var invalidAtPlan = []invalid{
	{`os_type = "Ubuntu"`, "os_type", "silently store"},
	{`os_type = "windows_2022"`, "time_zone", "does not suit"},
	{`maximum_memory = local.GiB / 2`, "maximum_memory", "above maximum_memory"},
	{`memory = 4096 * local.GiB`, "memory", "more than any host"},
	{"cpu_sockets = 16\ncpu_cores = 16", "cpu_sockets", "more than any host"},
	{"boot_order = [\"network\"]\nnic = {}", "boot_order", "has no NIC"},
	{tf.BootDisk(`active = false`), "boot_order", "has no active one"},
	{`cluster_id = ` + tf.MissingID, "cluster_id", "no such cluster"},
	{`placement_policy_host_ids = [local.host3]`, "placement_policy_host_ids", "no host of cluster"},
	{"high_availability = true\nlease_storage_domain_id = " + tf.MissingID, "lease_storage_domain_id", "active data domain"},
	{`affinity_group_ids = [` + tf.MissingID + `]`, "affinity_group_ids", "no affinity group"},
	{`cdrom_id = local.spare1`, "cdrom_id", "no ISO disk"},
	{`nic = { nic1 = { vnic_profile_id = ` + tf.MissingID + ` } }`, "vnic_profile_id", "no such profile"},
	{tf.BootDisk(`storage_domain_id = local.block`), "storage_domain_id", "is not where the template's disk is"},
	{tf.BootDisk(`size = local.GiB`), "size", "cannot shrink"},
	{tf.BootDisk(`interface = "ide"`), "interface", "does not have"},
	{tf.BootDisk(`storage_domain_id = ` + tf.MissingID), "storage_domain_id", "no such storage domain"},
	{tf.Block("disk_attachment", `alias = "root"`), "disk_attachment", "its template gave it boot"},
	{tf.Block("disk_attachment", "disk_id = "+tf.MissingID), "disk_id", "no such disk"},
	{tf.Block("disk_attachment", "disk_id = local.spare2", "bootable = true"), "bootable", "only one can be"},
}

var invalidAtApply = []invalid{
	{`custom_properties = { undefined = "x" }`, "", "not configured by the system"},
	{`name = "taken"`, "", "already in use"},
	{`tags = ["missing"]`, "", "must exist already"},
	{`quota_id = ` + tf.MissingID, "", "uota"},
	{`time_zone = "Mars/Olympus"`, "", "Invalid time zone"},
	{`nic = { nic1 = { vnic_profile_id = local.stray } }`, "vnic_profile_id", "does not have"},
	{`nic = { nic1 = { mac = "56:6f:00:00:07:07" } }`, "", "already in use"},
	{tf.Block("disk_attachment", "disk_id = local.spare3"), "", "already attached"},
	{tf.Block("disk_attachment", "disk_id = local.spare3", `interface = "sata"`), "", "attached to"},
}

// invalidManifest gives every edit a VM of its own, together with a sound change that needs a restart.
func invalidManifest(prefix string, edits []invalid, edited bool) (text string) {
	for i, each := range edits {
		if edited {
			text += vmWith(fmt.Sprint(prefix, i), each.edit, "io_threads = 2")
		} else {
			text += vmWith(fmt.Sprint(prefix, i), "")
		}
	}
	return text
}

func TestValidateNeedsNoEngineAndPointsAtTheAttribute(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.Write(invalidManifest("v", invalidAtValidate, true))
		found := w.Fails("validate", "-json").Diagnostics()
		for i, each := range invalidAtValidate {
			told := ""
			for _, d := range found {
				if d.Address == fmt.Sprint("zvirt_vm.v", i) && strings.Contains(d.Snippet.Code, each.attribute) {
					told += d.Detail
				}
			}
			if !strings.Contains(told, each.says) {
				t.Errorf("%s: want an error with %q at %s, got %q", each.edit, each.says, each.attribute, told)
			}
		}
		harness.Equal(t, "requests", len(w.Sim.Requests()), 0)
	})
}

// TestRestartsAreExactlyThoseAnnounced is the twin, in which the sound change alone does power a VM off.
func TestNoInvalidChangePowersAVMOff(t *testing.T) {
	w := harness.New(t)
	changeFixtures(w)
	network := w.ByHand("POST", "/networks",
		`<network><name>stray</name><data_center id="`+ids.DataCenter+`"/><profile_required>false</profile_required></network>`)
	w.WriteFile("stray.tf", fmt.Sprintf("locals { stray = %q }",
		w.ByHand("POST", "/vnicprofiles", `<vnic_profile><name>stray</name><network id="`+network+`"/></vnic_profile>`)))
	other := vmWith("taken", `nic = { nic1 = { mac = "56:6f:00:00:07:07" } }`+"\n"+tf.Block("disk_attachment", "disk_id = local.spare3"))
	w.Write(other + invalidManifest("p", invalidAtPlan, false) + invalidManifest("a", invalidAtApply, false))
	w.Must("apply", "-auto-approve", "-parallelism=40")
	w.Must("state", "rm", "zvirt_vm.taken") // or the plan would know that it keeps its disk
	w.Forget()

	expect := func(prefix string, edits []invalid, errors map[string]string) {
		for i, each := range edits {
			told := errors[fmt.Sprint("zvirt_vm.", prefix, i)]
			if !strings.Contains(told, each.says) || !strings.Contains(told, each.attribute) {
				t.Errorf("%s: want an error with %q and %q, got %q", each.edit, each.says, each.attribute, told)
			}
		}
	}
	badPlan := invalidManifest("p", invalidAtPlan, true) + invalidManifest("a", invalidAtApply, false)
	expect("p", invalidAtPlan, w.PlanFails(badPlan, "-json").Told("error"))
	harness.Equal(t, "writes of a plan", w.Writes(), nil)
	badApply := invalidManifest("p", invalidAtPlan, false) + invalidManifest("a", invalidAtApply, true)
	expect("a", invalidAtApply, w.ApplyFails(badApply, "-json", "-parallelism=40").Told("error"))

	harness.Equal(t, "power history", w.Sim.PowerHistory(), nil)
	for _, vm := range w.Sim.VMs() {
		if vm.Status != "up" || vm.NextRun != nil && vm.NextRun.IOThreads != vm.IOThreads {
			t.Errorf("%s is %s, with %+v staged", vm.Name, vm.Status, vm.NextRun)
		}
	}
}
