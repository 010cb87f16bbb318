package engine

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/wire"
)

const defaultBIOS = "q35_sea_bios"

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
	DisplayType      string     `api:"display/type" enum:"spice vnc"`
	Monitors         int64      `api:"display/monitors"`
}

// Devices wait for the next run too, but a pending change to them cannot be
// read back, and the next update forgets it.
type Devices struct {
	SerialConsole bool `api:"console/enabled"`
	VirtioSCSI    bool `api:"virtio_scsi/enabled"`
	SoundCard     bool `api:"soundcard_enabled"`
	TPM           bool `api:"tpm_enabled"`
}

// Property is a custom property.
type Property struct {
	Name  string `api:"name"`
	Value string `api:"value"`
}

func (s *Settings) os() osType   { return osType(s.OSType) }
func (s *Settings) vCPUs() int64 { return s.Sockets * s.Cores * s.Threads }
func (s *Settings) q35() bool    { return strings.HasPrefix(s.BIOSType, "q35") }

// mergeSettings lays the request over old, for a machine in cl, with the engine's silent rewrites.
func (c *call) mergeSettings(cl *cluster, old Settings) (Settings, error) {
	s, body := old, c.body
	if err := cmp.Or(merge(body, &s), c.mergeReferences(body, &s)); err != nil {
		return s, err
	}
	for _, bytes := range []*int64{&s.Memory, &s.MaximumMemory, &s.GuaranteedMemory} {
		*bytes -= *bytes % mib
	}
	if cl != nil && s.QuotaID == "" && (old.QuotaID != "" || body.Name == "vm") {
		s.QuotaID = cl.dataCenter.defaultQuota.id
	}
	if !s.os().known() {
		s.OSType = "other"
	}
	if s.BIOSType == "cluster_default" {
		s.BIOSType = old.BIOSType
	}
	if s.CPUMode != "host_passthrough" {
		s.CPUMode = ""
	}
	if s.BootOrder = distinct(s.BootOrder); s.BootOrder == nil {
		s.BootOrder = old.BootOrder
	}
	if body.Has("custom_properties") {
		s.CustomProperties = filter(s.CustomProperties, func(p Property) bool { return p.Value != "" })
	}
	if size := c.instanceTypes[s.InstanceTypeID]; size != nil {
		size.impose(&s)
	}
	s.GuaranteedMemory = cmp.Or(s.GuaranteedMemory, s.Memory)
	s.TimeZone = cmp.Or(s.TimeZone, s.os().defaultTimeZone())
	if s.HighlyAvailable && s.LeaseDomainID != "" {
		s.ResumeBehaviour = "kill"
	}
	var err error
	s.Initialization, err = mergeInitialization(body.Find("initialization"), old.Initialization)
	return s, err
}

func (c *call) mergeReferences(body *wire.Element, s *Settings) error {
	if body.Has("lease") {
		s.LeaseDomainID = body.Get("lease/storage_domain/@id")
	}
	if body.Has("quota") {
		s.QuotaID = body.Get("quota/@id")
	}
	if body.Has("instance_type") {
		s.InstanceTypeID = body.Get("instance_type/@id")
	}
	if !body.Has("placement_policy") {
		return nil
	}
	s.HostIDs = nil
	for _, ref := range body.All("placement_policy/hosts/host") {
		id := ref.ID
		if id == "" {
			h, err := c.hosts.referenced(ref)
			if err != nil {
				return err
			}
			id = h.id
		}
		s.HostIDs = append(s.HostIDs, id)
	}
	// The order is not kept.
	slices.SortFunc(s.HostIDs, func(a, b string) int { return strings.Compare(b, a) })
	s.HostIDs = slices.Compact(s.HostIDs)
	return nil
}

// machine is what VMs and templates have in common.
type machine struct {
	object
	kind        string // its element's name
	config      Settings
	cluster     *cluster
	nics        []*nic
	attachments []*attachment
	created     string
}

func (m *machine) disks() []*disk {
	disks := make([]*disk, len(m.attachments))
	for i, a := range m.attachments {
		disks[i] = a.disk
	}
	return disks
}

func (c *call) renderMachine(m *machine, s *Settings, links ...string) *wire.Element {
	e := m.element(m.kind, links...).Fill(s).Set("cpu/architecture", "x86_64").Set("creation_time", m.created).Set("origin", "ovirt").
		Set("display/allow_override", "false").Set("display/copy_paste_enabled", "true").Set("display/disconnect_action", "LOCK_SCREEN").
		Set("display/file_transfer_enabled", "true").Set("display/smartcard_enabled", "false").
		Set("migration/auto_converge", "inherit").Set("migration/compressed", "inherit").Set("sso/methods/method/@id", "guest_agent")
	if c.allContent() {
		e.Fill(&m.config.Devices)
	} else {
		e.Remove("console", "virtio_scsi", "soundcard_enabled", "tpm_enabled")
	}
	for _, id := range s.HostIDs {
		e.At("placement_policy/hosts").Add(refTo("host", c.hosts[id]))
	}
	if s.LeaseDomainID != "" {
		e.Set("lease/storage_domain/@id", s.LeaseDomainID)
	}
	if m.cluster != nil {
		e.Add(m.cluster.ref("cluster"), m.cluster.cpuProfile.ref("cpu_profile"))
	}
	if s.QuotaID != "" {
		e.Set("quota/@id", s.QuotaID)
	}
	return e.Add(s.Initialization.render(), refTo("instance_type", c.instanceTypes[s.InstanceTypeID]))
}

// instanceType is a preset that overrides a VM's own size on every write.
type instanceType struct {
	object
	Memory  int64 `api:"memory"`
	Sockets int64 `api:"cpu/topology/sockets"`
}

func (t *instanceType) render(*call) *wire.Element { return t.element("instance_type").Fill(t) }

func (t *instanceType) impose(s *Settings) {
	s.Memory, s.GuaranteedMemory, s.Sockets, s.Cores, s.Threads = t.Memory, t.Memory, t.Sockets, 1, 1
	s.HighlyAvailable, s.Priority, s.Affinity, s.IOThreads, s.MigrationDowntime = false, 0, "migratable", 1, -1
}
