package contract

import "fmt"

var tuningClauses = []clause{
	about("CPU pins and NUMA nodes", pinsAndNodes),
	about("host devices", hostDevices, hostDevice),
	about("watchdog", watchdog),
	about("graphics consoles", graphicsConsoles),
	about("RNG and sound", rngAndSound),
}

const (
	onHost  = `<placement_policy><affinity>migratable</affinity><hosts><host id="{host}"/></hosts></placement_policy>`
	onNone  = `<placement_policy><affinity>migratable</affinity></placement_policy>`
	onePin  = `<cpu_tune><vcpu_pins><vcpu_pin><vcpu>1</vcpu><cpu_set>0</cpu_set></vcpu_pin></vcpu_pins></cpu_tune>`
	oneCPU  = `<cpu><topology><sockets>1</sockets></topology></cpu>`
	withAll = "/vms/{vm}?all_content=true"
)

func (s *script) pickHost() {
	s.get("/hosts").gives(200).keep("host", "host[cluster/@id={cluster}][status=up]/@id")
}

func numaNode(index, cpu int) string {
	return fmt.Sprintf(`<vm_numa_node><index>%d</index><memory>256</memory><cpu><cores><core><index>%d</index></core></cores></cpu>
		<numa_node_pins/></vm_numa_node>`, index, cpu)
}

func pinsAndNodes(s *script) {
	s.pickHost()
	s.get("/hosts/{host}/numanodes").gives(200, "host_numa_node[index=0]/cpu/cores/core/index")
	s.blankVM("vm", `<cpu><topology><sockets>2</sockets></topology>`+onePin+`</cpu>`+onHost)
	s.get("/vms/{vm}").gives(200, "cpu_pinning_policy=manual", "cpu/cpu_tune/vcpu_pins/vcpu_pin/cpu_set=0")
	s.put("/vms/{vm}", vm(onNone)).refused(400, "Cannot set host CPU pinning when a host is not selected")
	s.put("/vms/{vm}", vm(oneCPU)).refused(400, "CPU pinning validation failed - virtual CPU does not exist in vm.")
	s.put("/vms/{vm}", vm(`<cpu_pinning_policy>dedicated</cpu_pinning_policy>`)).
		refused(400, "Cannot edit VM. Manual CPU pinning string is defined but the CPU Pinning Policy is not set to Manual")
	s.put("/vms/{vm}", vm(`<cpu><cpu_tune><vcpu_pins/></cpu_tune></cpu>`)).gives(200, "cpu_pinning_policy=none", "!cpu/cpu_tune")

	const nodes = "/vms/{vm}/numanodes"
	s.post(nodes, numaNode(1, 1)).refused(400, "Expected a continuous sequence of 0-0 for 1 numa nodes.…")
	s.post(nodes, numaNode(0, 1)).gives(201, "numa_tune_mode=interleave").keep("node", "@id")
	s.post(nodes, numaNode(1, 1)).refused(400, "CPUs with the following indexes are assigned to two or more NUMA nodes: 1.")
	s.put("/vms/{vm}", vm(oneCPU)).refused(400, "A NUMA node has an invalid CPU index: 1. Indexes must be between 0 and 0.")
	s.delete(nodes + "/{node}").gives(200)
	s.get(nodes).gives(200, "!vm_numa_node")
}

func hostDevices(s *script) {
	const devices, body = "/vms/{vm}/hostdevices", `<host_device><name>{device}</name></host_device>`
	s.values["device"] = s.site.value(hostDevice)
	s.pickHost()
	s.get("/hosts/{host}/devices").gives(200, "host_device[name={device}]")
	s.blankVM("vm", "")
	s.post(devices, body).refused(409, "Cannot add Host devices. VM must be pinned to a host.")
	s.put("/vms/{vm}", vm(onHost)).gives(200)
	s.post(devices, `<host_device><name>{name}</name></host_device>`).
		refused(400, "Cannot add Host devices. One or more of specified host devices not found.")
	s.post(devices, body).gives(201, "name={device}").keep("added", "@id")
	s.delete(devices + "/{added}").gives(200)
	s.post(devices, body).gives(201)

	// They go with the host, and the reply does not say so.
	s.put("/vms/{vm}", vm(onNone)).gives(200)
	s.put("/vms/{vm}", vm(onHost)).gives(200)
	s.get(devices).gives(200, "!host_device")
}

// watchdog shows a change that a running VM does not get, and that sets no flag.
func watchdog(s *script) {
	const watchdogs = "/vms/{vm}/watchdogs"
	s.guestVM("vm", "")
	s.start("vm")
	s.post(watchdogs, `<watchdog><model>i6300esb</model><action>reset</action></watchdog>`).gives(201).keep("watchdog", "@id")
	s.put(watchdogs+"/{watchdog}", `<watchdog><model>i6300esb</model><action>pause</action></watchdog>`).gives(200)
	s.get(watchdogs).gives(200, "watchdog/action=pause")
	s.get("/vms/{vm}").gives(200, "next_run_configuration_exists=false")
	s.delete(watchdogs + "/{watchdog}").gives(200)
	s.get(watchdogs).gives(200, "!watchdog")
}

func graphicsConsoles(s *script) {
	const consoles, protocols = "/vms/{vm}/graphicsconsoles", "graphics_console/protocol="
	s.blankVM("vm", `<usb><enabled>true</enabled></usb>`)
	s.put("/vms/{vm}", vm(`<display><type>spice</type></display>`)).gives(200, "display/type=spice")
	s.post(consoles, `<graphics_console><protocol>vnc</protocol></graphics_console>`).gives(201).keep("vnc", "@id")
	s.get(consoles).gives(200, protocols+"spice,vnc")
	s.put("/vms/{vm}", vm(`<display><type>vnc</type></display>`)).gives(200)
	s.get(consoles).gives(200, protocols+"vnc")

	// A headless VM loses USB at its next update.
	s.delete(consoles + "/{vnc}").gives(200)
	s.get("/vms/{vm}").gives(200, "!display/type", "usb/enabled=true")
	s.put("/vms/{vm}", vm(`<description>any</description>`)).gives(200, "!display/type", "usb/enabled=false")
}

// rngAndSound shows staged devices, which neither view has, and which an update that does not repeat them discards.
func rngAndSound(s *script) {
	const noRNG, sound = `<rng_device/>`, `<soundcard_enabled>true</soundcard_enabled>`
	s.guestVM("vm", `<soundcard_enabled>false</soundcard_enabled><rng_device><source>urandom</source></rng_device>`)
	s.start("vm")
	s.put("/vms/{vm}?next_run=true", vm(noRNG+sound)).gives(200)
	s.get(withAll+"&next_run=true").gives(200, "rng_device/source=urandom", "soundcard_enabled=false")
	s.put("/vms/{vm}?next_run=true", vm(sound)).gives(200)
	s.powerOff("vm")
	s.await(withAll, "next_run_configuration_exists=false", "soundcard_enabled=true", "rng_device/source=urandom")
	s.put("/vms/{vm}", vm(noRNG)).gives(200)
	s.get(withAll).gives(200, "!rng_device")
}
