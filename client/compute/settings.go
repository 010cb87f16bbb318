package compute

import "terraform-provider-zvirt/client"

// Settings are what a VM and a template have in common. Fields that share an XML parent stand together.
type Settings struct {
	Name             *string     `xml:"name"`
	Description      *string     `xml:"description"`
	Comment          *string     `xml:"comment"`
	Cluster          *client.Ref `xml:"cluster"`
	Type             *string     `xml:"type"`
	Memory           *int64      `xml:"memory"`
	MaximumMemory    *int64      `xml:"memory_policy>max"`
	GuaranteedMemory *int64      `xml:"memory_policy>guaranteed"`
	Ballooning       *bool       `xml:"memory_policy>ballooning"`
	CPUMode          *string     `xml:"cpu>mode"`
	Sockets          *int64      `xml:"cpu>topology>sockets"`
	Cores            *int64      `xml:"cpu>topology>cores"`
	Threads          *int64      `xml:"cpu>topology>threads"`
	Pinning          *Pinning    `xml:"cpu>cpu_tune"`
	PinningPolicy    *string     `xml:"cpu_pinning_policy"`
	USB              *bool       `xml:"usb>enabled"`
	// Display is absent on a headless VM. An update with it leaves the VM that one console.
	Display          *string     `xml:"display>type"`
	IOThreads        *int64      `xml:"io>threads"`
	OSType           *string     `xml:"os>type"`
	Boot             *Boot       `xml:"os>boot"`
	BIOSType         *string     `xml:"bios>type"`
	TimeZone         *string     `xml:"time_zone>name"`
	HighAvailability *bool       `xml:"high_availability>enabled"`
	Priority         *int64      `xml:"high_availability>priority"`
	Lease            *Lease      `xml:"lease"`
	ResumeBehaviour  *string     `xml:"storage_error_resume_behaviour"`
	DeleteProtected  *bool       `xml:"delete_protected"`
	Stateless        *bool       `xml:"stateless"`
	Quota            *client.Ref `xml:"quota"`
	CPUProfile       *client.Ref `xml:"cpu_profile"`
	// InstanceType overrules other settings in each update. An empty one removes it.
	InstanceType     *client.Ref        `xml:"instance_type"`
	CustomProperties *client.Properties `xml:"custom_properties"`
	Initialization   *Initialization    `xml:"initialization"`
	// No attribute manages these. They are read so that Mend can put them back.
	CPUShares *int64    `xml:"cpu_shares"`
	Payloads  *Payloads `xml:"payloads"`
	// Placement is hidden from users who are not administrators, and ignored in their updates.
	Placement *Placement `xml:"placement_policy"`
	// These are read only with VMParts.Devices, and never show a pending change.
	SerialConsole *bool `xml:"console>enabled"`
	TPM           *bool `xml:"tpm_enabled"`
	Sound         *bool `xml:"soundcard_enabled"`
	RNG           *RNG  `xml:"rng_device"`
}

// HasDevices reports whether the settings hold any of those that VMParts.Devices reads.
func (s Settings) HasDevices() bool {
	return s.SerialConsole != nil || s.TPM != nil || s.Sound != nil || s.RNG != nil
}

// Pinning is replaced as a whole.
type Pinning struct {
	Pins []Pin `xml:"vcpu_pins>vcpu_pin"`
}

// Pin ties a vCPU to some CPUs of the host.
type Pin struct {
	VCPU   string `xml:"vcpu"`
	CPUSet string `xml:"cpu_set"`
}

// RNG is a random number generator. An empty one removes it, but not from a VM that is being made.
type RNG struct {
	Source string `xml:"source,omitempty"`
}

// Boot is the order of boot devices.
type Boot struct {
	Devices []string `xml:"devices>device"`
}

// Lease names the storage domain of a VM lease. An empty one removes it.
type Lease struct {
	StorageDomain *client.Ref `xml:"storage_domain"`
}

// Placement is replaced as a whole: one without hosts clears them.
type Placement struct {
	Affinity *string      `xml:"affinity"`
	Hosts    []client.Ref `xml:"hosts>host"`
}

// Initialization is what cloud-init or Sysprep gets. A request merges it field
// by field, and an empty one removes it all. The OVF that the engine can add to
// it has no field here, so it is never sent back.
type Initialization struct {
	HostName          *string `xml:"host_name"`
	Domain            *string `xml:"domain"`
	Timezone          *string `xml:"timezone"`
	UserName          *string `xml:"user_name"`
	AuthorizedSSHKeys *string `xml:"authorized_ssh_keys"`
	RegenerateSSHKeys *bool   `xml:"regenerate_ssh_keys"`
	DNSServers        *string `xml:"dns_servers"`
	DNSSearch         *string `xml:"dns_search"`
	CustomScript      *string `xml:"custom_script"`
	NetworkProtocol   *string `xml:"cloud_init_network_protocol"`
	LicenseKey        *string `xml:"windows_license_key"`
	OrgName           *string `xml:"org_name"`
	ActiveDirectoryOU *string `xml:"active_directory_ou"`
	InputLocale       *string `xml:"input_locale"`
	UILanguage        *string `xml:"ui_language"`
	SystemLocale      *string `xml:"system_locale"`
	UserLocale        *string `xml:"user_locale"`
	// Password reads back as a mask. While one is stored, a new one is silently ignored.
	Password *string    `xml:"root_password"`
	NICs     *GuestNICs `xml:"nic_configurations"`
}

// IsHeldBy reports whether sending i would change nothing in stored, the password aside.
func (i Initialization) IsHeldBy(stored *Initialization) bool {
	i.Password = nil
	return client.Shows(new(client.Value(stored)), &i)
}

// IsBlank reports whether i tells the guest nothing. The reply to an update has such a block even where none is stored.
func (i Initialization) IsBlank() bool {
	if len(client.Value(i.NICs).Items) > 0 {
		return false
	}
	i.NICs, i.NetworkProtocol = nil, nil
	return client.Shows(&Initialization{}, &i)
}

// GuestNICs are replaced as a whole.
type GuestNICs struct {
	Items []GuestNIC `xml:"nic_configuration"`
}

// GuestNIC is the configuration of an interface inside the guest.
type GuestNIC struct {
	Name             *string `xml:"name"`
	OnBoot           *bool   `xml:"on_boot"`
	BootProtocol     *string `xml:"boot_protocol"`
	Address          *string `xml:"ip>address"`
	Netmask          *string `xml:"ip>netmask"`
	Gateway          *string `xml:"ip>gateway"`
	IPv6BootProtocol *string `xml:"ipv6_boot_protocol"`
	IPv6Address      *string `xml:"ipv6>address"`
	IPv6Netmask      *string `xml:"ipv6>netmask"`
	IPv6Gateway      *string `xml:"ipv6>gateway"`
}
