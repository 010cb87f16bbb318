package compute

import (
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

// fragileScript has everything that the engine garbles: line feeds, a tab, and a backslash before an n.
const fragileScript = "#cloud-config\nruncmd:\n\t- printf 'a\\n'\n"

// giveFragileSettings sets, behind the provider's back, what does not survive staging.
func giveFragileSettings(w *harness.Workspace, name, password string) {
	w.ByHand("PUT", "/vms/"+w.VM(name).ID, "<vm><cpu_shares>512</cpu_shares><payloads><payload><type>cdrom</type>"+
		"<files><file><name>f</name><content>x</content></file></files></payload></payloads><initialization><user_name>deploy</user_name>"+
		"<org_name>Ромашка</org_name><authorized_ssh_keys>a\nb</authorized_ssh_keys>"+password+
		"<custom_script>"+fragileScript+"</custom_script></initialization></vm>")
}

const handSetPassword = "<root_password>by hand</root_password>"

func expectFragileSettings(t *testing.T, when string, s engine.Settings, password string) {
	t.Helper()
	i := s.Initialization
	harness.Equal(t, when, []any{s.CPUShares, i.UserName, i.OrgName, i.AuthorizedSSHKeys, i.CustomScript, i.Password},
		[]any{int64(512), "deploy", "Ромашка", "a\nb", fragileScript, password})
}

// fragileVM runs, and has settings that no manifest names.
func fragileVM(w *harness.Workspace, password string, lines ...string) {
	w.Apply(tf.LinuxVM("web", append(lines, `power_state = "down"`)...))
	giveFragileSettings(w, "web", password)
	w.Apply(tf.LinuxVM("web", append(lines, `power_state = "up"`)...))
	w.Forget()
}

func TestEditsOverAStagedChangeKeepUnmanagedSettings(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		fragileVM(w, "")
		w.Apply(tf.LinuxVM("web", leased)).
			Says("The next boot will damage settings", "cpu_shares, custom_script, org_name, payloads and user_name")
		w.Apply(tf.LinuxVM("web", leased, `description = "edited"`)).Omits("will damage")
		expectFragileSettings(t, "after a live edit", w.VM("web").Settings, "")
		w.Apply(tf.LinuxVM("web", leased, `description = "edited"`, `cpu_cores = 2`)).Says("will be restarted").Omits("will damage")
		expectFragileSettings(t, "after a restart", w.VM("web").Settings, "")
		w.Apply(tf.LinuxVM("web", leased, `cpu_cores = 3`, `restart_policy = "defer"`)).Says("will damage")
		w.Apply(tf.LinuxVM("web", leased, `cpu_cores = 3`, `power_state = "down"`))
		expectFragileSettings(t, "after a stop", w.VM("web").Settings, "")
		harness.Equal(t, "files of the payload", w.VM("web").Payload.Files, []engine.PayloadFile{{Name: "f", Content: "x"}})
	})
}

func TestManagedInitializationSurvivesStagingAndIsRepairedAfterAnotherReboot(t *testing.T) {
	w := harness.New(t)
	w.WriteFile("script.yaml", fragileScript)
	manifest := func(password string, lines ...string) string {
		return tf.LinuxVM("web", append(lines, `restart_policy = "defer"`,
			tf.Block("initialization", `user_name = "deploy"`, `custom_script = file("script.yaml")`, password))...)
	}
	stored := func() []string {
		i := w.VM("web").Initialization
		return []string{i.UserName, i.CustomScript, i.Password}
	}
	w.Apply(manifest(`password = "first"`))
	w.Apply(manifest(`password = "first"`, `cpu_cores = 2`)).Says("the VM's custom_script and user_name")
	w.Apply(manifest(`password = "first"`, `cpu_cores = 2`, `description = "edited"`))
	harness.Equal(t, "after a live edit", stored(), []string{"deploy", fragileScript, "first"})
	edited := manifest(`password = "second"`, `cpu_cores = 2`)
	w.Apply(edited)
	harness.Equal(t, "after a new password", stored(), []string{"deploy", fragileScript, "second"})

	w.ByHand("POST", "/vms/"+w.VM("web").ID+"/reboot", "<action/>")
	w.Apply(edited).Says("&#10;")
	harness.Equal(t, "repaired", stored(), []string{"deploy", fragileScript, "second"})
}

func TestPasswordThatTheManifestLacksIsKeptOrItsLossAnnounced(t *testing.T) {
	w := harness.New(t)
	fragileVM(w, handSetPassword)
	w.Apply(tf.LinuxVM("web", `cpu_cores = 2`)).Omits("password")
	expectFragileSettings(t, "after a restart", w.VM("web").Settings, "by hand")
	harness.Equal(t, "power", w.Power("web"), harness.OneRestart)

	w.Apply(tf.LinuxVM("web", `cpu_cores = 3`, `restart_policy = "defer"`)).
		Says("will damage", "org_name, password, payloads and user_name")
	w.Apply(tf.LinuxVM("web", `cpu_cores = 3`)).Says("The stored password will be lost")
	expectFragileSettings(t, "after a staged change", w.VM("web").Settings, "")
}

