package contract

import "fmt"

var vmClauses = []clause{
	about("VM being created", vmBeingCreated),
	about("VM settings", vmSettings),
	about("VM refusals", vmRefusals),
	about("VM TPM", vmTPM),
	about("VM deletion", vmDeletion),
	about("VM lease", vmLease),
	about("VM cluster change", vmClusterChange, secondCluster),
}

func sockets(n int) string {
	return fmt.Sprintf("<cpu><topology><sockets>%d</sockets></topology></cpu>", n)
}

func cores(n int) string { return fmt.Sprintf("<cpu><topology><cores>%d</cores></topology></cpu>", n) }

func vm(settings string) string { return "<vm>" + settings + "</vm>" }

const highlyAvailable = `<high_availability><enabled>true</enabled></high_availability>`

func leaseOn(domain string) string {
	return vm(highlyAvailable + `<lease><storage_domain id="{` + domain + `}"/></lease>`)
}

func vmBeingCreated(s *script) {
	s.newID("vm")
	s.post("/vms?clone=false", `<vm id="{vm}"><name>{name}</name><cluster id="{cluster}"/>
		<template id="{template}"/></vm>`).
		gives(202, "@id={vm}", "status=image_locked", "template/@id={template}", "creation_status")
	s.meanwhile(func() {
		s.act("/vms/{vm}/start").refused(409, "Cannot run VM: VM is locked."+fewMinutes)
		s.delete("/vms/{vm}").refused(409, "Cannot remove VM: The following disks are locked: ….")
		s.put("/vms/{vm}", vm("<comment>early</comment>")).refused(409, "Cannot edit VM."+related)
		s.act("/vms/{vm}/reboot").refused(409, "Cannot restart VM because the VM is in Image Locked status.")
	})
	s.await("/vms/{vm}", "status=down")
	s.awaitJobs()
	s.await(events, "event[code=53]/severity=normal")
	s.get("/vms/{vm}?follow=disk_attachments.disk,nics,tags,cdroms").gives(200, "cdroms/cdrom/@id={zero}",
		"disk_attachments/disk_attachment[bootable=true][active=true]/disk[format=cow][sparse=true]/status=ok")
	s.delete("/vms/{vm}?detach_only=true").
		refused(409, "Cannot remove VM with detaching disks, VM is based from template.")
	s.post("/vms", `<vm id="{vm}"><name>{name}-2</name><cluster id="{cluster}"/><template id="{zero}"/></vm>`).
		refused(400, "Cannot add VM. VM with the given Id already exists in the system.")
}

