package cases

import (
	"fmt"
	"strings"
)

const (
	// Script has the characters that XML and the engine's OVF must escape.
	Script = "#cloud-config\nruncmd:\n  - test 1 -lt 2 && echo '<привет>'\n  - echo \"done\"\n"
	// masked is how the API shows any password.
	masked = "******"

	guest    = "initialization/"
	guestNIC = guest + "nic_configurations/nic_configuration/"
)

// keys are well formed, and open nothing: no private key belongs to them.
var keys = []string{
	"ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIG5vIHByaXZhdGUga2V5IGJlbG9uZ3MgdG8gb25lLi4u one@example.com",
	"ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIG5vIHByaXZhdGUga2V5IGJlbG9uZ3MgdG8gdHdvLi4u two@example.com",
}

// Fragile holds the lines of an initialization block that the engine damages in its OVF, but for the password.
var Fragile = Lines(`user_name = "livetest"`, fmt.Sprintf("custom_script = %q", Script),
	fmt.Sprintf("authorized_ssh_keys = [%q, %q]", keys[0], keys[1]))

// FragileShows holds while the engine has kept Fragile and a password.
var FragileShows = Facts{
	guest + "user_name": "livetest", guest + "custom_script": Script, guest + "root_password": masked,
	guest + "authorized_ssh_keys": strings.Join(keys, "\n"),
}

// The addresses are for an interface that no guest has, so that none appears on a real network.
var cloudInit = Change{
	Attribute: "initialization",
	Before:    Block("initialization", `host_name = "a"`, `password = "${local.password}-old"`),
	After: Block("initialization", Fragile, `
		host_name   = "b"
		password    = "${local.password}-new"
		timezone    = "Europe/Moscow"
		dns_servers = ["192.0.2.53", "192.0.2.54"]
		dns_search  = ["example.com"]
		nic_configuration {
			name               = "eth9"
			boot_protocol      = "static"
			address            = "192.0.2.10"
			netmask            = "255.255.255.0"
			gateway            = "192.0.2.1"
			ipv6_boot_protocol = "static"
			ipv6_address       = "2001:db8::10"
			ipv6_netmask       = "64"
			ipv6_gateway       = "2001:db8::1"
		}`),
	Shows: FragileShows.And(Facts{
		guest + "host_name": "b", guest + "timezone": "Europe/Moscow", guest + "dns_search": "example.com",
		guest + "dns_servers": "192.0.2.53 192.0.2.54", guestNIC + "name": "eth9", guestNIC + "boot_protocol": "static",
		guestNIC + "ip/address": "192.0.2.10", guestNIC + "ip/netmask": "255.255.255.0",
		guestNIC + "ip/gateway": "192.0.2.1", guestNIC + "ipv6_boot_protocol": "static",
		guestNIC + "ipv6/address": "2001:db8::10", guestNIC + "ipv6/netmask": "64",
		guestNIC + "ipv6/gateway": "2001:db8::1",
	}),
	Removed: Facts{guest + "host_name": "", guest + "user_name": "", guest + "custom_script": "",
		guest + "authorized_ssh_keys": "", guest + "root_password": "", guestNIC + "name": ""},
}

// The guest never runs Sysprep, so any template will do. Only what the engine stores is looked at.
const windows = "os_type = \"windows_2019x64\"\ntime_zone = \"GMT Standard Time\"\n"

var sysprep = Change{
	Attribute: "initialization", Variant: "sysprep", Alone: true,
	Before: windows + Block("initialization", `host_name = "a"`),
	After: windows + Block("initialization", `
		host_name           = "b"
		domain              = "corp.example.com"
		org_name            = "Рога & копыта"
		active_directory_ou = "OU=Servers,DC=example,DC=com"
		windows_license_key = "AAAAA-BBBBB-CCCCC-DDDDD-EEEEE"
		input_locale        = "ru-RU"
		ui_language         = "en-US"
		system_locale       = "en-GB"
		user_locale         = "de-DE"
		password_wo         = local.password
		password_wo_version = 1`),
	Shows: Facts{
		guest + "domain": "corp.example.com", guest + "org_name": "Рога & копыта", guest + "root_password": masked,
		guest + "active_directory_ou": "OU=Servers,DC=example,DC=com",
		guest + "windows_license_key": "AAAAA-BBBBB-CCCCC-DDDDD-EEEEE",
		guest + "input_locale":        "ru-RU", guest + "ui_language": "en-US",
		guest + "system_locale": "en-GB", guest + "user_locale": "de-DE",
	},
	Removed: Facts{guest + "domain": "", guest + "org_name": "", guest + "root_password": ""},
}
