package compute

import (
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

func TestActionsTriggeredByAnUpdate(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	manifest := func(revision string) string {
		return tf.LinuxVM("web") + tf.Action("zvirt_vm.web.id", "snapshot", `description = "до обновления"`) +
			tf.Action("zvirt_vm.web.id", "migrate") + tf.Action("zvirt_vm.web.id", "reboot") +
			tf.Resource("terraform_data", "release", "input = "+revision,
				tf.Block("lifecycle", tf.Block("action_trigger", `events = [after_update]`,
					`actions = [action.zvirt_vm_snapshot.snapshot, action.zvirt_vm_migrate.migrate, action.zvirt_vm_reboot.reboot]`)))
	}
	w.Apply(manifest("1"))
	from := w.VM("web").HostID
	w.Forget()
	// Each is over before its lost reply is looked up, and must not be sent again.
	w.Sim.Inject(simulator.Fault{
		Match: simulator.Match{Method: "POST", Path: "/vms/*/*"}, After: func(simulator.Request) { w.Sim.WaitIdle() }, LoseReply: true,
	})
	w.Apply(manifest("2")).Says(`Taking snapshot "до обновления" of VM web`, "is ready",
		"Migrating VM web from host-0", "VM web now runs on host-0", "Rebooting VM web", "VM web is up again")
	vm := w.VM("web")
	harness.Equal(t, "done once", []any{vm.Status, vm.Snapshots, vm.HostID != from, w.Power("web")},
		[]any{"up", []string{"до обновления"}, true, []engine.PowerKind{engine.Migrate, engine.Reboot}})
}

func TestActionsTellWhatCameOfThem(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	id := byhand.RunningVM(w, "web")
	quoted := `"` + id + `"`
	w.Write(tf.Action(quoted, "reboot") + tf.Action(quoted, "migrate", `host_id = "`+w.VM("web").HostID+`"`))
	w.Forget()
	w.Must(tf.Invoke("migrate")...).Says("already runs on")
	harness.Equal(t, "writes", w.Writes(), nil)

	w.Write(tf.Action(quoted, "reboot") + tf.Action(quoted, "migrate"))
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Path: "/vms/*/migrate"}, FailTask: true})
	w.Fails(tf.Invoke("migrate")...).Says("did not reach another host", "Migration of VM web failed")

	w.ByHand("PUT", "/vms/"+id+"?next_run=true", `<vm><cpu><topology><cores>2</cores></topology></cpu></vm>`)
	w.Sim.SetGuest("web", engine.Guest{IgnoresShutdown: true})
	w.Fails(tf.Invoke("reboot")...).Says("the guest did not shut down")
	w.Sim.SetGuest("web", engine.Guest{ShutdownDelay: 300 * time.Millisecond})
	w.Must(tf.Invoke("reboot")...).Says("to apply its pending settings", "is up again")
	harness.Equal(t, "rebooted", []any{w.VM("web").Status, w.VM("web").Cores}, []any{"up", int64(2)})

	w.ByHand("POST", "/vms/"+id+"/stop", "<action/>")
	w.Must(tf.Invoke("reboot")...).Says("is down, and is left so")
	w.Fails(tf.Invoke("migrate")...).Says("only a running VM can migrate")
	harness.Equal(t, "status", w.VM("web").Status, "down")
}
