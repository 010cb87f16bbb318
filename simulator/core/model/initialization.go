package model

import "terraform-provider-zvirt/simulator/wire"

// Initialization is what cloud-init or Sysprep is given.
type Initialization struct {
	HostName          string             `api:"host_name,omitempty"`
	Domain            string             `api:"domain,omitempty"`
	Timezone          string             `api:"timezone,omitempty"`
	UserName          string             `api:"user_name,omitempty"`
	Password          string             `api:"root_password,omitempty"`
	AuthorizedSSHKeys string             `api:"authorized_ssh_keys,omitempty"`
	RegenerateSSHKeys bool               `api:"regenerate_ssh_keys"`
	DNSServers        string             `api:"dns_servers,omitempty"`
	DNSSearch         string             `api:"dns_search,omitempty"`
	CustomScript      string             `api:"custom_script,omitempty"`
	NICs              []NICConfiguration `api:"nic_configurations/nic_configuration,omitempty"`
	NetworkProtocol   string             `api:"cloud_init_network_protocol,omitempty" enum:"eni openstack_metadata"`
	WindowsLicenseKey string             `api:"windows_license_key,omitempty"`
	OrgName           string             `api:"org_name,omitempty"`
	ActiveDirectoryOU string             `api:"active_directory_ou,omitempty"`
	InputLocale       string             `api:"input_locale,omitempty"`
	UILanguage        string             `api:"ui_language,omitempty"`
	SystemLocale      string             `api:"system_locale,omitempty"`
	UserLocale        string             `api:"user_locale,omitempty"`

	// Sent names the elements that were ever given. They read back even when empty.
	Sent []string
}

// NICConfiguration is the addressing of one interface inside the guest.
type NICConfiguration struct {
	Name             string `api:"name,omitempty"`
	OnBoot           bool   `api:"on_boot"`
	BootProtocol     string `api:"boot_protocol,omitempty" enum:"none dhcp static autoconf poly_dhcp_autoconf"`
	Address          string `api:"ip/address,omitempty"`
	Netmask          string `api:"ip/netmask,omitempty"`
	Gateway          string `api:"ip/gateway,omitempty"`
	IPv6BootProtocol string `api:"ipv6_boot_protocol,omitempty" enum:"none dhcp static autoconf poly_dhcp_autoconf"`
	IPv6Address      string `api:"ipv6/address,omitempty"`
	IPv6Netmask      string `api:"ipv6/netmask,omitempty"`
	IPv6Gateway      string `api:"ipv6/gateway,omitempty"`
}

// Mechanism is how initialization reaches a guest.
type Mechanism string

// The mechanisms. Each operating system takes exactly one.
const (
	CloudInit Mechanism = "cloud_init"
	Sysprep   Mechanism = "sysprep"
	Ignition  Mechanism = "ignition"
)

// InitializationRun is a boot that initialized the guest, and with what.
type InitializationRun struct {
	Mechanism Mechanism
	Initialization
}

func (i *Initialization) Render() *wire.Element {
	if i == nil {
		return nil
	}
	e := wire.New("initialization").Fill(i)
	for _, name := range i.Sent {
		e.At(name)
	}
	if e.Remove("root_password"); i.Password != "" {
		e.Set("root_password", "******")
	}
	for _, n := range e.All("nic_configurations/nic_configuration") {
		n.At("ip")
		n.At("ipv6")
	}
	return e
}
