package contract

import "fmt"

// Each of these makes an object, waits until it is ready and keeps its id. {name}-VARIABLE is its name.

// bootsWithoutDisk lets a VM of the template Blank start as it is.
const bootsWithoutDisk = `<os><type>rhel_8x64</type>
	<boot><devices><device>hd</device><device>network</device></devices></boot></os>`

func vmBody(variable, template, settings string) string {
	return fmt.Sprintf(`<vm><name>{name}-%s</name><cluster id="{cluster}"/><template id="{%s}"/>%s</vm>`,
		variable, template, settings)
}

// blankVM makes a VM without disks or NICs.
func (s *script) blankVM(variable, settings string) {
	s.post("/vms", vmBody(variable, "zero", settings)).gives(201, "status=down").as(variable)
}

// guestVM makes a VM of the site's template, whose guest obeys a shutdown.
func (s *script) guestVM(variable, settings string) {
	s.post("/vms?clone=false", vmBody(variable, "template", settings)).gives(202).as(variable)
	s.await("/vms/{"+variable+"}", "status=down")
}

const thin = `<format>cow</format>`

func diskBody(variable, domain, settings string) string {
	return fmt.Sprintf(`<disk><alias>{name}-%s</alias><provisioned_size>{1GiB}</provisioned_size>
		<storage_domains><storage_domain id="{%s}"/></storage_domains>%s</disk>`, variable, domain, settings)
}

func (s *script) disk(variable, settings string) {
	s.post("/disks", diskBody(variable, "domain", settings)).gives(201).as(variable)
	s.await("/disks/{"+variable+"}", "status=ok")
}

func attachmentBody(disk, settings string) string {
	return fmt.Sprintf(`<disk_attachment><interface>virtio</interface><active>true</active>%s<disk id="{%s}"/>
		</disk_attachment>`, settings, disk)
}

func (s *script) attach(vm, disk string) {
	s.post("/vms/{"+vm+"}/diskattachments", attachmentBody(disk, "")).gives(201, "@id={"+disk+"}")
}

// vmWithDisk makes {vm}, with {disk} attached.
func (s *script) vmWithDisk(settings string) {
	s.blankVM("vm", settings)
	s.disk("disk", thin)
	s.attach("vm", "disk")
}

const snapshotBody = `<snapshot><description>one</description>
	<persist_memorystate>false</persist_memorystate></snapshot>`

// snapshot makes {snapshot} of {vm}.
func (s *script) snapshot() {
	s.post("/vms/{vm}/snapshots", snapshotBody).gives(201).as("snapshot")
	s.await("/vms/{vm}/snapshots/{snapshot}", "snapshot_status=ok")
}

func templateBody(variable, settings string) string {
	return fmt.Sprintf(`<template><name>{name}-%s</name><vm id="{vm}"/>%s</template>`, variable, settings)
}

// template makes a template of {vm}.
func (s *script) template(variable, settings string) {
	s.post("/templates?seal=false", templateBody(variable, settings)).gives(201).as(variable)
	s.await("/templates/{"+variable+"}", "status=ok")
}

// network makes {network}, which the cluster has and its hosts do not, and {ownProfile} on it.
func (s *script) network() {
	s.post("/networks", networkBody("dc", "")).gives(201).as("network")
	s.post("/clusters/{cluster}/networks", optionalNetwork).gives(201)
	s.post("/vnicprofiles", profileBody("ownProfile", "")).gives(201).as("ownProfile")
}

const optionalNetwork = `<network id="{network}"><required>false</required></network>`

func networkBody(dataCenter, settings string) string {
	return fmt.Sprintf(`<network><name>{name}</name><data_center id="{%s}"/>
		<profile_required>false</profile_required>%s</network>`, dataCenter, settings)
}

func profileBody(variable, settings string) string {
	return fmt.Sprintf(`<vnic_profile><name>{name}-%s</name><network id="{network}"/>%s</vnic_profile>`,
		variable, settings)
}

func nicBody(name, profile, settings string) string {
	return fmt.Sprintf(`<nic><name>%s</name><vnic_profile id="{%s}"/>%s</nic>`, name, profile, settings)
}

func (s *script) start(vm string) {
	s.act("/vms/{"+vm+"}/start").gives(200, "status=complete")
	s.await("/vms/{"+vm+"}", "status=up")
}

func (s *script) powerOff(vm string) {
	s.act("/vms/{"+vm+"}/stop").gives(200, "status=complete")
	s.await("/vms/{"+vm+"}", "status=down")
}

// The jobs and the events of the writes since the last call of correlate.
const (
	jobs   = "/jobs?search=correlation_id={correlation}&max=50"
	events = "/events?search=correlation_id={correlation}&max=50"
)

func (s *script) awaitJobs() { s.await(jobs, "job[status=finished]", "!job[status=started]") }

// Endings that several faults share.
const (
	related    = " Related operation is currently in progress. Please try again later."
	fewMinutes = " Please try again in a few minutes."
	nameInUse  = " name is already in use, please choose a unique name and try again."
	protected  = " Delete protection is enabled. In order to delete, disable Delete protection first."
)
