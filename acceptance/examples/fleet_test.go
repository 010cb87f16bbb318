package examples

import (
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator/engine"
)

func TestGovernedFleetExample(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.QemuImg("create", "-f", "qcow2", "cloud.qcow2", "2G")
		w.Sim.SetQuotaMode("enabled")
		w.Baseline()
		w.Apply(harness.Example(t, "governed-fleet")).Says("The hosts lack this network")
		w.Sim.PutOnHosts("app")
		w.Env = append(w.Env, "TF_VAR_vlan_is_on_hosts=true")
		w.Apply(harness.Example(t, "governed-fleet")).Omits("lack")

		template, _ := w.Sim.Template("app")
		harness.Equal(t, "template",
			[]any{template.Sealed, template.Disks[0].Content}, []any{true, w.Disk(w.ID("zvirt_image.cloud")).Content})
		harness.Equal(t, "power of the builder", w.Power("app-builder"), nil)
		harness.Equal(t, "VLAN", w.Shown("/networks/"+w.ID("zvirt_network.app"), "vlan/@id"), []string{"120"})
		for name, address := range map[string]string{"app-1": "192.0.2.11", "app-2": "192.0.2.12"} {
			vm, grant := w.VM(name), w.ID(`zvirt_permission.team["`+name+`"]`)
			harness.Equal(t, name,
				[]any{
					vm.Status, vm.Attachments[0].Disk.Content, vm.Tags, vm.AffinityGroupIDs,
					vm.NICs[0].ProfileID, vm.Initializations[0].NICs[0].Address, vm.Attachments[0].Disk.Size,
				},
				[]any{
					"up", template.Disks[0].Content, []string{"production"},
					[]string{w.ID("zvirt_affinity_group.apart")}, w.ID("zvirt_vnic_profile.app"), address, 40 * harness.GiB,
				})
			harness.Equal(t, name, w.Shown("/vms/"+vm.ID, "high_availability/enabled", "lease/storage_domain/@id", "quota/@id"),
				[]string{"true", engine.IDs.Data, w.ID("zvirt_quota.team")})
			harness.Equal(t, "grant on "+name, w.Shown("/vms/"+vm.ID+"/permissions/"+grant, "group/@id"), []string{engine.IDs.Developers})
		}
		harness.Equal(t, "on one host", w.VM("app-1").HostID == w.VM("app-2").HostID, false)

		kept := w.VM("app-2")
		w.Forget()
		w.QemuImg("create", "-f", "qcow2", "cloud.qcow2", "3G")
		w.Must("apply", "-auto-approve").Says("3 added, 0 changed, 3 destroyed")
		w.Must("apply", "-auto-approve", `-replace=zvirt_vm.app["app-1"]`).Says("2 added, 0 changed, 2 destroyed") // with its permission
		template, _ = w.Sim.Template("app")
		release := harness.ImageSum(w.ReadFile("cloud.qcow2"))
		harness.Equal(t, "the new release",
			[]any{template.Sealed, template.Disks[0].Content.SHA256, w.VM("app-1").Attachments[0].Disk.Content.SHA256},
			[]any{true, release, release})
		harness.Equal(t, "the other VM", []any{w.VM("app-2").ID, w.VM("app-2").Attachments[0].Disk.Content, len(w.Power("app-2"))},
			[]any{kept.ID, kept.Attachments[0].Disk.Content, 0})
		w.Destroy()
	})
}
