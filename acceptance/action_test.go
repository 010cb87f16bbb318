package acceptance

import (
	"fmt"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// actionOn declares an action that is called after its verb.
func actionOn(vmID, verb string, lines ...string) string {
	return block(fmt.Sprintf("action %q %q", "zvirt_vm_"+verb, verb), block("config", append(lines, "vm_id = "+vmID)...)) + "\n"
}

func actionInvoke(verb string) []string {
	return []string{"apply", "-auto-approve", "-invoke=action.zvirt_vm_" + verb + "." + verb}
}

func TestActionsTriggeredByAnUpdate(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	manifest := func(revision string) string {
		return linuxVM("web") + actionOn("zvirt_vm.web.id", "snapshot", `description = "до обновления"`) + actionOn("zvirt_vm.web.id", "migrate") + actionOn("zvirt_vm.web.id", "reboot") +
			resource("terraform_data", "release", "input = "+revision, block("lifecycle", block("action_trigger", `events = [after_update]`,
				`actions = [action.zvirt_vm_snapshot.snapshot, action.zvirt_vm_migrate.migrate, action.zvirt_vm_reboot.reboot]`)))
	}
	w.Apply(manifest("1"))
	from := w.VM("web").HostID
	w.Forget()
	// Each is over before its lost reply is looked up, and must not be sent again.
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "POST", Path: "/vms/*/*"}, After: func(simulator.Request) { w.Sim.WaitIdle() }, LoseReply: true})
	w.Apply(manifest("2")).Says(`Taking snapshot "до обновления" of VM web`, "is ready", "Migrating VM web from host-0", "VM web now runs on host-0", "Rebooting VM web", "VM web is up again")
	vm := w.VM("web")
	harness.Equal(t, "done once", []any{vm.Status, vm.Snapshots, vm.HostID != from, w.Power("web")},
		[]any{"up", []string{"до обновления"}, true, []engine.PowerKind{engine.Migrate, engine.Reboot}})
}

func TestActionsTellWhatCameOfThem(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	id := handMadeRunningVM(w, "web")
	quoted := `"` + id + `"`
	w.Write(actionOn(quoted, "reboot") + actionOn(quoted, "migrate", `host_id = "`+w.VM("web").HostID+`"`))
	w.Forget()
	w.Must(actionInvoke("migrate")...).Says("already runs on")
	harness.Equal(t, "writes", w.Writes(), nil)

	w.Write(actionOn(quoted, "reboot") + actionOn(quoted, "migrate"))
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Path: "/vms/*/migrate"}, FailTask: true})
	w.Fails(actionInvoke("migrate")...).Says("did not reach another host", "Migration of VM web failed")

	w.ByHand("PUT", "/vms/"+id+"?next_run=true", `<vm><cpu><topology><cores>2</cores></topology></cpu></vm>`)
	w.Sim.SetGuest("web", engine.Guest{IgnoresShutdown: true})
	w.Fails(actionInvoke("reboot")...).Says("the guest did not shut down")
	w.Sim.SetGuest("web", engine.Guest{ShutdownDelay: 300 * time.Millisecond})
	w.Must(actionInvoke("reboot")...).Says("to apply its pending settings", "is up again")
	harness.Equal(t, "rebooted", []any{w.VM("web").Status, w.VM("web").Cores}, []any{"up", int64(2)})

	w.ByHand("POST", "/vms/"+id+"/stop", "<action/>")
	w.Must(actionInvoke("reboot")...).Says("is down, and is left so")
	w.Fails(actionInvoke("migrate")...).Says("only a running VM can migrate")
	harness.Equal(t, "status", w.VM("web").Status, "down")
}

func TestActionsKeepAnSDNPort(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	w.Apply(netTier("app", "10.0.0") + netGroups + actionOn("zvirt_vm.web.id", "migrate") + actionOn("zvirt_vm.web.id", "reboot") +
		linuxVM("web", block("nic =", netNIC("nic1", "app", netInA, netLearning, netFixed("app", "10.0.0.100")))))
	id, whole := w.ID("zvirt_vm.web"), netPort(t, w, "web", "nic1")
	w.Must(actionInvoke("migrate")...)
	harness.Equal(t, "port after a migration", netPort(t, w, "web", "nic1"), whole)

	w.ByHand("PUT", "/vms/"+id+"?next_run=true", `<vm><cpu><topology><cores>2</cores></topology></cpu></vm>`)
	w.Must(actionInvoke("reboot")...)
	harness.Equal(t, "port after a cold reboot", netPort(t, w, "web", "nic1"), whole)

	w.ByHand("POST", "/vms/"+id+"/migrate", "<action/>")
	harness.Equal(t, "address is dynamic after another's migration", netPort(t, w, "web", "nic1").Dynamic, true)
}
