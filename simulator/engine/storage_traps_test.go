package engine_test

import (
	"testing"

	"terraform-provider-zvirt/simulator/engine"
)

func networkBody(name, settings string) string {
	return xml("network", xml("name", name), ref("data_center", ids.DataCenter), settings)
}

func TestRemovingADiskDoesNotSpareAStoppedVM(t *testing.T) {
	r := newRig(t)
	vm, first, second := r.running("a", ""), r.disk(""), r.disk("")
	r.attach(vm, first)
	attachment := r.attach(vm, second)
	r.refused(409, "not down", "DELETE "+first, "")
	r.do("POST "+vm+"/stop", action)
	r.do("DELETE "+first, "")
	r.do("DELETE "+attachment+"?detach_only=false", "")
	r.gone(first)
	r.gone(second)
	r.equal(len(r.vm(vm).Attachments), 1)
}

func TestANetworkIsAttachedAsRequiredByDefault(t *testing.T) {
	r := newRig(t)
	network, networks := r.create("/networks", networkBody("vlan10", `<vlan id="10"/>`)), "/clusters/"+ids.Cluster+"/networks"
	attachment := r.create(networks, ref("network", network))
	r.shows(r.get(attachment), "required", true, "vlan/@id", 10)
	r.refused(409, "already attached", "POST "+networks, ref("network", network))
	r.shows(r.do("PUT "+attachment, xml("network/required", false)), "required", false)
	r.shows(r.do("PUT "+network, xml("network/vlan")), "vlan/@id", "")

	vm := r.stopped("a", "")
	r.create(vm+"/nics", xml("nic", xml("name", "nic2"), ref("vnic_profile", r.get(network+"/vnicprofiles").Get("vnic_profile/@id"))))
	r.refused(409, "used by virtual machine: a\n", "DELETE "+attachment, "")
	r.refused(409, "missing one or more networks vlan10", "PUT "+vm, xml("vm", ref("cluster", ids.SecondaryCluster)))
}

func TestAnUploadThatDoesNotFinishCostsItsDisk(t *testing.T) {
	r := newRig(t)
	begin := func(settings string) (disk, transfer string) {
		disk = r.disk("")
		return disk, r.create("/imagetransfers", xml("image_transfer", ref("disk", disk), settings))
	}
	for _, end := range []string{"/cancel", "/finalize"} { // without data it is no qcow2 image
		disk, transfer := begin("")
		r.refused(409, "is being transferred", "DELETE "+disk, "")
		r.do("POST "+transfer+end, action)
		r.shows(r.get(transfer), "phase", "finished_failure")
		r.gone(disk)
	}
	abandoned, transfer := begin("")
	cancelled, _ := begin(xml("timeout_policy", "cancel"))
	r.ExpireTransfers()
	r.settle()
	r.gone(cancelled)
	r.shows(r.get(abandoned), "status", "locked")
	r.shows(r.get(transfer), "phase", "paused_system")
	r.do("POST "+transfer+"/resume", action)
	r.refused(409, "not in a paused state", "POST "+transfer+"/resume", action)
	r.do("POST /imagetransfers/"+absent+"/cancel", action)
}

func TestADiskUpdateAnswersWithOldValuesAndEndsOK(t *testing.T) {
	r := newRig(t)
	disk, rename := r.disk(xml("alias", "old")), xml("disk/alias", "new")
	r.shows(r.failing().send("PUT "+disk, rename), "alias", "old", "status", "locked")
	r.refused(409, "The following disks are locked: old.", "PUT "+disk, rename)
	r.settle()
	r.shows(r.get(disk), "alias", "old", "status", "ok")
	attachment := r.attach(r.running("a", ""), disk)
	r.shows(r.do("PUT "+attachment, xml("disk_attachment/disk", xml("alias", "new"), xml("provisioned_size", 2*gib))), "active", true)
	r.shows(r.get(disk), "alias", "new", "provisioned_size", 2*gib)

	r.refused(409, "not down", "PUT "+attachment, xml("disk_attachment/read_only", true))
	r.refused(400, "must be larger", "PUT "+attachment, xml("disk_attachment", xml("active", false), xml("disk/provisioned_size", gib)))
	r.shows(r.get(attachment), "active", false)
}

func TestFormatAndSizeChangeByThemselves(t *testing.T) {
	r := newRig(t)
	rounded := r.create("/disks", diskBody(ids.Block, "raw", gib+1, xml("sparse", false)))
	r.shows(r.get(rounded), "provisioned_size", gib+128*mib)
	moved := r.create("/disks", diskBody(ids.Data, "raw", gib, ""))
	r.do("POST "+moved+"/move", xml("action", ref("storage_domain", ids.Block)))
	r.shows(r.get(moved), "format", "cow", "storage_domains/storage_domain/@id", ids.Block)
	vm := r.stopped("a", "")
	r.attach(vm, rounded)
	r.create(vm+"/snapshots", xml("snapshot/description", "s"))
	r.shows(r.get(rounded), "format", "cow")
}

