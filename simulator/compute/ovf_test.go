package compute_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

const (
	guestSetup = "<cpu_shares>512</cpu_shares><initialization><user_name>u</user_name><root_password>p</root_password>" +
		"<custom_script>a\n\tb\\nc</custom_script></initialization>"
	anySnapshot = "<snapshot><description>s</description></snapshot>"
)

var (
	whole = []any{
		"initialization/user_name", "u", "initialization/root_password", "******",
		"initialization/custom_script", "a\n\tb\\nc",
	}
	damaged = []any{
		"initialization/user_name", "", "initialization/root_password", "",
		"initialization/custom_script", "a&#10; b\nc",
	}
)

func TestStagedSettingsComeBackDamaged(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", guestSetup)
	r.Run("PUT "+vm+"?next_run=true", XML("vm", TwoCores))
	r.Shows(r.Get(vm), whole...)
	r.Shows(r.Get(vm+"?next_run=true"), damaged...)
	r.Run("POST "+vm+"/stop", Action)
	r.Shows(r.Get(vm), damaged...)
	r.Shows(r.Get(vm), "cpu_shares", 0, "cpu/topology/cores", 2)
}

func TestASecondStagedUpdateStoresTheDamage(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", guestSetup)
	r.Run("PUT "+vm+"?next_run=true", XML("vm", TwoCores))
	r.Run("PUT "+vm+"?next_run=true", XML("vm/comment", "c"))
	r.Shows(r.Get(vm), damaged...)
	r.Run("PUT "+vm+"?next_run=true", XML("vm", guestSetup))
	r.Shows(r.Get(vm), whole...)
	r.Run("POST "+vm+"/stop", Action)
	r.Equal(r.VMAt(vm).Initialization.Password, "p")
}

func TestAStagedBootOrderIsNotInTheReply(t *testing.T) {
	r := NewRig(t)
	vm, order := r.RunningVM("a", ""), "os/boot/devices/device"
	r.Shows(r.Run("PUT "+vm+"?next_run=true", XML("vm/"+order, "network")), order, "hd")
	r.Shows(r.Get(vm+"?next_run=true"), order, "network")
}

func TestAStagedSerialConsoleIsOnlyEverTurnedOn(t *testing.T) {
	r := NewRig(t)
	vm := r.StoppedVM("a", "")
	for _, wanted := range []bool{true, false} {
		r.Run("POST "+vm+"/start", Action)
		r.Run("PUT "+vm+"?next_run=true", XML("vm/console/enabled", wanted))
		r.Run("POST "+vm+"/stop", Action)
		r.Equal(r.VMAt(vm).SerialConsole, true)
	}
}

func TestTemplatesLoseWhatTheirSourceCannotGive(t *testing.T) {
	r := NewRig(t)
	vm := r.StoppedVM("a", guestSetup)
	r.Shows(r.Run("POST /templates", XML("template", XML("name", "direct"), Ref("vm", vm))),
		"initialization/user_name", "u", "initialization/root_password", "", "cpu_shares", 512)
	source := `<vm id="` + IDOf(vm) + `">` + XML("snapshots",
		Ref("snapshot", r.Create(vm+"/snapshots", anySnapshot))) + "</vm>"
	r.Shows(r.Run("POST /templates", XML("template", XML("name", "indirect"), source)), damaged...)
}

func TestARestoreSparesInitializationButNoNewerDisk(t *testing.T) {
	r := NewRig(t)
	vm, disk := r.StoppedVM("a", guestSetup), r.NewDisk("")
	snapshot := r.Create(vm+"/snapshots", anySnapshot)
	r.Attach(vm, disk)
	r.Run("POST "+vm+"/nics", XML("nic/name", "nic2"))
	r.Run("PUT "+vm, XML("vm/name", "b"))
	r.Run("POST "+snapshot+"/restore", Action)
	r.Shows(r.Get(vm), whole...)
	r.Shows(r.Get(vm), "name", "a", "cpu_shares", 0)
	r.Equal(len(r.VMAt(vm).NICs), 1)
	r.Gone(disk)
}

func TestASuspendedVMShowsAnUpdateAtOnce(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", "")
	r.Run("POST "+vm+"/suspend", Action)
	r.Run("PUT "+vm+"?next_run=true", XML("vm", TwoCores))
	r.Shows(r.Get(vm), "cpu/topology/cores", 2, "next_run_configuration_exists", true)
}

func TestAPayloadSurvivesOnlyPlainRuns(t *testing.T) {
	const name = "payloads/payload/files/file/name"
	payload := XML("payloads/payload", XML("type", "cdrom"), XML("files/file/name", "a.txt"))
	for how, want := range map[string]string{"plain": "a.txt", "staged": "", "stateless": ""} {
		r := NewRig(t)
		vm := r.RunningVM(how, payload+XML("stateless", how == "stateless"))
		if how == "staged" {
			r.Run("PUT "+vm+"?next_run=true", XML("vm", TwoCores))
		}
		r.Shows(r.Run("PUT "+vm+"?next_run=true", "<vm><payloads/></vm>"), name, "a.txt")
		r.Run("POST "+vm+"/stop", Action)
		r.Shows(r.Get(vm), name, want)
	}
}