func vmSettings(s *script) {
	s.post("/vms", vmBody("vm", "zero", `<memory>{2GiB}</memory><os><type>no_such_os</type></os>`)).
		gives(201, "memory_policy/max={8GiB}", "os/type=other", "time_zone/name=Etc/GMT", "!lease", "!host").as("vm")
	s.get("/vms/{vm}").gives(200, "next_run_configuration_exists=false", "quota/@id", "!console", "!tpm_enabled")

	s.put("/vms/{vm}", vm(`<name>{name}-new</name><description>a &lt; b</description><comment>№ 1</comment>
		<type>desktop</type><memory>{4GiB}</memory><io><threads>2</threads></io><stateless>true</stateless>
		<memory_policy><guaranteed>{1GiB}</guaranteed><ballooning>false</ballooning></memory_policy>
		<cpu><topology><sockets>2</sockets><threads>2</threads></topology></cpu><bios><type>q35_sea_bios</type></bios>
		<os><boot><devices><device>cdrom</device><device>hd</device><device>cdrom</device></devices></boot></os>
		<time_zone><name>Europe/Moscow</name></time_zone><console><enabled>true</enabled></console>
		<high_availability><priority>50</priority></high_availability>
		<storage_error_resume_behaviour>leave_paused</storage_error_resume_behaviour>`)).gives(200)
	s.get("/vms/{vm}?all_content=true").
		gives(200, "name={name}-new", "description=a < b", "comment=№ 1", "type=desktop",
			"memory={4GiB}", "memory_policy/max={8GiB}", "memory_policy/guaranteed={1GiB}",
			"memory_policy/ballooning=false",
			"io/threads=2", "stateless=true", "cpu/topology/sockets=2", "cpu/topology/cores=1",
			"cpu/topology/threads=2",
			"bios/type=q35_sea_bios", "os/boot/devices/device=cdrom,hd", "time_zone/name=Europe/Moscow",
			"console/enabled=true", "tpm_enabled=false", "high_availability/priority=50",
			"storage_error_resume_behaviour=leave_paused")

	// A placement is replaced as a whole.
	s.get("/hosts").gives(200).keep("host", "host[cluster/@id={cluster}]/@id")
	s.put("/vms/{vm}", vm(`<cpu><mode>host_passthrough</mode></cpu>
		<placement_policy><affinity>pinned</affinity><hosts><host id="{host}"/></hosts></placement_policy>`)).
		gives(200, "placement_policy/hosts/host/@id={host}", "cpu/mode=host_passthrough")
	s.put("/vms/{vm}", vm(`<cpu><mode>custom</mode></cpu><description></description>
		<placement_policy><affinity>migratable</affinity></placement_policy>`)).
		gives(200, "!placement_policy/hosts", "!cpu/mode", "description=")

	s.put("/vms/{vm}", vm(property("sndbuf", "0"))).gives(200, "custom_properties/custom_property[name=sndbuf]/value=0")
	s.put("/vms/{vm}", vm("<custom_properties/>")).gives(200, "!custom_properties")

	s.get("/vms/{vm}/cdroms").gives(200, "cdrom/@id={zero}", "!cdrom/file")
	s.put("/vms/{vm}/cdroms/{zero}", `<cdrom><file id=""/></cdrom>`).gives(200, "!file")
	s.get("/vms/{vm}/cdroms/{zero}").gives(200, "!file")
	s.put("/vms/{vm}/cdroms/{zero}", `<cdrom><file id="{missing}"/></cdrom>`).refused(400, "Invalid ISO image path")
	s.put("/vms/{vm}/cdroms/{zero}?current=true", `<cdrom><file id=""/></cdrom>`).
		refused(409, "Cannot Eject CD VM because the VM is in Down status.")
}

func property(name, value string) string {
	return fmt.Sprintf(`<custom_properties><custom_property><name>%s</name><value>%s</value></custom_property>
		</custom_properties>`, name, value)
}

func vmRefusals(s *script) {
	s.blankVM("vm", `<memory>{1GiB}</memory>`)
	s.post("/vms", vmBody("vm", "zero", "")).refused(409, "Cannot add VM. The VM"+nameInUse)
	s.post("/vms", vmBody("a b", "zero", "")).
		refused(400, "Can not add VM. The given name contains special characters. …, Attribute: vmStatic.name")
	s.post("/vms", vmBody("x", "missing", "")).refused(404, "Entity not found: GetVmTemplate")
	s.post("/vms", `<vm><name>{name}</name><cluster id="{missing}"/><template id="{zero}"/></vm>`).
		refused(404, "Entity not found: GetClusterById")

	for _, row := range []struct {
		settings string
		status   int
		fault    string
	}{
		{`<cluster id="{missing}"/>`, 500, "General command validation failure."},
		{`<description>№</description>`, 400, "Cannot edit VM. The given description contains special characters.…"},
		{`<memory>{8GiB}</memory>`,
			409, "Cannot edit VM. Memory size (8192MB) cannot exceed maximum memory size (4096MB)."},
		{`<memory_policy><guaranteed>{2GiB}</guaranteed></memory_policy>`,
			400, "Cannot edit VM. Physical Memory Guaranteed cannot exceed Memory Size."},
		{cores(255), 409, "Cannot edit VM. Maximum number of CPUs per socket exceeded."},
		{cores(0), 409, "Minimum number of CPU per socket cannot be less than 1"},
		{`<os><type>windows_2019x64</type></os>`,
			400, "Cannot edit VM. Invalid time zone for given OS type., Attribute: …"},
		{`<os><type>other_linux_ppc64</type></os>`,
			400, "Cannot edit VM. Selected operating system is not supported by the architecture."},
		{`<placement_policy><hosts><host id="{missing}"/></hosts></placement_policy>`,
			409, "Cannot edit VM. VM is pinned to a specific host. The required host doesn't exist."},
		{`<lease><storage_domain id="{domain}"/></lease>`,
			409, "Cannot edit VM. A VM lease was defined but high availability option is set to false."},
		{property("no_such_key", "1"), 400, "Cannot edit VM if some of the specified custom properties are not " +
			"configured by the system. The keys are: no_such_key"},
	} {
		s.put("/vms/{vm}", vm(row.settings)).refused(row.status, row.fault)
	}
	s.act("/vms/{vm}/start").refused(409, "Cannot run VM without at least one bootable disk.…", "status=failed")
	s.act("/vms/{vm}/reboot").refused(409, "Cannot restart VM because the VM is in Down status.")
	s.act("/vms/{vm}/migrate").refused(409, "Cannot migrate VM. VM is not running.")
	s.act("/vms/{vm}/shutdown").gives(200, "status=complete")
	s.act("/vms/{vm}/stop").gives(200, "status=complete")
}

