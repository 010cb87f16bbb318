package engine_test

import "testing"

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
	r := newRig(t)
	vm := r.running("a", guestSetup)
	r.do("PUT "+vm+"?next_run=true", xml("vm", twoCores))
	r.shows(r.get(vm), whole...)
	r.shows(r.get(vm+"?next_run=true"), damaged...)
	r.do("POST "+vm+"/stop", action)
	r.shows(r.get(vm), damaged...)
	r.shows(r.get(vm), "cpu_shares", 0, "cpu/topology/cores", 2)
}

func TestASecondStagedUpdateStoresTheDamage(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", guestSetup)
	r.do("PUT "+vm+"?next_run=true", xml("vm", twoCores))
	r.do("PUT "+vm+"?next_run=true", xml("vm/comment", "c"))
	r.shows(r.get(vm), damaged...)
	r.do("PUT "+vm+"?next_run=true", xml("vm", guestSetup))
	r.shows(r.get(vm), whole...)
	r.do("POST "+vm+"/stop", action)
	r.equal(r.vm(vm).Initialization.Password, "p")
}

func TestAStagedBootOrderIsNotInTheReply(t *testing.T) {
	r := newRig(t)
	vm, order := r.running("a", ""), "os/boot/devices/device"
	r.shows(r.do("PUT "+vm+"?next_run=true", xml("vm/"+order, "network")), order, "hd")
	r.shows(r.get(vm+"?next_run=true"), order, "network")
}

func TestAStagedSerialConsoleIsOnlyEverTurnedOn(t *testing.T) {
	r := newRig(t)
	vm := r.stopped("a", "")
	for _, wanted := range []bool{true, false} {
		r.do("POST "+vm+"/start", action)
		r.do("PUT "+vm+"?next_run=true", xml("vm/console/enabled", wanted))
		r.do("POST "+vm+"/stop", action)
		r.equal(r.vm(vm).SerialConsole, true)
	}
}

func TestTemplatesLoseWhatTheirSourceCannotGive(t *testing.T) {
	r := newRig(t)
	vm := r.stopped("a", guestSetup)
	r.shows(r.do("POST /templates", xml("template", xml("name", "direct"), ref("vm", vm))),
		"initialization/user_name", "u", "initialization/root_password", "", "cpu_shares", 512)
	source := `<vm id="` + idOf(vm) + `">` + xml("snapshots",
		ref("snapshot", r.create(vm+"/snapshots", anySnapshot))) + "</vm>"
	r.shows(r.do("POST /templates", xml("template", xml("name", "indirect"), source)), damaged...)
}

func TestARestoreSparesInitializationButNoNewerDisk(t *testing.T) {
	r := newRig(t)
	vm, disk := r.stopped("a", guestSetup), r.disk("")
	snapshot := r.create(vm+"/snapshots", anySnapshot)
	r.attach(vm, disk)
	r.do("POST "+vm+"/nics", xml("nic/name", "nic2"))
	r.do("PUT "+vm, xml("vm/name", "b"))
	r.do("POST "+snapshot+"/restore", action)
	r.shows(r.get(vm), whole...)
	r.shows(r.get(vm), "name", "a", "cpu_shares", 0)
	r.equal(len(r.vm(vm).NICs), 1)
	r.gone(disk)
}

func TestASuspendedVMShowsAnUpdateAtOnce(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", "")
	r.do("POST "+vm+"/suspend", action)
	r.do("PUT "+vm+"?next_run=true", xml("vm", twoCores))
	r.shows(r.get(vm), "cpu/topology/cores", 2, "next_run_configuration_exists", true)
}

func TestAPayloadSurvivesOnlyPlainRuns(t *testing.T) {
	const name = "payloads/payload/files/file/name"
	payload := xml("payloads/payload", xml("type", "cdrom"), xml("files/file/name", "a.txt"))
	for how, want := range map[string]string{"plain": "a.txt", "staged": "", "stateless": ""} {
		r := newRig(t)
		vm := r.running(how, payload+xml("stateless", how == "stateless"))
		if how == "staged" {
			r.do("PUT "+vm+"?next_run=true", xml("vm", twoCores))
		}
		r.shows(r.do("PUT "+vm+"?next_run=true", "<vm><payloads/></vm>"), name, "a.txt")
		r.do("POST "+vm+"/stop", action)
		r.shows(r.get(vm), name, want)
	}
}
