package contract

var nextRunClauses = []clause{
	about("next run", nextRun),
	about("next run at a reboot", nextRunAtReboot),
	about("hot plug", hotPlug),
	about("hot unplug that the OS lacks", hotUnplugOnOther),
}

func nextRun(s *script) {
	s.blankVM("vm", bootsWithoutDisk+`<memory>{1GiB}</memory>`)
	s.start("vm")

	s.put("/vms/{vm}?next_run=true", vm(cores(2)+"<comment>live</comment>")).gives(200, "cpu/topology/cores=2")
	s.get("/vms/{vm}").gives(200, "cpu/topology/cores=1", "comment=live", "next_run_configuration_exists=true")
	s.get("/vms/{vm}/snapshots").gives(200, "snapshot/snapshot_type=active")

	// The reply has the running boot order, and only a read has the staged one.
	s.put("/vms/{vm}?next_run=true", vm(`<os><boot><devices><device>network</device><device>hd</device></devices>
		</boot></os>`)).gives(200, "os/boot/devices/device=hd,network")
	s.get("/vms/{vm}?next_run=true").gives(200, "os/boot/devices/device=network,hd", "cpu/topology/cores=2")

	// A plain change discards what was staged, or is refused if that is memory.
	s.put("/vms/{vm}", vm("<comment>plain</comment>")).gives(200)
	s.get("/vms/{vm}?next_run=true").gives(200, "cpu/topology/cores=1", "next_run_configuration_exists=true")
	s.put("/vms/{vm}?next_run=true", vm("<memory>{2GiB}</memory>")).gives(200, "memory={2GiB}")
	s.put("/vms/{vm}", vm("<comment>again</comment>")).
		refused(400, "Cannot hot change memory because memory next run configuration already exists.")

	s.powerOff("vm")
	s.await("/vms/{vm}", "memory={2GiB}", "next_run_configuration_exists=false")
}

func nextRunAtReboot(s *script) {
	s.guestVM("vm", cores(1))
	s.start("vm")
	s.put("/vms/{vm}?next_run=true", vm(cores(2))).gives(200)
	s.act("/vms/{vm}/reboot").gives(200, "status=complete")
	s.await("/vms/{vm}", "status=up", "cpu/topology/cores=2", "next_run_configuration_exists=false")
}

func hotPlug(s *script) {
	s.guestVM("vm", sockets(1)+`<memory>{2GiB}</memory><memory_policy><guaranteed>{1GiB}</guaranteed></memory_policy>`)
	s.start("vm")

	// Only memory that was hot-plugged can be taken away.
	s.put("/vms/{vm}", vm("<memory>{1GiB}</memory>")).gives(200, "memory={2GiB}", "next_run_configuration_exists=false")
	s.put("/vms/{vm}", vm("<memory>2148532224</memory>")).
		refused(400, "Cannot edit VM. Amount of added memory (1MiB) is not dividable by …MiB.")
	s.put("/vms/{vm}", vm(sockets(2)+"<memory>{4GiB}</memory>")).gives(200)
	s.get("/vms/{vm}").gives(200, "cpu/topology/sockets=2", "memory={4GiB}", "next_run_configuration_exists=false")
}

func hotUnplugOnOther(s *script) {
	s.blankVM("vm", sockets(2)+`<os><type>other</type>
		<boot><devices><device>hd</device><device>network</device></devices></boot></os>`)
	s.start("vm")
	s.put("/vms/{vm}", vm(sockets(1))).gives(200, "cpu/topology/sockets=2")
	s.get("/vms/{vm}?next_run=true").gives(200, "cpu/topology/sockets=2", "next_run_configuration_exists=false")
}
