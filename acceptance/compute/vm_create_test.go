package compute

import (
	"slices"
	"strings"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

func TestVMIsCompleteBeforeItsOneStart(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.Apply(tf.DataDisk("data") + tf.LinuxVM("web", `memory = 2 * local.GiB`,
			`cpu_cores = 2`, `description = "Веб-сервер <1> & co"`, `wait_for_ip = "ipv4"`,
			`nic = {
			  nic1 = { interface = "e1000", vnic_profile_id = upper(local.profile) }
			  nic2 = { vnic_profile_id = local.profile, mac = "56-6F-00-00-AB-CD" }
			}`,
			tf.Block("disk_attachment", `alias = "boot"`, `size = 20 * local.GiB`, `backup = "incremental"`),
			tf.Block("disk_attachment", `disk_id = zvirt_disk.data.id`),
			tf.Block("initialization", `host_name = "web"`)))

		vm := w.VM("web")
		harness.Equal(t, "settings", []any{vm.Status, vm.Memory, vm.Cores, vm.Description},
			[]any{"up", 2 * harness.GiB, int64(2), "Веб-сервер <1> & co"})
		harness.Equal(t, "NICs", []any{len(vm.NICs), vm.NICs[0].Interface, vm.NICs[1].MAC}, []any{2, "e1000", "56:6f:00:00:ab:cd"})
		boot := w.Disk(w.Attr("zvirt_vm.web", "disks.boot.id"))
		harness.Equal(t, "boot disk", []any{boot.Size, boot.Backup, boot.Thin}, []any{20 * harness.GiB, "incremental", true})
		harness.Equal(t, "data disk's VMs", w.Disk("data").VMIDs, []string{vm.ID})
		harness.Equal(t, "first address", w.Attr("zvirt_vm.web", "ip_addresses.0"), vm.NICs[0].Addresses[0])
		harness.Equal(t, "initializations", len(vm.Initializations), 1)
		harness.Equal(t, "power", w.Power("web"), []engine.PowerKind{engine.Start})
		isStart := func(write string) bool { return strings.HasSuffix(write, "/start") }
		if writes := w.Writes(); slices.IndexFunc(writes, isStart) != len(writes)-1 {
			t.Errorf("the start is not the last write: %q", writes)
		}
		w.Destroy()
	})
}

const taintedVM = `
data "zvirt_cluster" "this" { name = "Default" }
data "zvirt_template" "this" { name = "linux" }

resource "zvirt_vm" "this" {
  cluster_id  = data.zvirt_cluster.this.id
  template_id = data.zvirt_template.this.id
  name        = "half-made"
  power_state = "down"

  disk_attachment {
    alias     = "does_not_exist"
    interface = "virtio"
    size      = 20 * 1024 * 1024 * 1024
  }
}`

func TestFailedCreateIsTaintedAndUntaintFinishesIt(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		output := w.ApplyFails(taintedVM)
		id := w.ID("zvirt_vm.this")
		output.Says("Warning: The template has no such disk", "Error: Error Creating VM", id, "alias does_not_exist")
		harness.Equal(t, "marks",
			[]string{w.State()["zvirt_vm.this"].Status, w.Attr("zvirt_vm.this", "status"), w.Attr("zvirt_vm.this", "disk_attachment")},
			[]string{"tainted", "tainted", "[]"})
		w.Plan(taintedVM).Says("is tainted, so", "1 to add, 0 to change, 1 to destroy")

		corrected := strings.Replace(taintedVM, "does_not_exist", "boot", 1)
		w.Must("untaint", "zvirt_vm.this")
		w.Apply(corrected).Says("will be updated in-place", `~ status = "tainted" -> (known after apply)`,
			`+ disk_attachment { + active = true + alias = "boot" + interface = "virtio" + size = 21474836480 }`)
		vm := w.VM(id)
		harness.Equal(t, "the same VM", []any{vm.Status, vm.Attachments[0].Interface, vm.Attachments[0].Disk.Size},
			[]any{"down", "virtio", 20 * harness.GiB})
		w.Destroy()
	})
}

