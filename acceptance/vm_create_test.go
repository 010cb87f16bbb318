package acceptance

import (
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator/engine"
)

func TestVMIsCompleteBeforeItsOneStart(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.Apply(dataDisk("data") + linuxVM("web", `memory = 2 * local.GiB`, `cpu_cores = 2`, `description = "Веб-сервер <1> & co"`, `wait_for_ip = "ipv4"`,
			`nic = {
			  nic1 = { interface = "e1000", vnic_profile_id = upper(local.profile) }
			  nic2 = { vnic_profile_id = local.profile, mac = "56-6F-00-00-AB-CD" }
			}`,
			block("disk_attachment", `alias = "boot"`, `size = 20 * local.GiB`, `backup = "incremental"`),
			block("disk_attachment", `disk_id = zvirt_disk.data.id`),
			block("initialization", `host_name = "web"`)))

		vm := w.VM("web")
		harness.Equal(t, "settings", []any{vm.Status, vm.Memory, vm.Cores, vm.Description}, []any{"up", 2 * gib, int64(2), "Веб-сервер <1> & co"})
		harness.Equal(t, "NICs", []any{len(vm.NICs), vm.NICs[0].Interface, vm.NICs[1].MAC}, []any{2, "e1000", "56:6f:00:00:ab:cd"})
		boot := w.Disk(w.Attr("zvirt_vm.web", "disks.boot.id"))
		harness.Equal(t, "boot disk", []any{boot.Size, boot.Backup, boot.Thin}, []any{20 * gib, "incremental", true})
		harness.Equal(t, "data disk's VMs", w.Disk("data").VMIDs, []string{vm.ID})
		harness.Equal(t, "first address", w.Attr("zvirt_vm.web", "ip_addresses.0"), vm.NICs[0].Addresses[0])
		harness.Equal(t, "initializations", len(vm.Initializations), 1)
		harness.Equal(t, "power", w.Power("web"), []engine.PowerKind{engine.Start})
		if writes := w.Writes(); slices.IndexFunc(writes, func(write string) bool { return strings.HasSuffix(write, "/start") }) != len(writes)-1 {
			t.Errorf("the start is not the last write: %q", writes)
		}
		w.Destroy()
	})
}
