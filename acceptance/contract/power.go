package contract

var powerClauses = []clause{
	about("VM starting", vmStarting),
	about("VM rebooting", vmRebooting),
	about("VM suspended", vmSuspended),
	about("VM stopped while suspended", vmStoppedWhileSuspended),
	about("VM guest", vmGuest, guestAgent),
	about("VM migrating", vmMigrating, migration),
	about("VM stop reason", vmStopReason),
	about("VM shut down twice", vmShutDownTwice),
	about("VM history", vmHistory),
	about("VM refused start", vmRefusedStart),
}

const nicNeedsRest = " a Network Interface when VM is not Down, Up or Image-Locked."

func vmStarting(s *script) {
	s.blankVM("vm", bootsWithoutDisk)
	s.post("/vms/{vm}/start", `<action><use_initialization>true</use_initialization></action>`).
		gives(200, "status=complete")
	s.meanwhile(func() {
		s.act("/vms/{vm}/start").refused(409, "Cannot run VM because the VM is in Wait for Launch status.")
	})
	s.await("/vms/{vm}", "!status=wait_for_launch")
	s.meanwhile(func() {
		s.act("/vms/{vm}/start").refused(409, "Cannot run VM because the VM is in Powering Up status.")
	})
	s.await("/vms/{vm}", "status=up", "host/@id", "start_time", "run_once=false")
	s.act("/vms/{vm}/start").refused(409, "Cannot run VM because the VM is in Up status.")
	s.delete("/vms/{vm}").refused(409, "Cannot remove VM. VM is running.")
	s.put("/vms/{vm}/cdroms/{zero}?current=true", `<cdrom><file id=""/></cdrom>`).gives(200, "!file")
	s.powerOff("vm")
	s.get("/vms/{vm}").gives(200, "!host", "!start_time")
}

func vmRebooting(s *script) {
	s.guestVM("vm", "")
	s.start("vm")
	s.act("/vms/{vm}/reboot").gives(200, "status=complete")
	s.meanwhile(func() {
		s.act("/vms/{vm}/start").refused(409, "Cannot run VM because the VM is in Reboot in Progress status.")
	})
	s.await("/vms/{vm}", "status=up")
}

func vmSuspended(s *script) {
	s.vmWithDisk(bootsWithoutDisk)
	s.disk("late", thin)
	s.start("vm")
	s.act("/vms/{vm}/suspend").gives(202)
	s.await("/vms/{vm}", "!status=up")
	s.meanwhile(func() {
		s.act("/vms/{vm}/stop").refused(409, "Cannot stop VM. VM is in saving/restoring state.…")
	})
	s.await("/vms/{vm}", "status=suspended")
	s.delete("/vms/{vm}").refused(409, "Cannot remove VM that its state is not down.…")
	s.post("/vms/{vm}/diskattachments", attachmentBody("late", "")).
		refused(409, "Cannot attach Virtual Disk because the VM is in Suspended status.")
	s.post("/vms/{vm}/nics", `<nic><name>late</name></nic>`).refused(409, "Cannot add"+nicNeedsRest)
	const suspended = " because the VM is in Suspended status."
	s.delete(detach).refused(409, "Cannot detach Virtual Disk"+suspended)
	s.put("/vms/{vm}/diskattachments/{disk}", `<disk_attachment><active>false</active></disk_attachment>`).
		refused(409, "Cannot hot unplug Virtual Disk"+suspended)
	s.post("/vms/{vm}/snapshots", snapshotBody).refused(409, "Cannot create Snapshot"+suspended)

	// What is staged shows as current, although the VM has not booted with it.
	s.put("/vms/{vm}?next_run=true", vm(cores(2))).gives(200, "cpu/topology/cores=2")
	s.get("/vms/{vm}").gives(200, "cpu/topology/cores=2", "next_run_configuration_exists=true")
	s.act("/vms/{vm}/start").gives(200)
	s.meanwhile(func() {
		s.act("/vms/{vm}/start").refused(409, "Cannot run VM because the VM is in Wait for Launch status.")
	})
	s.await("/vms/{vm}", "status=up")
}

// vmStoppedWhileSuspended shows that such a stop leaves no reason, like a launch that failed.
func vmStoppedWhileSuspended(s *script) {
	s.vmWithDisk(bootsWithoutDisk)
	s.start("vm")
	s.act("/vms/{vm}/suspend").gives(202)
	s.await("/vms/{vm}", "status=suspended")
	s.post("/vms/{vm}/stop", because("asleep")).gives(200)
	s.await("/vms/{vm}", "status=down", "!stop_reason")
}

func vmGuest(s *script) {
	s.guestVM("vm", "")
	s.post("/vms/{vm}/nics", nicBody("contract", "profile", "")).gives(201).as("nic").keep("mac", "mac/address")
	s.start("vm")

	// Addresses are in a NIC only when that link is followed, by either spelling.
	const reported = "reported_devices/reported_device[mac/address={mac}]/ips/ip/address"
	s.await("/vms/{vm}?follow=nics.reporteddevices", "nics/nic[@id={nic}]/"+reported)
	s.get("/vms/{vm}?follow=nics.reported_devices").gives(200, "nics/nic[@id={nic}]/"+reported)
	s.get("/vms/{vm}/nics?follow=reported_devices").gives(200, "nic[@id={nic}]/"+reported)
	s.get("/vms/{vm}?follow=reported_devices").gives(200, reported)
	s.get("/vms/{vm}/reporteddevices").gives(200, "reported_device[mac/address={mac}]/ips/ip/address")
	s.get("/vms/{vm}?follow=nics").gives(200, "nics/nic[@id={nic}]", "!nics/nic/reported_devices")
	s.get("/vms/{vm}/nics").gives(200, "nic[@id={nic}]", "!nic/reported_devices")

	s.act("/vms/{vm}/shutdown").gives(200, "status=complete")
	s.meanwhile(func() { s.get("/vms/{vm}").gives(200, "status=powering_down") })
	s.await("/vms/{vm}", "status=down")
	s.get("/vms/{vm}?follow=reported_devices").gives(200, reported) // the last report stays
}

