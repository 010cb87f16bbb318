package engine_test

import "testing"

func TestARefusedStartLeavesAJobAndAnEvent(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", "")
	r.refused(409, "Up status", "POST "+vm+"/start?correlation_id=again", action)
	r.shows(r.get("/jobs?search=correlation_id%3Dagain"), "job/status", "failed")
	r.shows(r.get("/events?search=correlation_id%3Dagain"), "event/code", 54)

	r.refused(409, "already in use", "POST "+vm+"/nics?correlation_id=nic", xml("nic/name", "nic1"))
	r.equal(r.search("/jobs", "correlation_id=nic"), []string(nil))
}

func TestWhatIsMissingIsRefusedInManyForms(t *testing.T) {
	r := newRig(t)
	vm, missing := r.stopped("a", ""), "/vms/"+absent
	r.refused(404, "GetSnapshotBySnapshotId", "GET "+vm+"/snapshots/"+absent, "")
	r.refused(404, "GetSnapshotBySnapshotId", "DELETE "+missing+"/snapshots/"+absent, "")
	r.refused(400, "is not attached", "DELETE "+vm+"/diskattachments/"+absent, "")
	r.refused(400, "VM is not found", "POST "+missing+"/shutdown", action)
	r.refused(500, "NullPointerException", "POST "+missing+"/start", action)
	r.refused(500, "General command validation failure", "PUT "+vm, xml("vm", ref("cluster", absent)))
	r.refused(404, "Could not find resource", "GET /nothing", "")
	r.equal(len(r.get(missing+"/snapshots").Children), 0)
}

func TestWhatIsBeingMadeRefusesOthers(t *testing.T) {
	r := newRig(t)
	source := xml("template", xml("name", "t"), ref("vm", r.stopped("a", "")))
	template := "/templates/" + r.send("POST /templates", source).ID
	r.refused(409, "is being created", "DELETE "+template, "")
	r.refused(409, "is being created", "POST /vms", vmBody("b", template, ""))
	r.settle()
	clone := "/vms/" + r.send("POST /vms?clone=true", vmBody("b", template, "")).ID
	r.refused(409, "in use to create VM b", "DELETE "+template, "")
	r.refused(409, "VM is locked", "POST "+clone+"/start", action)
	r.refused(409, "disks are locked", "DELETE "+clone, "")
	r.settle()
	r.do("DELETE "+template, "")
}

func TestAMigrationHoldsUpEdits(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", "")
	r.send("POST "+vm+"/migrate", action)
	r.refused(409, "is being migrated", "PUT "+vm, xml("vm/comment", "c"))
	r.refused(409, "not Down, Up or Image-Locked", "POST "+vm+"/nics", xml("nic/name", "nic2"))
	r.settle()
	r.do("PUT "+vm, xml("vm/comment", "c"))
}

func TestTheOSDecidesOnDevices(t *testing.T) {
	r := newRig(t)
	r.shows(r.get("/operatingsystems/37"), "name", "windows_2022", "tpm_support", "required")
	r.refused(409, "TPM device is required", "POST /vms", vmBody("w", ids.Windows, xml("os/type", "windows_2022")))
	nic := func(model string) string { return xml("nic", xml("name", "n"), xml("interface", model)) }
	linux, windows := r.stopped("a", ""), r.create("/vms", vmBody("w", ids.Windows, ""))
	r.refused(400, "not compatible", "POST "+linux+"/nics", nic("rtl8139_virtio"))
	r.refused(409, "doesn't match the profile", "POST "+linux+"/nics", nic("pci_passthrough"))
	r.do("POST "+windows+"/nics", nic("rtl8139_virtio"))
}

func TestADirectLUNShowsNoSignOfItsUpdate(t *testing.T) {
	r := newRig(t)
	lun := r.create("/disks", xml("disk/lun_storage/logical_units", ref("logical_unit", ids.FreeLUN)))
	attachment, change := r.attach(r.stopped("a", ""), lun), xml("disk_attachment/read_only", true)
	r.shows(r.send("PUT "+attachment, change), "read_only", false)
	r.shows(r.get(lun), "status", "")
	r.refused(409, "disks are locked", "PUT "+attachment, change)
	r.settle()
	r.shows(r.get(attachment), "read_only", true)
}

func TestTheLimitedUserSeesATemplatesDiskButNotItsAttachment(t *testing.T) {
	r := newRig(t)
	attachments := "/templates/" + ids.Linux + "/diskattachments"
	r.equal(len(r.get(attachments).Children), 1)
	r.equal(len(r.limited().get(attachments).Children), 0)
	r.shows(r.limited().get("/disks/"+ids.LinuxDisk), "alias", "boot")
	r.equal(r.limited().search("/disks", "vm_names=linux"), []string{"boot"})
	r.equal(r.search("/disks", "vm_names=lin*"), []string(nil))
}