func TestADiskUpdateIgnoresFormatAndDomain(t *testing.T) {
	r := newRig(t)
	disk := r.disk("")
	r.do("PUT "+disk, diskBody(ids.Data2, "raw", gib, xml("sparse", false)))
	r.shows(r.get(disk), "format", "cow", "sparse", true, "storage_domains/storage_domain/@id", ids.Data)
	r.refused(400, "must be larger", "PUT "+disk, xml("disk/provisioned_size", mib))
	r.do("POST "+disk+"/convert", xml("action/disk/format", "raw"))
	r.shows(r.get(disk), "format", "raw")
}

func TestAThinDiskMovesOnlyWhereItsTemplateIs(t *testing.T) {
	r := newRig(t)
	disk, toData2 := "/disks/"+r.vm(r.running("a", "")).Attachments[0].Disk.ID, xml("action", ref("storage_domain", ids.Data2))
	r.refused(400, "does not contain the VM Template", "POST "+disk+"/move", toData2)
	r.do("POST /disks/"+ids.LinuxDisk+"/copy", toData2)
	r.do("POST "+disk+"/move", toData2)
	r.refused(400, "are the same", "POST "+disk+"/move", toData2)
}

func TestAliasesAndTemplateNamesRepeat(t *testing.T) {
	r := newRig(t)
	r.disk(xml("alias", "twin"))
	r.disk(xml("alias", "twin"))
	r.equal(r.search("/disks", "alias=TWIN"), []string{"twin", "twin"})

	vm := r.stopped("a", "")
	version := func(base string) string {
		return xml("template", xml("name", "other"), ref("vm", vm), xml("version", ref("base_template", base)))
	}
	second := r.create("/templates", version(ids.Windows))
	r.equal(r.search("/templates", "name=windows"), []string{"windows", "windows"})
	r.refused(400, "Only the first template version", "POST /templates", version(second))
	r.refused(400, "Sub-Templates", "PUT "+second, xml("template/name", "renamed"))
	r.do("DELETE /templates/"+ids.Windows, "")
	r.shows(r.get(second), "version/base_template/@id", idOf(second))
	r.refused(409, "being used by the following VMs: a.", "DELETE /templates/"+ids.Linux, "")
}

func TestMakingATemplateLocksItsSource(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", "")
	body := xml("template", xml("name", "gold"), ref("vm", vm))
	r.refused(409, "still running", "POST /templates", body)
	r.do("POST "+vm+"/stop", action)
	before := r.State()
	r.failing().do("POST /templates", body)
	r.equal(r.State(), before)
	r.shows(r.send("POST /templates?seal=true", body), "status", "locked")
	r.refused(409, "Template is being created from this VM.", "POST "+vm+"/start", action)
	r.settle()
	gold, _ := r.Template("gold")
	r.equal([]any{gold.Status, gold.Sealed, len(gold.Disks)}, []any{"ok", true, 1})
	r.refused(409, "Template name is already in use", "POST /templates", body)
}

func TestAttachmentsAreInactiveUnlessAsked(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", "")
	r.shows(r.do("POST "+vm+"/diskattachments", attachmentBody(r.disk(""), "")), "active", false)
	fresh := xml("disk_attachment", xml("active", true), xml("interface", "virtio"), diskBody(ids.Data, "cow", gib, ""))
	r.shows(r.get(r.create(vm+"/diskattachments", fresh)), "active", true)
	r.SetGuest("a", engine.Guest{IgnoresHotPlug: true})
	r.shows(r.get(r.create(vm+"/diskattachments", fresh)), "active", false)
}

func TestAttachingAndDetachingAreRefused(t *testing.T) {
	r := newRig(t)
	vm, disk := r.stopped("a", ""), r.disk("")
	add := "POST " + vm + "/diskattachments"
	r.refused(409, "boot in VM a is already marked as boot", add, attachmentBody(disk, xml("bootable", true)))
	r.send("POST "+vm+"/start", action)
	r.Step()
	r.refused(409, "Cannot attach Virtual Disk because the VM is in Powering Up status.", add, attachmentBody(disk, ""))
	r.settle()
	r.refused(400, "interface is not supported", add, attachmentBody(disk, xml("active", true)+xml("interface", "sata")))
	attachment := r.attach(vm, disk)
	r.refused(409, "not shareable", "POST "+r.stopped("b", "")+"/diskattachments", attachmentBody(disk, ""))
	snapshot := r.create(vm+"/snapshots", xml("snapshot/description", "s"))
	r.refused(409, "already configured in a snapshot", "DELETE "+attachment, "")
	r.do("DELETE "+snapshot, "")
	r.do("DELETE "+attachment, "")
	r.refused(400, "is not attached to the VM", "DELETE "+attachment, "")
	r.shows(r.get(disk), "status", "ok")
}