func vmMigrating(s *script) {
	s.blankVM("vm", bootsWithoutDisk)
	s.post("/vms/{vm}/nics", nicBody("nic1", "profile", "")).gives(201).as("nic")
	s.start("vm")
	s.get("/vms/{vm}").gives(200).keep("source", "host/@id")
	s.post("/vms/{vm}/migrate", `<action><host id="{source}"/></action>`).
		refused(400, "There are no hosts to use. Check that the cluster contains at least one host in Up state.")
	s.put("/vms/{vm}", vm(`<placement_policy><affinity>user_migratable</affinity></placement_policy>`)).gives(200)
	s.act("/vms/{vm}/migrate").
		refused(409, "Cannot migrate VM. VM is non migratable and user did not specify the force-migration flag")

	s.correlate()
	s.post("/vms/{vm}/migrate", `<action><force>true</force></action>`).gives(200, "status=complete")
	s.meanwhile(func() {
		s.post("/vms/{vm}/nics", `<nic><name>nic2</name></nic>`).refused(409, "Cannot add"+nicNeedsRest)
		s.put("/vms/{vm}/nics/{nic}", `<nic><plugged>false</plugged></nic>`).refused(409, "Cannot edit"+nicNeedsRest)
		s.put("/vms/{vm}", vm("<comment>early</comment>")).
			refused(409, "Cannot edit VM. VM {name}-vm is being migrated.")
		s.act("/vms/{vm}/reboot").refused(409, "Cannot restart VM because the VM is in Migrating status.")
	})
	s.await("/vms/{vm}", "status=up", "host/@id", "!host/@id={source}")
	s.awaitJobs()
	s.await(events, "event[code=63]")
}

// vmRefusedStart shows that a refusal leaves the marks of a failed boot under the request's correlation id.
func vmRefusedStart(s *script) {
	s.blankVM("vm", `<os><boot><devices><device>hd</device></devices></boot></os>`)
	s.correlate()
	s.act("/vms/{vm}/start").refused(409, "Cannot run VM without at least one bootable disk.…")
	s.get(jobs).gives(200, "job/status=failed")
	s.get(events).gives(200, "event[code=54]/severity=error")

	// An attempt with an id of its own is judged apart, and one search can ask for both.
	s.put("/vms/{vm}", vm(bootsWithoutDisk)).gives(200)
	s.values["refused"] = s.values["correlation"]
	s.correlate()
	s.start("vm")
	s.awaitJobs()
	s.get(jobs).gives(200, "job/status=finished")
	s.get(events).gives(200, "event", "!event[code=54]")
	const both = "?search=correlation_id={refused} or correlation_id={correlation}&max=50"
	s.get("/jobs"+both).gives(200, "job[status=failed]", "job[status=finished]")
	s.get("/events"+both).gives(200, "event[code=54]", "event[severity=normal]")
}

func because(reason string) string { return "<action><reason>" + reason + "</reason></action>" }

// vmStopReason shows that the reason of a shutdown, empty if it gave none, lasts until the next launch.
// That of a power-off may be lost: the engine stores it without the VM's lock, while its monitor writes the same row.
func vmStopReason(s *script) {
	s.guestVM("vm", "")
	s.post("/vms/{vm}/stop", because("already off")).gives(200)
	s.get("/vms/{vm}").gives(200, "!stop_reason")
	s.start("vm")
	s.post("/vms/{vm}/shutdown", because("first")).gives(200)
	s.get("/vms/{vm}").gives(200, "stop_reason=first")
	s.await("/vms/{vm}", "status=down", "stop_reason=first")
	s.put("/vms/{vm}", vm(cores(2))).gives(200)
	s.act("/vms/{vm}/shutdown").gives(200)
	s.act("/vms/{vm}/stop").gives(200)
	s.get(`/vms?search=name="{name}-vm"`).gives(200, "vm/stop_reason=first")

	s.act("/vms/{vm}/start").gives(200)
	s.get("/vms/{vm}").gives(200, "!stop_reason")
	s.await("/vms/{vm}", "status=up")
	s.post("/vms/{vm}/stop", because("second")).gives(200)
	s.await("/vms/{vm}", "status=down")
	s.get("/vms/{vm}").gives(200, "!stop_reason=first")

	s.start("vm")
	s.act("/vms/{vm}/shutdown").gives(200)
	s.await("/vms/{vm}", "status=down", "stop_reason=")
}

// vmShutDownTwice shows that a shutdown of a VM that is powering down is a power-off.
func vmShutDownTwice(s *script) {
	s.guestVM("vm", "")
	s.start("vm")
	s.post("/vms/{vm}/shutdown", because("first")).gives(200)
	s.meanwhile(func() {
		s.act("/vms/{vm}/shutdown").gives(200)
		s.get(history).gives(200, "event[code=73]", "event[code=76]")
	})
	s.await("/vms/{vm}", "status=down")
}

const history = "/events?search=vm.id={vm}&max=50"

// vmHistory shows that events tell a VM that never ran from one that was switched off.
func vmHistory(s *script) {
	s.blankVM("blank", "")
	s.await("/events?search=vm.id={blank}&max=50", "event[code=34]", "!event[code=37]")
	s.guestVM("vm", "")
	s.await(history, "event[code=37]", "event[code=53]", "!event[code=153]", "!event[code=32]")
	s.start("vm")
	s.await(history, "event[code=153]", "event[code=32]")
}
