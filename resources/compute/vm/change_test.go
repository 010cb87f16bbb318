package vm

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-zvirt/schema"
)

// timings has a row for each attribute that changes in place: a new value, and when a running VM gets it.
var timings = []struct {
	field schema.Field
	value string
	want  timing
}{
	{attr.Name, `"db"`, atOnce},
	{attr.Description, `"text"`, atOnce},
	{attr.Comment, `"text"`, atOnce},
	{attr.Tags, `["a"]`, atOnce},
	{attr.QuotaID, `"@2"`, atOnce},
	{attr.ClusterID, `"@2"`, onlyWhileOff},
	{attr.Memory, `2147483648`, byHotPlug},
	{attr.MaximumMemory, `8589934592`, byRestart},
	{attr.GuaranteedMemory, `536870912`, byHotPlug},
	{attr.Ballooning, `false`, byRestart},
	{attr.Sockets, `4`, byHotPlug},
	{attr.Cores, `2`, byRestart},
	{attr.Threads, `2`, byRestart},
	{attr.CPUMode, `"host_passthrough"`, byRestart},
	{attr.CPUProfileID, `"@2"`, atOnce},
	{attr.InstanceTypeID, `"@2"`, onlyWhileOff},
	{attr.IOThreads, `2`, byRestart},
	{attr.OSType, `"other_linux"`, atOnce},
	{attr.VMType, `"desktop"`, byRestart},
	{attr.BIOSType, `"q35_secure_boot"`, byRestart},
	{attr.TimeZone, `"Europe/Moscow"`, byRestart},
	{attr.BootOrder, `["cdrom", "hd"]`, byRestart},
	{attr.CDROMID, `"tools.iso"`, atOnce},
	{attr.SerialConsole, `true`, byRestart},
	{attr.TPM, `true`, byRestart},
	{attr.CustomProperties, `{"sap_agent": "true"}`, byRestart},
	{attr.Pinning, `{"0": "1"}`, byRestart},
	{attr.PinningPolicy, `"dedicated"`, byRestart},
	{attr.NUMANodes, `[{"cpus": [0], "memory": 1073741824}]`, onlyWhileOff},
	{attr.HugePages, `2097152`, byRestart},
	{attr.HostDevices, `["usb_1_1"]`, onlyWhileOff},
	{attr.Watchdog, `{"action": "reset"}`, onlyWhileOff},
	{attr.RNGSource, `"none"`, byRestart},
	{attr.Graphics, `[]`, onlyWhileOff},
	{attr.Sound, `false`, byRestart},
	{attr.USB, `true`, byRestart},
	{attr.Stateless, `true`, byRestart},
	{attr.HighAvailability, `true`, atOnce},
	{attr.Priority, `50`, atOnce},
	{attr.LeaseDomainID, `"@2", "high_availability": true`, byHotPlug},
	{attr.ResumeBehaviour, `"kill"`, byRestart},
	{attr.DeleteProtected, `true`, atOnce},
	{attr.Affinity, `"user_migratable"`, atOnce},
	{attr.HostIDs, `["@2"]`, atOnce},
	{attr.AffinityGroupIDs, `["@2"]`, atOnce},
	{attr.LabelIDs, `["@2"]`, atOnce},
	{attr.NICs, `{"nic2": {}}`, atOnce},
	{attr.DiskMap, `{"data": {"size": 1073741824}}`, atOnce},
	{attr.Attachments, `[{"disk_id": "@2"}]`, atOnce},
	{attr.Initialization, `{"host_name": "web"}`, atOnce},
}

// latest sums changes up: the latest timing of each attribute, by name.
func latest(all changes) map[string]timing {
	found := map[string]timing{}
	for _, c := range all {
		found[c.attribute.Name] = max(found[c.attribute.Name], c.timing)
	}
	return found
}

func TestEachAttributeHasItsTiming(t *testing.T) {
	missing := declared.Changing(live, hotPlug, restart, whileOff)
	for _, row := range timings {
		missing = missing.Without(row.field)
		name := schema.FieldsOf(row.field).String()
		manifest, stateless := `"`+name+`": `+row.value, onlyWhileOff
		if schema.FieldsOf(row.field).Has(attr.Tags, attr.CDROMID, attr.Initialization, attr.AffinityGroupIDs, attr.LabelIDs) {
			stateless = atOnce // the undo leaves these
		}
		for e, want := range map[edit]timing{
			{manifest: manifest}: row.want,
			{manifest: manifest, state: `"status": "down", "power_state": "down"`}: atOnce,
			{manifest: manifest, memo: `"stateless": true`}:                        stateless,
		} {
			if got := latest(plannedChanges(&e.plan(t).Change))[name]; got != want {
				t.Errorf("%+v has timing %d, want %d", e, got, want)
			}
		}
	}
	if len(missing) > 0 {
		t.Errorf("timings has no row for %s", missing)
	}
}

