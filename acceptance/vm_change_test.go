package acceptance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/resources/vm"
	"terraform-provider-zvirt/schema"
	"terraform-provider-zvirt/simulator/engine"
)

// cost is what a change takes on a running VM.
type cost int

const (
	live     cost = iota
	restart       // or staging, under "defer"
	downtime      // a restart that cannot be staged
	powerOff
	replacement
)

// change edits one attribute of a running VM. holds looks at the engine afterwards.
type change struct {
	attribute, variant string
	before, after      string
	cost               cost
	holds              func(engine.VM) bool
}

func (c change) name() string { return strings.TrimSuffix(c.attribute+"-"+c.variant, "-") }

func nothingToSee(vm engine.VM) bool { return vm.Status == "up" }

var (
	ids      = engine.IDs
	leased   = "high_availability = true\nlease_storage_domain_id = local.data"
	bootDisk = func(line string) string { return block("disk_attachment", `alias = "boot"`, line) }
)

var changes = []change{
	{"name", "", "", `name = "renamed"`, live, func(vm engine.VM) bool { return vm.Name == "renamed" }},
	{"description", "", "", `description = "Шлюз"`, live, func(vm engine.VM) bool { return vm.Description == "Шлюз" }},
	{"description", "removed", `description = "old"`, "", live, func(vm engine.VM) bool { return vm.Description == "" }},
	{"comment", "", "", `comment = "№ 1 — «да»"`, live, func(vm engine.VM) bool { return vm.Comment == "№ 1 — «да»" }},
	{"tags", "", `tags = ["a"]`, `tags = ["b"]`, live, func(vm engine.VM) bool { return slices.Equal(vm.Tags, []string{"b"}) }},
	{"quota_id", "", "", `quota_id = local.quota`, live, func(vm engine.VM) bool { return vm.QuotaID != ids.DefaultQuota }},
	{"cluster_id", "", "", `cluster_id = local.secondary`, downtime, func(vm engine.VM) bool { return vm.HostID == ids.SecondaryHost }},
	{"template_id", "", "", `template_id = local.windows`, replacement, func(vm engine.VM) bool { return vm.TemplateID == ids.Windows }},
	{"clone", "", "", `clone = true`, replacement, func(vm engine.VM) bool { return !vm.Attachments[0].Disk.Thin }},

	{"memory", "more", "", `memory = 2 * local.GiB`, live, func(vm engine.VM) bool { return vm.Memory == 2*gib }},
	{"memory", "off-step", "", `memory = local.GiB + 1024 * 1024`, restart, func(vm engine.VM) bool { return vm.Memory == gib+mib }},
	{"memory", "past-maximum", "", `memory = 8 * local.GiB`, restart, func(vm engine.VM) bool { return vm.Memory == 8*gib && vm.MaximumMemory == 8*gib }},
	{"memory", "less", "", `memory = local.GiB / 2`, restart, func(vm engine.VM) bool { return vm.Memory == gib/2 && vm.GuaranteedMemory == gib/2 }},
	{"maximum_memory", "", "", `maximum_memory = 8 * local.GiB`, restart, func(vm engine.VM) bool { return vm.MaximumMemory == 8*gib }},
	{"guaranteed_memory", "", "", `guaranteed_memory = local.GiB / 2`, live, func(vm engine.VM) bool { return vm.GuaranteedMemory == gib/2 }},
	{"memory_ballooning", "", "", `memory_ballooning = false`, restart, func(vm engine.VM) bool { return !vm.Ballooning }},
	{"cpu_sockets", "more", "", `cpu_sockets = 4`, live, func(vm engine.VM) bool { return vm.Sockets == 4 }},
	{"cpu_sockets", "fewer", `cpu_sockets = 4`, `cpu_sockets = 2`, live, func(vm engine.VM) bool { return vm.Sockets == 2 }},
	{"cpu_sockets", "fewer-other", "os_type = \"other\"\ncpu_sockets = 4", "os_type = \"other\"\ncpu_sockets = 2", restart, func(vm engine.VM) bool { return vm.Sockets == 2 }},
	{"cpu_cores", "", "", `cpu_cores = 2`, restart, func(vm engine.VM) bool { return vm.Cores == 2 }},
	{"cpu_cores", "and-more", "", "cpu_cores = 2\ncpu_threads = 2\nio_threads = 3\ntime_zone = \"Europe/Moscow\"", restart,
		func(vm engine.VM) bool {
			return vm.Cores == 2 && vm.Threads == 2 && vm.IOThreads == 3 && vm.TimeZone == "Europe/Moscow"
		}},
	{"cpu_threads", "", "", `cpu_threads = 2`, restart, func(vm engine.VM) bool { return vm.Threads == 2 }},
	{"cpu_threads", "past-the-cores", "", "cpu_cores = 40\ncpu_threads = 2", restart, func(vm engine.VM) bool { return vm.Cores == 40 }},
	{"cpu_mode", "", "", `cpu_mode = "host_passthrough"`, restart, func(vm engine.VM) bool { return vm.CPUMode == "host_passthrough" }},
	{"io_threads", "", "", `io_threads = 0`, restart, func(vm engine.VM) bool { return vm.IOThreads == 0 }},
	{"os_type", "", "", `os_type = "other_linux"`, live, func(vm engine.VM) bool { return vm.OSType == "other_linux" }},
	{"vm_type", "", "", `vm_type = "desktop"`, restart, func(vm engine.VM) bool { return vm.Type == "desktop" }},
	{"bios_type", "", "", `bios_type = "q35_secure_boot"`, restart, func(vm engine.VM) bool { return vm.BIOSType == "q35_secure_boot" }},
	{"time_zone", "", "", `time_zone = "Europe/Moscow"`, restart, func(vm engine.VM) bool { return vm.TimeZone == "Europe/Moscow" }},
	{"boot_order", "", "", `boot_order = ["cdrom", "hd"]`, restart, func(vm engine.VM) bool { return slices.Equal(vm.BootOrder, []string{"cdrom", "hd"}) }},
	{"cdrom_id", "", "", `cdrom_id = local.iso`, live, func(vm engine.VM) bool { return vm.CDROM != "" && vm.CurrentCDROM == vm.CDROM }},
	{"cdrom_id", "removed", `cdrom_id = local.iso`, "", live, func(vm engine.VM) bool { return vm.CDROM == "" && vm.CurrentCDROM == "" }},
	{"serial_console", "", "", `serial_console = true`, restart, func(vm engine.VM) bool { return vm.SerialConsole }},
	{"serial_console", "as-it-is", "", `serial_console = false`, live, func(vm engine.VM) bool { return !vm.SerialConsole }},
	{"tpm_enabled", "", `bios_type = "q35_ovmf"`, "bios_type = \"q35_ovmf\"\ntpm_enabled = true", restart, func(vm engine.VM) bool { return vm.TPM }},
	{"custom_properties", "", "", `custom_properties = { sap_agent = "true" }`, restart, func(vm engine.VM) bool { return len(vm.CustomProperties) == 1 }},
	{"custom_properties", "removed", `custom_properties = { sap_agent = "true" }`, "", restart, func(vm engine.VM) bool { return len(vm.CustomProperties) == 0 }},

	{"high_availability", "", "", `high_availability = true`, live, func(vm engine.VM) bool { return vm.HighlyAvailable }},
	{"high_availability_priority", "", "", `high_availability_priority = 50`, live, func(vm engine.VM) bool { return vm.Priority == 50 }},
	{"lease_storage_domain_id", "added", "", leased, live, func(vm engine.VM) bool { return vm.LeaseDomainID == ids.Data }},
	{"lease_storage_domain_id", "moved", leased, leased + "2", live, func(vm engine.VM) bool { return vm.LeaseDomainID == ids.Data2 }},
	{"lease_storage_domain_id", "removed", leased, "", live, func(vm engine.VM) bool { return vm.LeaseDomainID == "" && !vm.HighlyAvailable }},
	{"resume_behaviour", "", "", `resume_behaviour = "leave_paused"`, restart, func(vm engine.VM) bool { return vm.ResumeBehaviour == "leave_paused" }},
	{"delete_protected", "", `delete_protected = true`, `delete_protected = false`, live, func(vm engine.VM) bool { return !vm.DeleteProtected }},
	{"placement_policy_affinity", "", `placement_policy_host_ids = [local.host1]`, "placement_policy_host_ids = [local.host1]\nplacement_policy_affinity = \"pinned\"", live,
		func(vm engine.VM) bool { return vm.Affinity == "pinned" && len(vm.HostIDs) == 1 }},
	{"placement_policy_host_ids", "", "", `placement_policy_host_ids = [local.host2, local.host1]`, live, func(vm engine.VM) bool { return len(vm.HostIDs) == 2 }},
	{"placement_policy_host_ids", "repinned", "placement_policy_affinity = \"pinned\"\nplacement_policy_host_ids = [local.host1]",
		"placement_policy_affinity = \"pinned\"\nplacement_policy_host_ids = [local.host2]", downtime, func(vm engine.VM) bool { return vm.HostID == ids.Host2 }},
	{"affinity_group_ids", "", "", `affinity_group_ids = [local.group]`, live, func(vm engine.VM) bool { return len(vm.AffinityGroupIDs) == 1 }},

	{"nic", "added", "", `nic = { nic1 = {}, nic2 = { vnic_profile_id = local.profile } }`, live, func(vm engine.VM) bool { return len(vm.NICs) == 2 && vm.NICs[1].Plugged }},
	{"nic", "removed", "", `nic = {}`, live, func(vm engine.VM) bool { return len(vm.NICs) == 0 }},
	{"nic", "mac", "", `nic = { nic1 = { mac = "56:6F:00:00:00:99", interface = "e1000" } }`, live,
		func(vm engine.VM) bool {
			return vm.NICs[0].MAC == "56:6f:00:00:00:99" && vm.NICs[0].Interface == "e1000" && vm.NICs[0].Plugged
		}},
	{"nic", "unlinked", "", `nic = { nic1 = { linked = false } }`, live, func(vm engine.VM) bool { return !vm.NICs[0].Linked && vm.NICs[0].ProfileID == "" }},
	{"disk_attachment", "size", "", bootDisk(`size = 20 * local.GiB`), live, func(vm engine.VM) bool { return vm.Attachments[0].Disk.Size == 20*gib }},
	{"disk_attachment", "backup", "", bootDisk(`backup = "incremental"`), live, func(vm engine.VM) bool { return vm.Attachments[0].Disk.Backup == "incremental" }},
	{"disk_attachment", "moved", `clone = true`, "clone = true\n" + bootDisk(`storage_domain_id = local.block`), live, func(vm engine.VM) bool { return vm.Attachments[0].Disk.DomainID == ids.Block }},
	{"disk_attachment", "as-it-is", "", bootDisk(`interface = "virtio_scsi"`), live, nothingToSee},
	{"disk_attachment", "interface", "", bootDisk(`interface = "virtio"`), downtime, func(vm engine.VM) bool { return vm.Attachments[0].Interface == "virtio" }},
	{"disk_attachment", "plugged", "", block("disk_attachment", `disk_id = local.spare1`), live, func(vm engine.VM) bool { return len(vm.Attachments) == 2 }},
	{"disk_attachment", "unplugged", block("disk_attachment", `disk_id = local.spare2`), "", live, func(vm engine.VM) bool { return len(vm.Attachments) == 1 }},
	{"disk_attachment", "sata", "", block("disk_attachment", `disk_id = local.spare3`, `interface = "sata"`), downtime, func(vm engine.VM) bool { return len(vm.Attachments) == 2 }},
	{"disk_attachment", "boot-unplugged", `boot_order = ["hd", "network"]`, bootDisk(`active = false`), downtime, func(vm engine.VM) bool { return !vm.Attachments[0].Active }},
	{"cpu_cores", "and-password", block("initialization", `password = "old"`), "cpu_cores = 2\n" + block("initialization", `password = "new"`), restart,
		func(vm engine.VM) bool { return vm.Cores == 2 }},
	{"initialization", "", block("initialization", `host_name = "a"`, `password = "old"`), block("initialization", `host_name = "b"`, `password = "new"`), live,
		func(vm engine.VM) bool {
			return vm.Initialization.HostName == "b" && vm.Initialization.Password == "new"
		}},
	{"initialization", "removed", block("initialization", `host_name = "a"`, `password = "old"`), "", live, func(vm engine.VM) bool { return vm.Initialization == nil }},

	{"power_state", "", "", `power_state = "down"`, powerOff, func(vm engine.VM) bool { return vm.Status == "down" }},
	{"restart_policy", "", `restart_policy = "never"`, `restart_policy = "defer"`, live, nothingToSee},
	{"restart_group", "", "", `restart_group = "db"`, live, func(vm engine.VM) bool { return vm.Comment == "[restart-group:db]" }},
	{"shutdown_timeout", "", "", `shutdown_timeout = "1m"`, live, nothingToSee},
	{"force_stop", "", "", `force_stop = true`, live, nothingToSee},
	{"wait_for_ip", "", "", `wait_for_ip = "any"`, live, nothingToSee},
	{"wait_for_ip_timeout", "", "", `wait_for_ip_timeout = "1m"`, live, nothingToSee},
	{"permanently", "", `permanently = false`, "", live, nothingToSee},
	{"restore", "", "", `restore = false`, live, nothingToSee},
	{"timeouts", "", "", `timeouts = { update = "1h" }`, live, nothingToSee},
}

