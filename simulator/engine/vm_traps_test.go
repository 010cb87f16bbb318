package engine_test

import (
	"testing"

	"terraform-provider-zvirt/simulator/engine"
)

var (
	twoCores = xml("cpu/topology/cores", 2)
	haOn     = xml("high_availability/enabled", true)
)

func lease(domain string) string { return xml("lease", ref("storage_domain", domain)) }

func pinnedTo(host string) string {
	return xml("placement_policy", xml("affinity", "pinned"), xml("hosts", ref("host", host)))
}

func TestRemovingAVMDestroysEveryDiskThatIsNotShared(t *testing.T) {
	r := newRig(t)
	vm, foreign := r.stopped("a", ""), r.disk("")
	shared := r.create("/disks", diskBody(ids.Data, "raw", gib, xml("shareable", true)))
	r.create(vm+"/diskattachments", attachmentBody(foreign, ""))
	r.attach(vm, shared)
	r.refused(409, "VM is based from template", "DELETE "+vm+"?detach_only=true", "")
	r.send("DELETE "+vm, "")
	r.gone(vm)
	r.shows(r.get(foreign), "status", "locked")
	r.settle()
	r.gone(foreign)
	r.shows(r.get(shared), "status", "ok")
}

func TestDetachOnlyKeepsAClonesDisksUnlessTheyHaveSnapshots(t *testing.T) {
	r := newRig(t)
	vm := "/vms/" + r.do("POST /vms?clone=true", vmBody("a", ids.Linux, "")).ID
	snapshot := r.create(vm+"/snapshots", xml("snapshot/description", "s"))
	r.refused(409, "snapshots exist", "DELETE "+vm+"?detach_only=true", "")
	r.do("DELETE "+snapshot, "")
	r.do("DELETE "+vm+"?detach_only=true", "")
	r.equal(len(r.Disks()), 1)
}

func TestDeleteProtectionIsInheritedAndCheckedFirst(t *testing.T) {
	r := newRig(t)
	r.do("PUT /templates/"+ids.Linux, xml("template/delete_protected", true))
	vm := r.running("a", "")
	r.refused(409, "[Cannot remove VM. Delete protection is enabled.", "DELETE "+vm+"?force=true", "")
	r.do("PUT "+vm, xml("vm/delete_protected", false))
	r.refused(409, "VM is running.", "DELETE "+vm+"?force=true", "")
}

func TestOnlyAShutdownFromUpIsGraceful(t *testing.T) {
	r := newRig(t)
	r.SetGuest("a", engine.Guest{IgnoresShutdown: true})
	vm := r.running("a", "")
	r.ClearPowerHistory()
	r.do("POST "+vm+"/shutdown", action)
	r.shows(r.get(vm), "status", "up")
	r.logged(147)
	r.send("POST "+vm+"/shutdown", action)
	r.do("POST "+vm+"/shutdown", action)
	r.do("POST "+vm+"/shutdown", action)
	r.equal(r.PowerOf("a"), []engine.PowerKind{engine.Shutdown, engine.Shutdown, engine.HardStop, engine.Down})
}

func TestACloneReadsBackAsBlank(t *testing.T) {
	r := newRig(t)
	reply := r.send("POST /vms?clone=true", vmBody("a", ids.Linux, ""))
	r.equal(reply.Status, 201)
	r.shows(reply, "status", "image_locked", "template/@id", ids.Blank, "original_template/@id", ids.Linux)
	r.settle()
	r.refused(400, "same base template", "PUT /vms/"+reply.ID, xml("vm", ref("template", ids.Linux)))
}

func TestANextRunUpdateIsAWriteThatCannotBeWithdrawn(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", "")
	r.shows(r.do("PUT "+vm+"?next_run=true", xml("vm", twoCores, xml("comment", "now"))), "cpu/topology/cores", 2)
	r.shows(r.get(vm), "cpu/topology/cores", 1, "comment", "now", "next_run_configuration_exists", true)
	r.do("PUT "+vm+"?next_run=true", xml("vm/cpu/topology/cores", 1))
	r.shows(r.get(vm+"?next_run=true"), "cpu/topology/cores", 1, "next_run_configuration_exists", true)

	r.do("PUT "+vm+"?next_run=true", xml("vm", twoCores))
	r.ClearPowerHistory()
	r.do("POST "+vm+"/reboot", action)
	r.equal(r.PowerOf("a"), []engine.PowerKind{engine.Reboot, engine.Down, engine.Start, engine.Up})
	r.shows(r.get(vm), "cpu/topology/cores", 2, "next_run_configuration_exists", false)
}