func TestHalfMadeVMIsReplacedAtOnceAndForGood(t *testing.T) {
	w := harness.New(t)
	manifest := tf.LinuxVM("web", tf.OneNIC, `wait_for_ip = "ipv4"`,
		`wait_for_ip_timeout = "1s"`, `delete_protected = true`, `permanently = false`)
	w.Sim.SetGuest("web", engine.Guest{NoAgent: true, IgnoresShutdown: true})
	w.ApplyFails(manifest).Says("Error Creating VM", "none came within 1s", "guest agent")
	first := w.VM(w.ID("zvirt_vm.web"))
	harness.Equal(t, "half-made", []any{first.Status, first.DeleteProtected}, []any{"up", false})

	w.Sim.SetGuest("web", engine.Guest{})
	w.Apply(strings.Replace(manifest, `"1s"`, `"1m"`, 1))
	harness.Equal(t, "power of the first", w.Power(first.ID), []engine.PowerKind{engine.Start, engine.HardStop})
	harness.Equal(t, "VMs and disks", []int{len(w.Sim.VMs()), len(w.Sim.Disks())}, []int{1, 1})
	harness.Equal(t, "protected", w.VM("web").DeleteProtected, true)
}

func TestSlowCloneIsWaitedForOrSavedAsTainted(t *testing.T) {
	w := harness.New(t)
	limit := harness.Seconds(1)
	manifest := tf.LinuxVM("web", tf.OneNIC, `clone = true`, tf.Timeout("create", limit), tf.BootDisk(`storage_domain_id = local.block`))
	w.Sim.Freeze()
	w.ApplyFails(manifest).Says("timed out after "+limit, "timeouts.create")
	harness.Equal(t, "saved id", w.ID("zvirt_vm.web"), w.VM("web").ID)
	harness.Equal(t, "status", w.State()["zvirt_vm.web"].Status, "tainted")

	w.Sim.Thaw()
	w.Sim.SetOpTime(400 * time.Millisecond)
	w.Apply(strings.Replace(manifest, `"`+limit+`"`, `"1h"`, 1))
	boot := w.VM("web").Attachments[0].Disk
	harness.Equal(t, "clone", []any{w.VM("web").Status, boot.Thin, boot.DomainID, len(w.Sim.Disks())}, []any{"up", false, ids.Block, 1})
}

func TestLostCreateReplyMakesNoSecondObject(t *testing.T) {
	w := harness.New(t)
	lost := w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "POST", Func: harness.IsWrite}, LoseReply: true})
	w.Apply(tf.DataDisk("data") + tf.LinuxVM("web", `nic = { eth = {} }`, tf.Block("disk_attachment", `disk_id = zvirt_disk.data.id`)))
	harness.Equal(t, "lost replies: disk, VM, NIC, attachment, start", lost.Hits(), 5)
	harness.Equal(t, "VMs and disks", []int{len(w.Sim.VMs()), len(w.Sim.Disks())}, []int{1, 2})
}

func TestStateThatCannotBeConfirmedAfterAFailureIsSaidToBeSo(t *testing.T) {
	w := harness.New(t)
	refusal := simulator.EngineFault(400, "Not now.")
	failStart := simulator.Fault{
		Match: simulator.Match{Func: func(r simulator.Request) bool { return strings.HasSuffix(r.Path, "/start") }}, Refuse: refusal,
	}
	w.Sim.Inject(failStart)
	w.ApplyFails(tf.LinuxVM("web")).Says("Not now").Omits("State not confirmed")

	w.Sim.ClearFaults()
	failStart.Before = func(simulator.Request) {
		w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "GET"}, Refuse: refusal})
	}
	w.Sim.Inject(failStart)
	w.ApplyFails(tf.LinuxVM("web")).Says("Warning: State not confirmed", w.VM("web").ID)
	harness.Equal(t, "the saved id", w.ID("zvirt_vm.web"), w.VM("web").ID)

	w.Sim.ClearFaults()
	w.Apply(tf.LinuxVM("web"))
	harness.Equal(t, "VMs", len(w.Sim.VMs()), 1)
}

