package compute_test

import (
	"testing"

	"terraform-provider-zvirt/simulator/engine"
	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

var haOn = XML("high_availability/enabled", true)

func lease(domain string) string { return XML("lease", Ref("storage_domain", domain)) }

func TestTheOSDecidesOnDevices(t *testing.T) {
	r := NewRig(t)
	r.Shows(r.Get("/operatingsystems/37"), "name", "windows_2022", "tpm_support", "required")
	r.Refused(409, "TPM device is required", "POST /vms", VMBody("w", IDs.Windows, XML("os/type", "windows_2022")))
	nic := func(model string) string { return XML("nic", XML("name", "n"), XML("interface", model)) }
	linux, windows := r.StoppedVM("a", ""), r.Create("/vms", VMBody("w", IDs.Windows, ""))
	r.Refused(400, "not compatible", "POST "+linux+"/nics", nic("rtl8139_virtio"))
	r.Refused(409, "doesn't match the profile", "POST "+linux+"/nics", nic("pci_passthrough"))
	r.Run("POST "+windows+"/nics", nic("rtl8139_virtio"))
}

func TestANextRunUpdateIsAWriteThatCannotBeWithdrawn(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", "")
	r.Shows(r.Run("PUT "+vm+"?next_run=true", XML("vm", TwoCores, XML("comment", "now"))), "cpu/topology/cores", 2)
	r.Shows(r.Get(vm), "cpu/topology/cores", 1, "comment", "now", "next_run_configuration_exists", true)
	r.Run("PUT "+vm+"?next_run=true", XML("vm/cpu/topology/cores", 1))
	r.Shows(r.Get(vm+"?next_run=true"), "cpu/topology/cores", 1, "next_run_configuration_exists", true)

	r.Run("PUT "+vm+"?next_run=true", XML("vm", TwoCores))
	r.ClearPowerHistory()
	r.Run("POST "+vm+"/reboot", Action)
	r.Equal(r.PowerOf("a"), []engine.PowerKind{engine.Reboot, engine.Down, engine.Start, engine.Up})
	r.Shows(r.Get(vm), "cpu/topology/cores", 2, "next_run_configuration_exists", false)
}

func TestANextRunUpdateIsNoProofOfAStart(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", haOn+lease(IDs.Data))
	legalWhenDown := map[string]string{
		"Try stopping the VM first": Ref("cluster", IDs.SecondaryCluster),
		"Hot swapping of VM leases": lease(IDs.Data2),
		"Running VM is hosted on":   PinnedTo(IDs.Host2),
	}
	for text, change := range legalWhenDown {
		r.Refused(409, text, "PUT "+vm+"?next_run=true", XML("vm", change))
	}
	r.Run("PUT "+vm+"?next_run=true", XML("vm", XML("cpu/topology/sockets", 65), XML("stateless", true)))
	r.Run("POST "+vm+"/stop", Action)
	r.Refused(409, "can not be run as stateless", "POST "+vm+"/start", Action)
	r.Run("PUT "+vm, XML("vm/stateless", false))
	r.Refused(409, "no host that satisfies", "POST "+vm+"/start", Action)
	for _, change := range legalWhenDown {
		r.Run("PUT "+vm, XML("vm", XML("placement_policy"), Ref("cluster", IDs.Cluster)))
		r.Run("PUT "+vm, XML("vm", change))
	}
}

func TestAPlainUpdateDiscardsWhatIsPending(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", "")
	for request, body := range map[string]string{
		"PUT " + vm:                          XML("vm/comment", "x"),
		"PUT " + vm + "/cdroms/" + IDs.Blank: XML("cdrom", `<file id=""/>`),
	} {
		r.Run("PUT "+vm+"?next_run=true", XML("vm", TwoCores))
		r.Run(request, body)
		r.Equal(r.VMAt(vm).NextRun.Cores, int64(1))
	}
	r.Run("PUT "+vm+"?next_run=true", XML("vm/memory", 2*GiB))
	r.Refused(400, "memory next run configuration already exists", "PUT "+vm, XML("vm/comment", "y"))
}

func TestHotPlugCanAnswer200AndDoNothing(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", XML("memory", 2*GiB)+XML("memory_policy/guaranteed", GiB))
	resize := func(sockets int, memory int64) engine.Reply {
		return r.Run("PUT "+vm, XML("vm", XML("cpu/topology/sockets", sockets), XML("memory", memory)))
	}
	r.Shows(resize(2, 3*GiB), "cpu/topology/sockets", 2, "memory", 3*GiB, "next_run_configuration_exists", false)
	r.Shows(resize(1, 2*GiB), "cpu/topology/sockets", 1, "memory", 2*GiB)
	r.Shows(resize(1, GiB), "memory", 2*GiB, "next_run_configuration_exists", false)
	r.Logged(2050)
	r.Refused(400, "(100MiB) is not dividable by 128MiB", "PUT "+vm, XML("vm/memory", 2*GiB+100*MiB))
	r.Refused(409, "maximum memory size (8192MB)", "PUT "+vm, XML("vm", XML("memory", 9*GiB), XML("memory_policy/max", 16*GiB)))
	r.SetGuest("a", engine.Guest{IgnoresHotPlug: true})
	r.Shows(resize(2, 3*GiB), "cpu/topology/sockets", 1, "memory", 2*GiB, "next_run_configuration_exists", false)
	r.Logged(2034)
	r.Logged(2040)
}

func TestDownComesBeforeTheNextRunIsApplied(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", "")
	r.Run("PUT "+vm, XML("vm", TwoCores))
	r.Send("POST "+vm+"/shutdown", Action)
	r.Step()
	r.Run("POST "+vm+"/start", Action)
	r.Shows(r.Get(vm), "status", "up", "cpu/topology/cores", 1)

	r.Send("POST "+vm+"/shutdown", Action)
	r.Step()
	r.Shows(r.Get(vm), "status", "down", "next_run_configuration_exists", true)
	r.Step()
	r.Shows(r.Get(vm), "cpu/topology/cores", 1, "next_run_configuration_exists", false)
	r.Refused(409, "VM is being updated.", "POST "+vm+"/start", Action)
	r.Step()
	r.Shows(r.Get(vm), "cpu/topology/cores", 2)
}

func TestALeaseForcesKillThroughTheNextRun(t *testing.T) {
	r := NewRig(t)
	const behaviour = "storage_error_resume_behaviour"
	vm := r.RunningVM("a", "")
	r.Refused(409, "high availability option is set to false", "PUT "+vm, XML("vm", lease(IDs.Data)))
	r.Shows(r.Run("PUT "+vm, XML("vm", haOn, lease(IDs.Data))), behaviour, "auto_resume", "lease/storage_domain/@id", IDs.Data)
	r.Shows(r.Get(vm+"?next_run=true"), behaviour, "kill")
	r.Shows(r.Run("PUT "+vm, XML("vm/high_availability/enabled", false)), "lease/storage_domain/@id", IDs.Data)
	r.Shows(r.Run("PUT "+vm, XML("vm/lease")), "lease/storage_domain/@id", "")
}

func TestPlacementHostsAndGroupsAreDropped(t *testing.T) {
	r := NewRig(t)
	vm := r.StoppedVM("a", PinnedTo(IDs.Host2))
	r.Run("PUT "+vm, XML("vm/placement_policy/affinity", "pinned"))
	r.Equal(len(r.VMAt(vm).HostIDs), 0)
	r.Run("PUT "+vm, XML("vm", PinnedTo(IDs.Host2)))
	r.Create("/clusters/"+IDs.Cluster+"/affinitygroups", XML("affinity_group", XML("name", "g"), XML("vms", Ref("vm", vm))))
	r.Equal(len(r.VMAt(vm).AffinityGroupIDs), 1)
	r.Refused(400, "special characters", "PUT "+vm, XML("vm", Ref("cluster", IDs.SecondaryCluster), XML("name", "a b")))
	got := r.VMAt(vm)
	r.Equal([]any{got.ClusterID, len(got.HostIDs), len(got.AffinityGroupIDs)}, []any{IDs.SecondaryCluster, 0, 0})
}

func TestValuesAreSilentlyRewritten(t *testing.T) {
	r := NewRig(t)
	vm := r.StoppedVM("a", XML("os/type", "RHEL_8x64")+XML("bios/type", "cluster_default")+Ref("instance_type", IDs.SmallInstanceType)+
		XML("placement_policy/hosts", Ref("host", IDs.Host1), Ref("host", IDs.Host2)))
	r.Shows(r.Run("PUT "+vm, XML("vm/memory", 3*GiB)),
		"os/type", "other", "bios/type", "q35_sea_bios", "memory", 2*GiB, "placement_policy/hosts/host/@id", IDs.Host2)
	upperCase := XML("nic", XML("name", "nic2"), XML("mac/address", "56:6F:AA:00:00:01"))
	r.Shows(r.Run("POST "+vm+"/nics", upperCase), "mac/address", "56:6f:aa:00:00:01")
}

func TestDeviceFlagsNeedAllContentAndPendingOnesAreHidden(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", XML("description", "kept"))
	r.Run("PUT "+vm+"?next_run=true", XML("vm/console/enabled", true))
	r.Shows(r.Get(vm), "console/enabled", "", "description", "kept")
	r.Shows(r.Get(vm+"?next_run=true&all_content=true"), "console/enabled", false)
	r.Equal(r.VMAt(vm).NextRun.SerialConsole, true)
	r.Shows(r.Run("PUT "+vm+"?next_run=true", XML("vm/description")), "description", "")
	r.Equal(r.VMAt(vm).NextRun.SerialConsole, false)
}

func TestInvalidSettingsAreRefusedAndStoreNothing(t *testing.T) {
	r := NewRig(t)
	r.StoppedVM("taken", "")
	vm := r.RunningVM("a", "")
	before := r.State()
	for _, c := range []struct {
		status       int
		text, change string
	}{
		{409, "name is already in use", XML("name", "taken")},
		{400, "description contains special characters", XML("description", "№1")},
		{400, "Invalid time zone", XML("os/type", "windows_2022")},
		{400, "platform limit", XML("memory_policy/max", 20000*GiB)},
		{409, "threads per cpu exceeded", XML("cpu/topology/threads", 9)},
		{409, "cannot be less then 1", XML("cpu/topology/sockets", 0)},
		{400, "between 0 and 100", XML("high_availability/priority", 101)},
		{400, "IO Threads", XML("io/threads", 128)},
		{409, "must be the same as the selected VM cluster", PinnedTo(IDs.SecondaryHost)},
		{400, "Storage Domain doesn't exist", haOn + lease(AbsentID)},
		{400, "TPM device is not supported", XML("tpm_enabled", true)},
		{409, "Cannot disable VirtIO-SCSI", XML("virtio_scsi/enabled", false)},
		{400, "The keys are: nope", XML("custom_properties/custom_property", XML("name", "nope"), XML("value", 1))},
		{400, "Invalid value", XML("type", "laptop")},
		{400, "unexpected element max_memory", XML("max_memory", GiB)},
		{400, "syntactically incorrect", XML("comment", "a && b")},
		{400, "Invalid UUID", Ref("quota", "1")},
	} {
		r.Refused(c.status, c.text, "PUT "+vm+"?next_run=true", XML("vm", c.change))
	}
	r.Refused(400, "Vm [template.id|name] required for add", "POST /vms", XML("vm", XML("name", "b"), Ref("cluster", IDs.Cluster)))
	r.Refused(404, "Entity not found: GetVmTemplate", "POST /vms", VMBody("b", AbsentID, ""))
	r.Equal(r.Send("DELETE "+vm+"?async=true", "").Status, 202)
	r.Equal(r.State(), before)
}