func TestTimingDependsOnTheCase(t *testing.T) {
	const staged, runsWithOne = `"cpu_cores": 2`, `"running": {"cpu_cores": 1}`
	type want = map[string]timing
	for name, row := range map[string]struct {
		edit
		want want
	}{
		"nothing":             {edit{}, want{}},
		"memory off the step": {edit{manifest: `"memory": 1074790400`}, want{"memory": byRestart}},
		"memory falls, and its guarantee follows": {
			edit{manifest: `"memory": 536870912`}, want{"memory": byRestart, "guaranteed_memory": byHotPlug}},
		"memory passes its maximum, which follows": {
			edit{manifest: `"memory": 8589934592`}, want{"memory": byRestart, "maximum_memory": atNextBoot}},
		"memory in huge pages": {
			edit{memo: `"running": {"custom_properties": {"hugepages": "2048"}}`, manifest: `"memory": 2147483648`},
			want{"memory": byRestart}},
		"a guarantee above the running memory": {
			edit{manifest: `"memory": 1074790400, "guaranteed_memory": 1074790400`},
			want{"memory": byRestart, "guaranteed_memory": atNextBoot}},
		"Linux gives up a socket": {edit{manifest: `"cpu_sockets": 1`}, want{"cpu_sockets": byHotPlug}},
		"Windows does not": {
			edit{state: `"os_type": "windows_2019x64", "time_zone": "UTC"`, manifest: `"cpu_sockets": 1`},
			want{"cpu_sockets": byRestart}},
		"staged earlier":    {edit{staged, runsWithOne, staged}, want{"cpu_cores": byRestart}},
		"staged, tolerated": {edit{staged, runsWithOne + `, "tolerated": ["cpu_cores"]`, staged}, want{"cpu_cores": atNextBoot}},
		"staged, unmanaged": {edit{staged, runsWithOne, ""}, want{"cpu_cores": atNextBoot}},
		"staged, reverted":  {edit{staged, runsWithOne, `"cpu_cores": 1`}, want{"cpu_cores": alreadyMet}},
		"a line is removed": {edit{state: `"tpm_enabled": true`}, want{"tpm_enabled": byRestart}},
		"pinned to its host": {
			edit{manifest: `"placement_policy_affinity": "pinned", "placement_policy_host_ids": ["@1"]`},
			want{"placement_policy_affinity": atOnce, "placement_policy_host_ids": atOnce}},
		"pinned away": {
			edit{manifest: `"placement_policy_affinity": "pinned", "placement_policy_host_ids": ["@2"]`},
			want{"placement_policy_affinity": onlyWhileOff, "placement_policy_host_ids": onlyWhileOff}},
		"a disk grows": {
			edit{manifest: `"disk_attachment": [{"alias": "boot", "size": 2147483648}]`}, want{"disk_attachment": atOnce}},
		"a disk on a bus without hot plug": {
			edit{manifest: `"disk_attachment": [{"disk_id": "@2", "interface": "sata"}]`}, want{"disk_attachment": onlyWhileOff}},
		"a new disk on such a bus": {
			edit{manifest: `"disk": {"data": {"size": 1073741824, "interface": "sata"}}`}, want{"disk": onlyWhileOff}},
		"a block moves into the disk map of a stateless VM": {
			edit{`"disk_attachment": [{"alias": "boot", "active": true}]`, `"stateless": true`, `"disk": {"boot": {}}`}, want{}},
		"sockets under a pinning policy": {
			edit{memo: `"running": {"cpu_pinning_policy": "dedicated"}`, manifest: `"cpu_sockets": 4`}, want{"cpu_sockets": byRestart}},
		"the consoles that it has": {
			edit{memo: `"running": {"graphics": ["vnc"]}`, manifest: `"graphics": ["vnc"]`}, want{"graphics": alreadyMet}},
		"another host under its devices": {
			edit{state: `"host_devices": ["usb_1_1"]`, manifest: `"host_devices": ["usb_1_1"], "placement_policy_host_ids": ["@2"]`},
			want{"placement_policy_host_ids": onlyWhileOff, "host_devices": alreadyMet}},
		"huge pages move from the properties to their attribute": {
			edit{state: `"custom_properties": {"hugepages": "2048"}`, memo: `"running": {"hugepages": 2097152}`,
				manifest: `"custom_properties": {}, "hugepages": 2097152`},
			want{"custom_properties": alreadyMet, "hugepages": alreadyMet}},
		"joining a restart group": {edit{manifest: `"restart_group": "db"`}, want{"comment": atOnce}},
		"joining it stateless": {
			edit{memo: `"stateless": true`, manifest: `"restart_group": "db"`},
			want{"comment": atOnce, "restart_group": onlyWhileOff}},
	} {
		if diff := cmp.Diff(row.want, latest(plannedChanges(&row.plan(t).Change))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestWhatWaitsForTheShutdown(t *testing.T) {
	const nicAndTag = `"tags": ["a"], "nic": {"nic1": {"linked": false}}`
	const unplug = `"disk_attachment": [{"disk_id": "@1", "active": false}]`
	const dataDisk = `"attached": {"@1": {"interface": "virtio", "active": true}}`
	isLate := func(c change) bool { return c.late }
	for e, want := range map[edit]string{
		{manifest: nicAndTag + `, "cpu_cores": 2`}:           "cpu_cores",
		{manifest: nicAndTag + `, "cluster_id": "@2"`}:       "cluster_id, cpu_profile_id, affinity_group_ids and nic",
		{manifest: nicAndTag, memo: `"stateless": true`}:     "nic",
		{manifest: `"disk_attachment": [{"disk_id": "@2"}]`}: "",
		{manifest: unplug, memo: dataDisk}:                   "disk_attachment",
	} {
		if got := plannedChanges(&e.plan(t).Change).where(isLate).String(); got != want {
			t.Errorf("%+v: %q wait, want %q", e, got, want)
		}
	}
}

func TestEachTaskHasOneStepForARunningVMAndOneForAStoppedOne(t *testing.T) {
	for task := setCD; task <= setAttachments; task++ {
		running, off := 0, 0
		for _, step := range new(job).steps() {
			if step.task == task && step.running != nil {
				running++
			}
			if step.task == task && step.off != nil {
				off++
			}
		}
		if isFitting := task == releaseFittings || task == addFittings; (running == 0) != isFitting || running > 1 || off != 1 {
			t.Errorf("task %d has %d and %d", task, running, off)
		}
	}
}