func TestANextRunUpdateIsNoProofOfAStart(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", haOn+lease(ids.Data))
	legalWhenDown := map[string]string{
		"Try stopping the VM first": ref("cluster", ids.SecondaryCluster),
		"Hot swapping of VM leases": lease(ids.Data2),
		"Running VM is hosted on":   pinnedTo(ids.Host2),
	}
	for text, change := range legalWhenDown {
		r.refused(409, text, "PUT "+vm+"?next_run=true", xml("vm", change))
	}
	r.do("PUT "+vm+"?next_run=true", xml("vm", xml("cpu/topology/sockets", 65), xml("stateless", true)))
	r.do("POST "+vm+"/stop", action)
	r.refused(409, "can not be run as stateless", "POST "+vm+"/start", action)
	r.do("PUT "+vm, xml("vm/stateless", false))
	r.refused(409, "no host that satisfies", "POST "+vm+"/start", action)
	for _, change := range legalWhenDown {
		r.do("PUT "+vm, xml("vm", xml("placement_policy"), ref("cluster", ids.Cluster)))
		r.do("PUT "+vm, xml("vm", change))
	}
}

func TestAPlainUpdateDiscardsWhatIsPending(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", "")
	for request, body := range map[string]string{"PUT " + vm: xml("vm/comment", "x"), "PUT " + vm + "/cdroms/" + ids.Blank: xml("cdrom", `<file id=""/>`)} {
		r.do("PUT "+vm+"?next_run=true", xml("vm", twoCores))
		r.do(request, body)
		r.equal(r.vm(vm).NextRun.Cores, int64(1))
	}
	r.do("PUT "+vm+"?next_run=true", xml("vm/memory", 2*gib))
	r.refused(400, "memory next run configuration already exists", "PUT "+vm, xml("vm/comment", "y"))
}

func TestHotPlugCanAnswer200AndDoNothing(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", xml("memory", 2*gib)+xml("memory_policy/guaranteed", gib))
	resize := func(sockets int, memory int64) engine.Reply {
		return r.do("PUT "+vm, xml("vm", xml("cpu/topology/sockets", sockets), xml("memory", memory)))
	}
	r.shows(resize(2, 3*gib), "cpu/topology/sockets", 2, "memory", 3*gib, "next_run_configuration_exists", false)
	r.shows(resize(1, 2*gib), "cpu/topology/sockets", 1, "memory", 2*gib)
	r.shows(resize(1, gib), "memory", 2*gib, "next_run_configuration_exists", false)
	r.logged(2050)
	r.refused(400, "(100MiB) is not dividable by 128MiB", "PUT "+vm, xml("vm/memory", 2*gib+100*mib))
	r.refused(409, "maximum memory size (8192MB)", "PUT "+vm, xml("vm", xml("memory", 9*gib), xml("memory_policy/max", 16*gib)))
	r.SetGuest("a", engine.Guest{IgnoresHotPlug: true})
	r.shows(resize(2, 3*gib), "cpu/topology/sockets", 1, "memory", 2*gib, "next_run_configuration_exists", false)
	r.logged(2034)
	r.logged(2040)
}

func TestDownComesBeforeTheNextRunIsApplied(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", "")
	r.do("PUT "+vm, xml("vm", twoCores))
	r.send("POST "+vm+"/shutdown", action)
	r.Step()
	r.do("POST "+vm+"/start", action)
	r.shows(r.get(vm), "status", "up", "cpu/topology/cores", 1)

	r.send("POST "+vm+"/shutdown", action)
	r.Step()
	r.shows(r.get(vm), "status", "down", "next_run_configuration_exists", true)
	r.Step()
	r.shows(r.get(vm), "cpu/topology/cores", 1, "next_run_configuration_exists", false)
	r.refused(409, "VM is being updated.", "POST "+vm+"/start", action)
	r.Step()
	r.shows(r.get(vm), "cpu/topology/cores", 2)
}

func TestAPasswordIsMaskedAndHardToChange(t *testing.T) {
	r := newRig(t)
	password := func(text string) string {
		return xml("initialization", xml("user_name", "root"), xml("root_password", text))
	}
	r.do("PUT /templates/"+ids.Linux, xml("template", password("template's")))
	vm := r.running("a", password("first"))
	r.shows(r.do("PUT "+vm, xml("vm", password("second"))), "initialization/root_password", "******")
	r.equal(r.vm(vm).Initialization.Password, "template's")
	r.do("PUT "+vm, xml("vm/initialization"))
	r.do("PUT "+vm, xml("vm", password("third"), twoCores))
	r.do("PUT "+vm, xml("vm/initialization"))
	r.equal(r.vm(vm).Initialization.Password, "third")
	r.do("POST "+vm+"/shutdown", action)
	r.equal(*r.vm(vm).Initialization, engine.Initialization{})
}

