package model

import "strings"

const DefaultBIOS = "q35_sea_bios"

// Settings are the configuration of a VM or a template, grouped by how a
// change reaches a running VM. Their slices and pointers are shared between
// copies, so they are replaced and never written through.
type Settings struct {
	LiveSettings
	BootSettings
	Devices

	// A plain update hot-plugs these, and a next-run update stages them.
	Sockets          int64 `api:"cpu/topology/sockets"`
	Memory           int64 `api:"memory"`
	GuaranteedMemory int64 `api:"memory_policy/guaranteed"`
	LeaseDomainID    string
}

// LiveSettings are stored at once, even by a next-run update.
type LiveSettings struct {
	DeleteProtected   bool   `api:"delete_protected"`
	HighlyAvailable   bool   `api:"high_availability/enabled"`
	Priority          int64  `api:"high_availability/priority"`
	Affinity          string `api:"placement_policy/affinity" enum:"migratable user_migratable pinned"`
	OSType            string `api:"os/type"`
	MigrationDowntime int64  `api:"migration_downtime"`
	HostIDs           []string
	QuotaID           string
	InstanceTypeID    string
	CPUProfileID      string // empty for the cluster's own
	CDROM             string
	Initialization    *Initialization
}

// BootSettings wait for the next run.
type BootSettings struct {
	Cores            int64      `api:"cpu/topology/cores"`
	Threads          int64      `api:"cpu/topology/threads"`
	CPUMode          string     `api:"cpu/mode,omitempty" enum:"custom host_model host_passthrough"`
	CPUShares        int64      `api:"cpu_shares"`
	CustomCPUModel   string     `api:"custom_cpu_model,omitempty"`
	MaximumMemory    int64      `api:"memory_policy/max"`
	Ballooning       bool       `api:"memory_policy/ballooning"`
	IOThreads        int64      `api:"io/threads"`
	BIOSType         string     `api:"bios/type,omitempty" enum:"cluster_default i440fx_sea_bios q35_sea_bios q35_ovmf q35_secure_boot"`
	BootMenu         bool       `api:"bios/boot_menu/enabled"`
	BootOrder        []string   `api:"os/boot/devices/device" enum:"hd cdrom network"`
	TimeZone         string     `api:"time_zone/name,omitempty"`
	Type             string     `api:"type" enum:"desktop server high_performance"`
	Stateless        bool       `api:"stateless"`
	StartPaused      bool       `api:"start_paused"`
	ResumeBehaviour  string     `api:"storage_error_resume_behaviour" enum:"auto_resume leave_paused kill"`
	CustomProperties []Property `api:"custom_properties/custom_property,omitempty"`
	MultiQueues      bool       `api:"multi_queues_enabled"`
	USB              bool       `api:"usb/enabled"`
	Pins             []Pin      `api:"cpu/cpu_tune/vcpu_pins/vcpu_pin,omitempty"`
	PinningPolicy    string     `api:"cpu_pinning_policy" enum:"none manual dedicated isolate_threads resize_and_pin_numa"`
	DisplayType      string     `api:"display/type" enum:"spice vnc"` // empty if it is headless
	AlsoVNC          bool       // a second console, beside SPICE
	Monitors         int64      `api:"display/monitors"`
}

// Devices wait for the next run too, but a pending change to them cannot be
// read back, and the next update forgets it.
type Devices struct {
	SerialConsole bool   `api:"console/enabled"`
	VirtioSCSI    bool   `api:"virtio_scsi/enabled"`
	SoundCard     bool   `api:"soundcard_enabled"`
	TPM           bool   `api:"tpm_enabled"`
	RNG           string `api:"rng_device/source,omitempty" enum:"urandom random hwrng"`
}

// Pin ties a vCPU to CPUs of the host.
type Pin struct {
	CPUSet string `api:"cpu_set"`
	VCPU   int64  `api:"vcpu"`
}

// Property is a custom property.
type Property struct {
	Name  string `api:"name"`
	Value string `api:"value"`
}

func (s *Settings) OS() OSType { return OSType(s.OSType) }

func (s *Settings) VCPUs() int64 { return s.Sockets * s.Cores * s.Threads }

func (s *Settings) Q35() bool { return strings.HasPrefix(s.BIOSType, "q35") }
