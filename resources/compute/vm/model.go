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
	Clone                                   schema.Bool
	Memory, MaximumMemory, GuaranteedMemory schema.Int
	Ballooning                              schema.Bool
	Sockets, Cores, Threads, IOThreads      schema.Int
	CPUMode, OSType, VMType                 schema.String
	BIOSType, TimeZone, CDROMID             schema.String
	BootOrder                               schema.List[string]
	SerialConsole, TPM                      schema.Bool
	CustomProperties                        schema.Map[string]

	HighAvailability, DeleteProtected schema.Bool
	Priority                          schema.Int
	LeaseDomainID, ResumeBehaviour    schema.String
	Affinity                          schema.String
	HostIDs, Tags, AffinityGroupIDs   schema.Set[string]

	KeepOtherNICs, KeepOtherTags schema.Bool

	NICs           schema.Map[NIC]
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
	// Running holds the values that the VM runs with, for the settings that can be staged.
	Running json.RawMessage `json:"running,omitempty"`
	// StagedDevices holds the pending serial_console and tpm_enabled, which the engine does not show.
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
	// WasRunning means that an apply stopped the VM and has not seen it run since.
	WasRunning bool `json:"was_running,omitempty"`
	// HadReason means that this stop had a reason, which any later one overwrites. Those of release 2.0.0 had none.
	HadReason bool `json:"had_reason,omitempty"`
	// SettledStop is a stop reason of ours that the engine still shows, and that calls for no start.
	SettledStop string `json:"settled_stop,omitempty"`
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
}

type attachedDisk struct {
	Alias     string `json:"alias"`
	Interface string `json:"interface"`
	Active    bool   `json:"active,omitempty"`
	Bootable  bool   `json:"bootable,omitempty"`
	ReadOnly  bool   `json:"read_only,omitempty"`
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