// vmWith is a running VM whose usual lines give way to those in edit.
func vmWith(name, edit string, usual ...string) string {
	usual = append(usual, fmt.Sprintf("name = %q", name), `cluster_id = local.cluster`, `template_id = local.linux`, oneNIC)
	return resource("zvirt_vm", name, append(slices.DeleteFunc(usual, func(line string) bool {
		attribute, _, _ := strings.Cut(line, " =")
		return strings.Contains("\n"+edit, "\n"+attribute+" =")
	}), edit)...)
}

// changeFixtures makes by hand what the rows refer to.
func changeFixtures(w *harness.Workspace) {
	w.ByHand("POST", "/tags", "<tag><name>a</name></tag>")
	w.ByHand("POST", "/tags", "<tag><name>b</name></tag>")
	iso := strings.Replace(diskXML("install.iso"), "<format>cow</format>", "<format>raw</format><content_type>iso</content_type>", 1)
	w.WriteFile("fixtures.tf", fmt.Sprintf("locals {\nquota = %q\ngroup = %q\niso = %q\nspare1 = %q\nspare2 = %q\nspare3 = %q\n}\n",
		w.ByHand("POST", "/datacenters/"+ids.DataCenter+"/quotas", "<quota><name>team</name></quota>"),
		w.ByHand("POST", "/clusters/"+ids.Cluster+"/affinitygroups", "<affinity_group><name>together</name></affinity_group>"),
		w.ByHand("POST", "/disks", iso), w.ByHand("POST", "/disks", diskXML("spare1")), w.ByHand("POST", "/disks", diskXML("spare2")), w.ByHand("POST", "/disks", diskXML("spare3"))))
	w.Baseline()
}

