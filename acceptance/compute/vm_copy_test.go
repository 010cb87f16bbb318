package compute

import (
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

func copyOf(lines ...string) string {
	return "resource \"zvirt_vm\" \"copy\" {\nname = \"copy\"\ncluster_id = local.cluster\n" + strings.Join(lines, "\n") + "\n}\n"
}

func TestCopyOutlivesItsSourceAndTakesOnlyItsOwnDisks(t *testing.T) {
	w := harness.New(t)
	source := withDisks(dataEntry, tf.OneNIC, grouped, "initialization {\nuser_name = \"ops\"\ncustom_script = \"a\\nb\"\n}")
	w.Apply(source)
	w.Forget()
	w.PlanFails(source + copyOf()).Says("A new VM needs template_id")
	w.Apply(source+copyOf("source_vm_id = zvirt_vm.web.id")).Says("The source VM is running", "Source VM's NIC will be removed")
	copied := w.VM("copy")
	harness.Equal(t, "the copy", []any{copied.Comment, copied.Initialization.UserName, copied.Initialization.CustomScript,
		w.Disk(w.Attr("zvirt_vm.copy", "disks.data.id")).Alias}, []any{"", "ops", "a\nb", "data"})
	harness.Equal(t, "power of the source", w.Power("web"), nil)
	harness.Equal(t, "its snapshots", len(w.Sim.Do("GET", "/vms/"+w.VM("web").ID+"/snapshots", "").Children), 1) // the active one

	w.Write(source + copyOf("source_vm_id = zvirt_vm.web.id", "lifecycle { ignore_changes = [template_id] }"))
	w.PlansNothing()
	w.Apply(copyOf()).Says("0 added, 0 changed, 1 destroyed")
	// An import knows the copied disks too.
	w.Must("state", "rm", "zvirt_vm.copy")
	w.Apply(copyOf() + tf.Import("zvirt_vm.copy", copied.ID))
	w.Destroy()
}

func TestNamingASourceForAnExistingVMReplacesIt(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.LinuxVM("web") + copyOf("template_id = local.linux"))
	w.Plan(tf.LinuxVM("web")+copyOf("source_vm_id = zvirt_vm.web.id")).Says("must be replaced", "Data will be destroyed")
}