func TestApplyThatGivesUpOnASlowGuestDamagesNothing(t *testing.T) {
	w := harness.New(t)
	fragileVM(w, "")
	w.Sim.SetGuest("web", engine.Guest{ShutdownDelay: 4 * harness.Slowdown * time.Second})
	w.ApplyFails(tf.LinuxVM("web", `cpu_cores = 2`, `shutdown_timeout = "1s"`)).Says("did not shut down")
	w.Sim.WaitIdle()
	expectFragileSettings(t, "after the late shutdown", w.VM("web").Settings, "")

	w.Apply(tf.LinuxVM("web", `power_state = "up"`))
	w.Apply(tf.LinuxVM("web", `cpu_cores = 2`, `restart_policy = "defer"`))
	w.ApplyFails(tf.LinuxVM("web", `power_state = "down"`, tf.Timeout("update", harness.Seconds(3)))).Says("timed out")
	expectFragileSettings(t, "after a stop that outlasted its timeout", w.VM("web").Settings, "")
}

func TestLeaseWithAnotherEditAnnouncesTheLossOfAPassword(t *testing.T) {
	w := harness.New(t)
	fragileVM(w, handSetPassword)
	w.Apply(tf.LinuxVM("web", leased, `description = "x"`)).Says("The stored password will be lost")
	expectFragileSettings(t, "engine", w.VM("web").Settings, "")
}

func TestRollbackAndRecycleBinKeepFragileSettings(t *testing.T) {
	w := harness.New(t)
	fragileVM(w, "", `permanently = false`)
	id := w.VM("web").ID
	w.Sim.SetGuest("web", failsWithTwoCores)
	w.ApplyFails(tf.LinuxVM("web", `permanently = false`, `cpu_cores = 2`)).Says("old settings were put back").Omits("NICs")
	expectFragileSettings(t, "after a rollback", w.VM(id).Settings, "")
	w.Apply(tf.LinuxVM("web", `permanently = false`, `cpu_cores = 3`, `restart_policy = "defer"`))
	w.Must("destroy", "-auto-approve")
	w.Sim.WaitIdle()
	expectFragileSettings(t, "in the bin", w.VM(id).Settings, "")
}

func TestRebootActionRepairsWhatItCanAndItsPlanNamesTheRest(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	fragileVM(w, handSetPassword)
	reboot := tf.Action(`"`+w.VM("web").ID+`"`, "reboot")
	w.Write(tf.LinuxVM("web") + reboot)
	w.Must(tf.Invoke("reboot")...).Omits("will lose")
	w.Apply(tf.LinuxVM("web", `cpu_cores = 2`, `restart_policy = "defer"`) + reboot)
	w.Must(tf.Invoke("reboot")...).Says("The reboot will lose settings", "the VM's cpu_shares, password and payloads")
	vm := w.VM("web")
	harness.Equal(t, "engine", []any{vm.Cores, vm.Initialization.UserName, vm.Initialization.CustomScript},
		[]any{int64(2), "deploy", fragileScript})
}

func TestTemplateFromASnapshotHasTheWholeInitialization(t *testing.T) {
	w := harness.New(t)
	fragileVM(w, "")
	snapshot := tf.LinuxVM("web") + tf.Resource("zvirt_snapshot", "gold", `vm_id = zvirt_vm.web.id`, `description = "gold"`)
	template := func(name string) string {
		return tf.Resource("zvirt_template", name, `name = "`+name+`"`, `vm_id = zvirt_vm.web.id`, `snapshot_id = zvirt_snapshot.gold.id`)
	}
	child := vmWith("child", `template_id = zvirt_template.first.id`)
	w.Apply(snapshot + template("first") + child).Says("A snapshot does not keep cpu_shares, org_name and user_name")
	expectFragileSettings(t, "a VM from it", w.VM("child").Settings, "")

	w.ByHand("PUT", "/vms/"+w.VM("web").ID, "<vm><initialization><authorized_ssh_keys>later</authorized_ssh_keys></initialization></vm>")
	w.Apply(snapshot + template("first") + child + template("second"))
	second, _ := w.Sim.Template("second")
	harness.Equal(t, "keys of the snapshot's time", second.Initialization.AuthorizedSSHKeys, "a\nb")
}

func TestChangeToASuspendedVMStaysPendingUntilItBoots(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.LinuxVM("web"))
	w.ByHand("POST", "/vms/"+w.VM("web").ID+"/suspend", "<action/>")
	w.Apply(tf.LinuxVM("web", `cpu_cores = 2`)).Says("listed in restart_pending")
	harness.Equal(t, "pending", w.Attr("zvirt_vm.web", "restart_pending"), `["cpu_cores"]`)
	w.PlanFails(tf.LinuxVM("web", `cpu_cores = 2`, tf.OneNIC)).Says("is suspended, and its NICs change only")

	w.ByHand("POST", "/vms/"+w.VM("web").ID+"/start", "<action/>")
	w.Forget()
	w.Apply(tf.LinuxVM("web", `cpu_cores = 2`)).Says("will be restarted")
	harness.Equal(t, "booted", []any{w.Power("web"), w.Attr("zvirt_vm.web", "restart_pending")}, []any{harness.OneRestart, "[]"})
}