func TestEveryVMAttributeHasAChange(t *testing.T) {
	for _, attribute := range vm.Resource.Object().Attributes() {
		if attribute.Unset != schema.Computed && !slices.ContainsFunc(changes, func(c change) bool { return c.attribute == attribute.Name }) {
			t.Errorf("%s has no row in changes", attribute.Name)
		}
	}
}

func TestRestartsAreExactlyThoseAnnounced(t *testing.T) {
	t.Parallel()
	for policy, refused := range map[string][]cost{"auto": nil, "defer": {downtime}, "never": {restart, downtime}} {
		t.Run(policy, func(t *testing.T) {
			w := harness.New(t)
			changeFixtures(w)
			manifest := func(edited func(change) bool) (text string) {
				for _, c := range changes {
					text += vmWith(c.name(), map[bool]string{false: c.before, true: c.after}[edited(c)], fmt.Sprintf("restart_policy = %q", policy))
				}
				return text
			}
			allowed := func(c change) bool { return !slices.Contains(refused, c.cost) }
			w.Write(manifest(func(change) bool { return false }))
			w.Must("apply", "-auto-approve", "-parallelism=80")
			before := w.State()
			w.Forget()

			if refused != nil {
				errors := w.PlanFails(manifest(func(change) bool { return true }), "-json").Told("error")
				for _, c := range changes {
					if told := errors["zvirt_vm."+c.name()]; strings.Contains(told, c.attribute) == allowed(c) {
						t.Errorf("%s: allowed is %v, and the plan says %q", c.name(), allowed(c), told)
					}
				}
				harness.Equal(t, "writes of a refused plan", w.Writes(), nil)
			}
			warnings := w.Apply(manifest(allowed), "-json", "-parallelism=80").Told("warning")
			for _, c := range changes {
				if allowed(c) {
					checkChange(t, w, c, policy, warnings["zvirt_vm."+c.name()], before["zvirt_vm."+c.name()])
				}
			}
		})
	}
}