func TestTheAutomaticProfileComesLate(t *testing.T) {
	r := newRig(t)
	profile := func(name, network string) string {
		return xml("vnic_profile", xml("name", name), ref("network", network))
	}
	network := "/networks/" + r.send("POST /networks", networkBody("auto", "")).ID
	r.equal(len(r.get(network+"/vnicprofiles").Children), 0)
	r.settle()
	r.refused(409, "already used by an existing profile", "POST /vnicprofiles", profile("auto", network))
	r.do("PUT "+network, xml("network/usages"))
	r.equal(len(r.get(network+"/vnicprofiles").Children), 0)

	own := r.create("/vnicprofiles", profile("own", r.create("/networks", networkBody("own", xml("profile_required", false)))))
	r.shows(r.get(own), "network_filter/@id", ids.NoMACSpoofing)
	r.shows(r.do("PUT "+own, xml("vnic_profile/network_filter/name", "clean-traffic")), "network_filter/@id", "")
}

func TestAddingWhatExistsAdoptsItAndTagsTakeTheirChildren(t *testing.T) {
	r := newRig(t)
	r.equal(r.do("POST /users", xml("user/user_name", "dev@internal-authz")).ID, ids.Dev)
	r.refused(400, "No such user: nobody in domain internal-authz", "POST /users", xml("user/user_name", "nobody@internal-authz"))
	vm := r.stopped("a", "")
	grant := xml("permission", xml("role/name", "UserRole"), ref("user", ids.Dev))
	r.equal(r.create(vm+"/permissions", grant), r.create(vm+"/permissions", grant))

	parent := r.create("/tags", xml("tag/name", "parent"))
	child := r.create("/tags", xml("tag", xml("name", "child"), ref("parent", parent)))
	r.do("POST "+vm+"/tags", xml("tag/name", "child"))
	r.equal(r.search("/vms", "tag=parent"), []string{"a"})
	r.do("DELETE "+parent, "")
	r.gone(child)
	r.equal(len(r.vm(vm).Tags), 0)
}

func TestOnlySomeDiskConfigurationsExist(t *testing.T) {
	r := newRig(t)
	preallocated, incremental := xml("sparse", false), xml("backup", "incremental")
	r.refused(409, "(RAW Sparse backup-None) is incompatible", "POST /disks", diskBody(ids.Block, "raw", gib, ""))
	r.refused(409, "(COW Preallocated backup-None)", "POST /disks", diskBody(ids.Data, "cow", gib, preallocated))
	r.refused(409, "(RAW Sparse backup-Incremental)", "POST /disks", diskBody(ids.Data, "raw", gib, incremental))
	r.refused(409, "not supported for shareable", "POST /disks", diskBody(ids.Data, "cow", gib, xml("shareable", true)))
	r.refused(409, "more than 8192 GiB", "POST /disks", diskBody(ids.Block, "cow", 8193*gib, ""))
	r.refused(409, "Low disk space on Storage Domain data.", "POST /disks", diskBody(ids.Data, "raw", 1<<51, preallocated))
	r.disk(preallocated + incremental)
	lun := r.do("POST /disks", xml("disk/lun_storage/logical_units", `<logical_unit id="36001405"/>`))
	r.shows(lun, "storage_type", "lun", "status", "", "provisioned_size", "")
}

func TestADiskHasLimitsThroughItsProfile(t *testing.T) {
	r := newRig(t)
	qos := r.create("/datacenters/"+ids.DataCenter+"/qoss", xml("qos", xml("name", "slow"), xml("type", "storage"), xml("max_iops", 100)))
	r.refused(400, "non-zero total value", "PUT "+qos, xml("qos/max_read_iops", 5))
	body := xml("disk_profile", xml("name", "slow"), ref("storage_domain", ids.Data), ref("qos", qos))
	profile := r.create("/diskprofiles", body)
	r.refused(400, "Profile name is in use", "POST /diskprofiles", body)
	disk := r.disk(ref("disk_profile", profile))
	r.shows(r.get(disk+"?follow=disk_profile.qos"), "disk_profile/qos/max_iops", 100)
	r.refused(400, "is not assigned to Storage Domain", "POST /disks", diskBody(ids.Data2, "cow", gib, ref("disk_profile", profile)))
	r.refused(400, "are using this Profile", "DELETE "+profile, "")
	r.do("DELETE "+disk, "")
	r.do("DELETE "+profile, "")
	r.refused(400, "last Disk profile", "DELETE /diskprofiles/"+r.get("/storagedomains/"+ids.Data+"/diskprofiles").Get("disk_profile/@id"), "")
}
