package vm

import (
	"encoding/json"
	"slices"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

// The values of power_state and restart_policy.
const (
	up, down                                = "up", "down"
	restartAuto, restartDefer, restartNever = "auto", "defer", "never"
)

// Model is a zvirt_vm.
type Model struct {
	lifecycle.Meta
	recycle.Settings
	Name, Description, Comment              schema.String
	ClusterID, TemplateID, QuotaID          schema.String
	SourceVMID, SourceSnapshotID            schema.String
	InstanceTypeID, CPUProfileID            schema.String
	Clone                                   schema.Bool
	Memory, MaximumMemory, GuaranteedMemory schema.Int
	Ballooning                              schema.Bool
	Sockets, Cores, Threads, IOThreads      schema.Int
	CPUMode, OSType, VMType                 schema.String
	BIOSType, TimeZone, CDROMID             schema.String
	BootOrder                               schema.List[string]
	SerialConsole, TPM                      schema.Bool
	CustomProperties                        schema.Map[string]

	Pinning                  schema.Map[string]
	PinningPolicy, RNGSource schema.String
	HugePages                schema.Int
	Sound, USB, Stateless    schema.Bool
	Watchdog                 schema.Value[Watchdog]
	NUMANodes                schema.List[NUMANode]
	Graphics, HostDevices    schema.Set[string]

	HighAvailability, DeleteProtected schema.Bool
	Priority                          schema.Int
	LeaseDomainID, ResumeBehaviour    schema.String
	Affinity                          schema.String
	HostIDs, Tags                     schema.Set[string]
	AffinityGroupIDs, LabelIDs        schema.Set[string]

	KeepOtherNICs, KeepOtherTags schema.Bool

	NICs           schema.Map[NIC]
	DiskMap        schema.Map[Attachment]
	Attachments    schema.Set[Attachment]
	Initialization schema.Value[Initialization]

	PowerState, RestartPolicy, RestartGroup schema.String
	ShutdownTimeout                         schema.String
	ForceStop                               schema.Bool
	WaitForIP, WaitForIPTimeout             schema.String

	Status, HostID schema.String
	IPAddresses    schema.List[string]
	Disks          schema.Map[NativeDisk]
	RestartPending schema.Set[string]

	IPv4Address, IPv6Address, PlannedRestart schema.String

	memo memo
}

// memo is what a VM keeps in private state. Released fields keep their names and meanings.
type memo struct {
	// Running holds the values that the VM runs with, for the settings that can be staged, and its fittings as last seen.
	Running json.RawMessage `json:"running,omitempty"`
	// StagedDevices holds the pending devices, such as serial_console, which the engine does not show.
	StagedDevices json.RawMessage `json:"staged_devices,omitempty"`
	// Masked holds the values that the VM still runs with, where the engine shows
	// newer ones as current. It does so for what changes while a VM is suspended.
	Masked json.RawMessage `json:"masked,omitempty"`
	// Stateless means that each shutdown undoes what was done to the VM while it ran.
	Stateless bool `json:"stateless,omitempty"`
	// Tolerated names pending settings that do not call for a restart until they are edited:
	// those that someone else has staged, and those that no plan had announced one for.
	Tolerated []string `json:"tolerated,omitempty"`
	// Attached tells a plan how each disk is attached, whether or not a block manages it.
	Attached map[string]attachedDisk `json:"attached,omitempty"`
	// Strayed holds, by their keys in the disk map, the disks that someone has detached.
	Strayed map[string]strayedDisk `json:"strayed,omitempty"`
	// WasRunning means that an apply stopped the VM and has not seen it run since.
	WasRunning bool `json:"was_running,omitempty"`
	// HadReason means that this stop had a reason, which any later one overwrites. Those of release 2.0.0 had none.
	HadReason bool `json:"had_reason,omitempty"`
	// SettledStop is a stop reason of ours that the engine still shows, and that calls for no start.
	SettledStop string `json:"settled_stop,omitempty"`
	// HalfCopied means that the VM is a copy whose create was killed before it had named the disks.
	HalfCopied bool `json:"half_copied,omitempty"`
	// InterimLeft means that the snapshot which the VM was copied from could not be deleted.
	InterimLeft bool `json:"interim_left,omitempty"`
	// ScriptInDoubt lasts from an adoption until the next refresh.
	ScriptInDoubt bool `json:"script_in_doubt,omitempty"`
	// Protected is delete protection as the engine has it, managed or not.
	Protected bool `json:"protected,omitempty"`
	// Pooled means that the VM belongs to a pool.
	Pooled bool `json:"pooled,omitempty"`
	// OtherNICs names the NICs that no apply has been asked for, in the order in which they turned up.
	OtherNICs []string `json:"other_nics,omitempty"`
	// OtherTags names the tags that keep_other_tags leaves out of the state.
	OtherTags []string `json:"other_tags,omitempty"`
	marks

	// Restart goes from a plan to its apply: the attributes for which the plan announced a restart.
	Restart []string `json:"restart,omitempty"`
	// Recycles goes from the first plan of a replacement to the second: the keys whose disks it has said go to the recycle bin.
	Recycles []string `json:"recycles,omitempty"`
}

type attachedDisk struct {
	Alias     string `json:"alias"`
	Interface string `json:"interface"`
	Active    bool   `json:"active,omitempty"`
	Bootable  bool   `json:"bootable,omitempty"`
	ReadOnly  bool   `json:"read_only,omitempty"`
	Discard   bool   `json:"pass_discard,omitempty"`
	Reserves  bool   `json:"uses_scsi_reservation,omitempty"`
	Sparse    bool   `json:"sparse,omitempty"`
	// Made means that the disk map has made the disk, rather than the template.
	Made bool `json:"made,omitempty"`
}

type strayedDisk struct {
	ID string `json:"id"`
	attachedDisk
}

// isActive reports whether the VM in a state has a process, or a saved one, that changes must respect.
func (m Model) isActive() bool {
	return m.PowerState.Get() == up || m.Status.Get() == string(compute.VMSuspended)
}

// asRunning is a state, which holds the values of the next boot, with those that the VM runs with.
func (m Model) asRunning() Model { return declared.Overlay(m, declared.Decode(m.memo.Running)) }

func (m Model) label(fallback string) string {
	if m.Name.IsKnown() {
		return `"` + m.Name.Get() + `"`
	}
	return fallback
}

// named returns the attributes that a memo names.
func named(names []string) schema.Fields {
	return declared.Attributes().Where(func(a *schema.Attribute) bool { return slices.Contains(names, a.Name) })
}