func TestInitializationRunsOnTheFirstBootOnly(t *testing.T) {
	r := newRig(t)
	block := xml("initialization/host_name", "a")
	vm := r.stopped("a", block)
	for _, boot := range []struct {
		options string
		runs    int
	}{
		{"", 1}, {"", 1}, {xml("use_initialization", true), 2}, {xml("use_sysprep", true), 2}, {xml("use_cloud_init", true), 3},
		{xml("use_initialization", true) + xml("use_cloud_init", false), 3},
	} {
		r.do("POST "+vm+"/start", xml("action", boot.options))
		r.do("POST "+vm+"/stop", action)
		r.equal(len(r.vm(vm).Initializations), boot.runs)
	}
	r.refused(409, "multiple initialization tags", "POST "+vm+"/start", xml("action", xml("use_sysprep", true), xml("use_cloud_init", true)))
	r.refused(400, "Start On Boot", "PUT "+vm, xml("vm/initialization/nic_configurations/nic_configuration/name", "eth0"))

	windows := r.create("/vms", vmBody("w", ids.Windows, block))
	r.do("POST "+windows+"/start", action)
	r.equal(r.vm(windows).Initializations[0].Mechanism, engine.Sysprep)
}

func TestAFailedCreateMakesTheVMVanish(t *testing.T) {
	r := newRig(t)
	before := r.State()
	body := func(name string) string {
		return `<vm id="` + absent + `">` + vmBody(name, ids.Linux, "")[len("<vm>"):]
	}
	r.equal(r.failing().send("POST /vms", body("a")).Status, 202)
	r.shows(r.get("/vms/"+absent), "status", "image_locked")
	r.refused(409, "Related operation", "POST /vms", body("a"))
	r.refused(400, "given Id already exists", "POST /vms", body("b"))
	r.settle()
	r.gone("/vms/" + absent)
	r.logged(60)
	r.shows(r.get("/jobs"), "job/status", "failed")
	r.equal(r.State(), before)
}

func TestLocksOutliveTheirResponses(t *testing.T) {
	r := newRig(t)
	vm := r.stopped("a", haOn)
	r.shows(r.send("PUT "+vm, xml("vm", lease(ids.Data))), "status", "down", "lease/storage_domain/@id", ids.Data)
	r.refused(409, "VM is being updated.", "POST "+vm+"/start", action)
	r.settle()
	r.send("POST "+vm+"/snapshots", xml("snapshot/description", "s"))
	r.refused(409, "Snapshot is currently being created for VM a.", "DELETE "+vm, "")
	r.settle()
	r.do("POST "+vm+"/start", action)
}

func TestALeaseForcesKillThroughTheNextRun(t *testing.T) {
	r := newRig(t)
	const behaviour = "storage_error_resume_behaviour"
	vm := r.running("a", "")
	r.refused(409, "high availability option is set to false", "PUT "+vm, xml("vm", lease(ids.Data)))
	r.shows(r.do("PUT "+vm, xml("vm", haOn, lease(ids.Data))), behaviour, "auto_resume", "lease/storage_domain/@id", ids.Data)
	r.shows(r.get(vm+"?next_run=true"), behaviour, "kill")
	r.shows(r.do("PUT "+vm, xml("vm/high_availability/enabled", false)), "lease/storage_domain/@id", ids.Data)
	r.shows(r.do("PUT "+vm, xml("vm/lease")), "lease/storage_domain/@id", "")
}

func TestPlacementHostsAndGroupsAreDropped(t *testing.T) {
	r := newRig(t)
	vm := r.stopped("a", pinnedTo(ids.Host2))
	r.do("PUT "+vm, xml("vm/placement_policy/affinity", "pinned"))
	r.equal(len(r.vm(vm).HostIDs), 0)
	r.do("PUT "+vm, xml("vm", pinnedTo(ids.Host2)))
	r.create("/clusters/"+ids.Cluster+"/affinitygroups", xml("affinity_group", xml("name", "g"), xml("vms", ref("vm", vm))))
	r.equal(len(r.vm(vm).AffinityGroupIDs), 1)
	r.refused(400, "special characters", "PUT "+vm, xml("vm", ref("cluster", ids.SecondaryCluster), xml("name", "a b")))
	got := r.vm(vm)
	r.equal([]any{got.ClusterID, len(got.HostIDs), len(got.AffinityGroupIDs)}, []any{ids.SecondaryCluster, 0, 0})
}

