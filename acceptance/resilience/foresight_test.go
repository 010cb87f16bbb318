package resilience

import (
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

func TestTaintedProtectedVMKeepsItsDisk(t *testing.T) {
	w := harness.New(t)
	manifest := tf.LinuxVM("web") + tf.DataDisk("data") + dataOnWeb
	given(w, manifest)
	protect := func(flag string) {
		w.ByHand("PUT", "/vms/"+w.VM("web").ID, "<vm><delete_protected>"+flag+"</delete_protected></vm>")
	}
	protect("true")
	w.Must("taint", "zvirt_vm.web")
	untouched := w.Watch()
	w.ApplyFails(manifest).Says("delete-protected")
	untouched()

	protect("false")
	w.Apply(manifest).Says("2 added, 0 changed, 2 destroyed")
}

func TestVMOfAPoolIsNotShutDownForADestroyThatWouldBeRefused(t *testing.T) {
	w := harness.New(t)
	pool := w.ByHand("POST", "/vmpools", `<vm_pool><name>web</name><stateful>true</stateful>
		<cluster id="`+w.Sim.IDs.Cluster+`"/><template id="`+w.Sim.IDs.Linux+`"/></vm_pool>`)
	id := w.VM("web-1").ID
	byhand.Start(w, id)
	given(w, tf.LinuxVM("web-1", tf.OneNIC)+tf.Import("zvirt_vm.web-1", id))
	untouched := w.Watch()
	refusal := w.Fails("destroy", "-auto-approve")
	untouched()
	refusal.Says("pool")
	w.PlansNothing()

	w.ByHand("POST", "/vms/"+id+"/stop", "<action/>")
	w.ByHand("POST", "/vms/"+id+"/detach", "<action/>")
	w.ByHand("DELETE", "/vmpools/"+pool, "")
	w.Destroy()
}

func TestPlanNamesTheLossOfATPMsKeys(t *testing.T) {
	w := harness.New(t)
	const uefi, tpm = `bios_type = "q35_ovmf"`, `tpm_enabled = true`
	given(w, tf.LinuxVM("removed", uefi, tpm)+tf.LinuxVM("off", uefi, tpm)+tf.LinuxVM("kept", uefi, tpm)+tf.LinuxVM("gone", uefi, tpm))
	edited := tf.LinuxVM("removed", uefi) + tf.LinuxVM("off", uefi, `tpm_enabled = false`) + tf.LinuxVM("kept", uefi, tpm, twoCores)
	warnings := w.Plan(edited, "-json").Diagnostics()
	for name, lost := range map[string]bool{"removed": true, "off": true, "gone": true, "kept": false} {
		told := false
		for _, warning := range warnings {
			text := warning.Summary + warning.Detail
			about := warning.Address == "zvirt_vm."+name || strings.Contains(text, `"`+name+`"`)
			told = told || about && strings.Contains(text, "TPM") && strings.Contains(text, "keys")
		}
		harness.Equal(t, "the plan says that "+name+" loses keys", told, lost)
	}
	w.Apply(edited)
}

func TestReplacedTagStaysOnItsVMs(t *testing.T) {
	w := harness.New(t)
	manifest := tf.Resource("zvirt_tag", "t", `name = "t"`) + tf.LinuxVM("web", "tags = [zvirt_tag.t.name]") + tf.LinuxVM("bare")
	given(w, manifest)
	old := w.ID("zvirt_tag.t")
	w.Apply(manifest, "-replace=zvirt_tag.t")
	harness.Equal(t, "replaced", w.ID("zvirt_tag.t") != old, true)
	harness.Equal(t, "tags", [][]string{w.VM("web").Tags, w.VM("bare").Tags}, [][]string{{"t"}, nil})
}