func checkChange(t *testing.T, w *harness.Workspace, c change, policy, warnings string, before harness.Instance) {
	address := "zvirt_vm." + c.name()
	id := w.ID(address)
	if replaced := !strings.Contains(string(before.Attributes), id); replaced != (c.cost == replacement) {
		t.Errorf("%s: replaced is %v", c.name(), replaced)
	}
	announced := strings.Contains(warnings, "VM will be restarted")
	power := map[cost][]engine.PowerKind{powerOff: {engine.Shutdown}, replacement: {engine.Start}}[c.cost]
	if announced {
		power = oneRestart
	}
	harness.Equal(t, c.name()+": power", w.Power(id), power)
	if cold := c.cost == restart || c.cost == downtime; announced != (cold && policy == "auto") || cold && !strings.Contains(warnings, c.attribute) {
		t.Errorf("%s: the plan says %q", c.name(), warnings)
	}
	pending := strings.Contains(w.Attr(address, "restart_pending"), `"`+c.attribute+`"`)
	harness.Equal(t, c.name()+": pending", pending, c.cost == restart && policy == "defer")
	if pending {
		if c.holds(w.VM(id)) {
			t.Errorf("%s: the running VM has the deferred change", c.name())
		}
		w.ByHand("POST", "/vms/"+id+"/reboot", "<action/>")
	}
	if !c.holds(w.VM(id)) {
		t.Errorf("%s: the engine holds %+v", c.name(), w.VM(id))
	}
}