func vmTPM(s *script) {
	const (
		uefi    = `<bios><type>q35_ovmf</type></bios>`
		tpm     = `<tpm_enabled>true</tpm_enabled>`
		windows = uefi + `<os><type>windows_2022</type></os><time_zone><name>GMT Standard Time</name></time_zone>`
	)
	s.post("/vms", vmBody("vm", "zero", windows)).refused(409, "Cannot add VM. TPM device is required by the guest OS.")
	s.blankVM("vm", windows+tpm)
	s.get("/vms/{vm}?all_content=true").gives(200, "tpm_enabled=true")
	s.put("/vms/{vm}", vm(`<tpm_enabled>false</tpm_enabled>`)).
		refused(409, "Cannot edit VM. TPM device is required by the guest OS.")
	s.post("/vms", vmBody("other", "zero", uefi+tpm+`<os><type>other</type></os>`)).
		refused(400, "Cannot add VM. TPM device is not supported on 'x86_64' architecture, or for the guest OS, …")
}

func vmDeletion(s *script) {
	s.vmWithDisk(`<delete_protected>true</delete_protected>`)
	s.disk("shared", `<format>raw</format><sparse>false</sparse><shareable>true</shareable>`)
	s.attach("vm", "shared")
	s.delete("/vms/{vm}").refused(409, "Cannot remove VM."+protected)
	s.put("/vms/{vm}", vm(`<delete_protected>false</delete_protected>`)).gives(200)

	// Whatever is attached goes with the VM, unless it is shareable.
	s.delete("/vms/{vm}").gives(200, "status=complete")
	s.get("/vms/{vm}").findsNothing()
	s.awaitGone("/disks/{disk}")
	s.get("/disks/{shared}").gives(200, "status=ok")
}

func vmLease(s *script) {
	s.blankVM("vm", bootsWithoutDisk)
	s.correlate()
	s.put("/vms/{vm}", leaseOn("domain")).
		gives(200, "lease/storage_domain/@id={domain}", "storage_error_resume_behaviour=kill")
	s.meanwhile(func() {
		s.put("/vms/{vm}", vm("<comment>early</comment>")).refused(409, "Cannot edit VM. VM is being updated.")
	})
	// The refused attempt leaves a failed job beside that of the change which worked.
	s.awaitJobs()
	s.get(jobs).gives(200, "job[status=failed]")

	s.correlate()
	s.put("/vms/{vm}", vm("<lease/>")).gives(200, "!lease", "storage_error_resume_behaviour=kill")
	s.awaitJobs()
}

func vmClusterChange(s *script) {
	s.blankVM("vm", bootsWithoutDisk)
	s.post("/clusters/{cluster}/affinitygroups", affinityGroupBody).gives(201).as("group")
	s.post("/clusters/{cluster}/affinitygroups/{group}/vms", `<vm id="{vm}"/>`).gives(200)
	s.put("/vms/{vm}", vm(`<cluster id="{cluster2}"/>`)).gives(200, "cluster/@id={cluster2}")
	s.get("/clusters/{cluster}/affinitygroups/{group}/vms").gives(200, "!vm")
	s.start("vm")
	s.put("/vms/{vm}", vm(`<cluster id="{cluster}"/>`)).
		refused(409, "Cannot update a VM in this status. Try stopping the VM first.")
}