func TestMemoryLimitsAreDerivedAtCreationOnly(t *testing.T) {
	r := newRig(t)
	vm := r.stopped("a", xml("memory", 2*gib+1))
	r.shows(r.get(vm), "memory", 2*gib, "memory_policy/max", 8*gib, "memory_policy/guaranteed", 2*gib)
	r.refused(409, "(9216MB) cannot exceed maximum memory size (8192MB)", "PUT "+vm, xml("vm/memory", 9*gib))
	r.refused(400, "Guaranteed cannot exceed", "PUT "+vm, xml("vm/memory", gib))
}

func TestValuesAreSilentlyRewritten(t *testing.T) {
	r := newRig(t)
	vm := r.stopped("a", xml("os/type", "RHEL_8x64")+xml("bios/type", "cluster_default")+ref("instance_type", ids.SmallInstanceType)+
		xml("placement_policy/hosts", ref("host", ids.Host1), ref("host", ids.Host2)))
	r.shows(r.do("PUT "+vm, xml("vm/memory", 3*gib)), "os/type", "other", "bios/type", "q35_sea_bios", "memory", 2*gib, "placement_policy/hosts/host/@id", ids.Host2)
	r.shows(r.do("POST "+vm+"/nics", xml("nic", xml("name", "nic2"), xml("mac/address", "56:6F:AA:00:00:01"))), "mac/address", "56:6f:aa:00:00:01")
}

func TestTemplateDevicesAreCopied(t *testing.T) {
	r := newRig(t)
	source := r.stopped("source", "")
	r.attach(source, r.disk(xml("alias", "second")))
	template := idOf(r.create("/templates", xml("template", xml("name", "two"), ref("vm", source))))
	vm := r.vm(r.create("/vms", vmBody("a", template, xml("nics/nic/name", "ignored"))))
	r.equal([]any{len(vm.NICs), vm.NICs[0].Name, vm.Attachments[1].Disk.Alias, vm.Attachments[1].Disk.Thin}, []any{1, "nic1", "second", true})

	override := func(disk, settings string) string {
		return xml("disk_attachments/disk_attachment", `<disk id="`+disk+`">`+settings+"</disk>")
	}
	two, _ := r.Template("two")
	elsewhere := override(ids.LinuxDisk, xml("storage_domains", ref("storage_domain", ids.Data2)))
	r.refused(400, "One or more provided storage domains", "POST /vms", vmBody("b", template, override(two.Disks[0].ID, "")))
	r.refused(404, "", "POST /vms", vmBody("b", ids.Linux, override(absent, "")))
	r.refused(400, "can not be defined as Raw", "POST /vms", vmBody("b", ids.Linux, override(ids.LinuxDisk, xml("format", "raw"))))
	r.refused(400, "does not contain the VM Template", "POST /vms", vmBody("b", ids.Linux, elsewhere))
	r.equal(r.vm(r.do("POST /vms?clone=true", vmBody("b", ids.Linux, elsewhere)).ID).Attachments[0].Disk.DomainID, ids.Data2)
}

func TestDeviceFlagsNeedAllContentAndPendingOnesAreHidden(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", xml("description", "kept"))
	r.do("PUT "+vm+"?next_run=true", xml("vm/console/enabled", true))
	r.shows(r.get(vm), "console/enabled", "", "description", "kept")
	r.shows(r.get(vm+"?next_run=true&all_content=true"), "console/enabled", false)
	r.equal(r.vm(vm).NextRun.SerialConsole, true)
	r.shows(r.do("PUT "+vm+"?next_run=true", xml("vm/description")), "description", "")
	r.equal(r.vm(vm).NextRun.SerialConsole, false)
}

func TestNICChangesNeedTheRightMoment(t *testing.T) {
	r := newRig(t)
	vm := r.stopped("a", "")
	nic := vm + "/nics/" + r.vm(vm).NICs[0].ID
	r.send("POST "+vm+"/start", action)
	r.Step()
	r.refused(409, "Cannot add a Network Interface when VM is not Down, Up or Image-Locked.", "POST "+vm+"/nics", xml("nic/name", "nic2"))
	r.settle()
	r.refused(409, "name is already in use", "POST "+vm+"/nics", xml("nic/name", "nic1"))
	r.refused(409, "is already in use by VM or snapshot: a.", "POST "+vm+"/nics", xml("nic", xml("name", "nic2"), xml("mac/address", r.vm(vm).NICs[0].MAC)))
	r.refused(409, "plugged to a running VM", "DELETE "+nic, "")
	r.refused(409, "Please un-plug", "PUT "+nic, xml("nic/interface", "e1000"))
	r.do("PUT "+nic, xml("nic", xml("interface", "e1000"), xml("plugged", false)))
	r.do("DELETE "+nic, "")
	r.gone(nic)
}