func TestTagsFailAsAWarningOnlyAtCreation(t *testing.T) {
	w := harness.New(t)
	w.Write(tf.LinuxVM("web", `tags = ["late"]`))
	w.Must("apply", "-auto-approve").Says("Warning: VM not tagged", "late")
	harness.Equal(t, "state", []string{w.State()["zvirt_vm.web"].Status, w.VM("web").Status}, []string{"", "up"})
	w.Fails("apply", "-auto-approve").Says("Error Updating VM", "late")

	w.ByHand("POST", "/tags", "<tag><name>late</name></tag>")
	w.Apply(tf.LinuxVM("web", `tags = ["late"]`))
	harness.Equal(t, "tags", w.VM("web").Tags, []string{"late"})
}

func TestWaitForIPTakesTheAddressOfTheVMsOwnNIC(t *testing.T) {
	w := harness.New(t)
	w.Sim.SetGuest("web", engine.Guest{Reports: []engine.Report{
		{Addresses: map[string][]string{"nic1": {"fe80::1", "169.254.0.7"}, "docker0": {"172.17.0.1"}}},
		{After: 300 * time.Millisecond, Addresses: map[string][]string{"nic1": {"fe80::1", "2001:db8::5"}, "docker0": {"172.17.0.1"}}},
		{After: time.Second, Addresses: map[string][]string{
			"nic1": {"fe80::1", "2001:db8::5", "192.0.2.20", "192.0.2.3"}, "docker0": {"172.17.0.1"},
		}},
	}})
	w.Apply(tf.LinuxVM("web", tf.OneNIC, `wait_for_ip = "ipv4"`) +
		tf.Resource("terraform_data", "user", `input = zvirt_vm.web.ip_addresses`))
	harness.Equal(t, "addresses in the same apply",
		w.Attr("terraform_data.user", "output.value"), `["192.0.2.3","192.0.2.20","2001:db8::5"]`)
}

func TestUnrelatedPlanKeepsComputedValuesKnownAndPowerAsItIs(t *testing.T) {
	w := harness.New(t)
	manifest := func(comment string) string {
		return tf.LinuxVM("on", tf.OneNIC, comment, `wait_for_ip = "any"`) + tf.LinuxVM("off", tf.OneNIC, comment)
	}
	w.Apply(manifest(""))
	w.ByHand("POST", "/vms/"+w.ID("zvirt_vm.off")+"/stop", "<action/>")
	w.Forget()
	w.Apply(manifest(`comment = "new"`)).Says("2 to change").Omits("known after apply")
	harness.Equal(t, "power", w.Sim.PowerHistory(), nil)
	harness.Equal(t, "MAC", w.Attr("zvirt_vm.on", "nic.nic1.mac"), w.VM("on").NICs[0].MAC)
}

func TestDriftShowsAndIsMended(t *testing.T) {
	w := harness.New(t)
	manifest := tf.LinuxVM("web", tf.OneNIC, `description = "ours"`, `power_state = "up"`) + tf.LinuxVM("lost")
	w.Apply(manifest)
	web, lost := "/vms/"+w.ID("zvirt_vm.web"), w.ID("zvirt_vm.lost")
	w.ByHand("POST", web+"/stop", "<action/>")
	w.ByHand("PUT", web, "<vm><description>theirs</description><comment>not managed</comment></vm>")
	w.ByHand("POST", web+"/nics", "<nic><name>extra</name></nic>")
	w.ByHand("POST", "/vms/"+lost+"/stop", "<action/>")
	w.ByHand("DELETE", "/vms/"+lost, "")

	w.Apply(manifest).Says(`"theirs" -> "ours"`, `"down" -> "up"`, "NIC will be removed", "loses extra", "1 to add, 1 to change")
	vm := w.VM("web")
	harness.Equal(t, "mended", []any{vm.Description, vm.Comment, vm.Status, len(vm.NICs)}, []any{"ours", "not managed", "up", 1})
}
