package vm

import (
	"net"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

// Initialization is the initialization block.
type Initialization struct {
	HostName, Domain, Timezone, UserName schema.String
	SSHKeys, DNSServers, DNSSearch       schema.List[string]
	CustomScript, ScriptWO               schema.String
	ScriptVersion                        schema.Int
	Password, PasswordWO                 schema.String
	PasswordVersion                      schema.Int
	LicenseKey, OrgName, OU              schema.String
	InputLocale, UILanguage              schema.String
	SystemLocale, UserLocale             schema.String
	NICs                                 schema.Set[GuestNIC]
}

// GuestNIC is a nic_configuration block.
type GuestNIC struct {
	Name                                                    schema.String
	BootProtocol, Address, Netmask, Gateway                 schema.String
	IPv6BootProtocol, IPv6Address, IPv6Netmask, IPv6Gateway schema.String
}

const static, dhcp, noProtocol = "static", "dhcp", "none"

var (
	line        = schema.All(schema.Unmanaged, schema.Text, schema.MaxLength(255))
	sysprepOnly = schema.FieldsOf(initializationAttr.LicenseKey, initializationAttr.OrgName, initializationAttr.OU,
		initializationAttr.InputLocale, initializationAttr.UILanguage, initializationAttr.SystemLocale, initializationAttr.UserLocale)
	cloudInitOnly = schema.FieldsOf(initializationAttr.SSHKeys, initializationAttr.DNSServers,
		initializationAttr.DNSSearch, initializationAttr.NICs)
)

var initializationSchema = schema.Declare("", func(i *Initialization) schema.Fields {
	password := schema.All(schema.Text, schema.MaxLength(256))
	return schema.Fields{
		schema.Attr(&i.HostName, "host_name", "The guest's host name. Sysprep cuts it to 15 characters.", line),
		schema.Attr(&i.Domain, "domain", "The Windows domain to join.", line),
		schema.Attr(&i.Timezone, "timezone", "The guest's time zone.", line),
		schema.Attr(&i.UserName, "user_name", "The user that gets the password and the keys.", line),
		schema.Attr(&i.Password, "password", "The password of `user_name`. It is kept in state; `password_wo` is not.",
			schema.Sensitive, password),
		schema.Attr(&i.PasswordWO, "password_wo",
			"The password, kept out of state and plans. It is sent when `password_wo_version` changes, "+
				"and whenever the engine would otherwise drop it, as in a restart.", schema.WriteOnly, schema.Sensitive, password),
		schema.Attr(&i.PasswordVersion, "password_wo_version", "Raise this to send a new `password_wo`."),
		schema.Attr(&i.SSHKeys, "authorized_ssh_keys", "Public SSH keys. cloud-init only.",
			schema.Unmanaged, schema.Text, schema.MaxLength(64<<10),
			schema.Canonical(func(keys string) string { return strings.Join(lines(keys), "\n") })),
		schema.Attr(&i.DNSServers, "dns_servers", "The addresses of name servers. cloud-init only.", schema.Unmanaged, schema.IP),
		schema.Attr(&i.DNSSearch, "dns_search", "Search domains. cloud-init only.",
			line, schema.Matches(`\S+`, "must be one domain in each element")),
		schema.Attr(&i.CustomScript, "custom_script", "More cloud-config, or a whole Sysprep answer file, of up to 1 MiB.",
			schema.Unmanaged, schema.Unquoted, schema.Text, schema.MaxLength(1<<20)),
		schema.Attr(&i.ScriptWO, "custom_script_wo", "The script, kept out of state and plans. "+
			"It is sent when `custom_script_wo_version` changes.", schema.WriteOnly, schema.Text, schema.MaxLength(1<<20),
			schema.Matches(`(?s).*\S.*`, "must not be empty")),
		schema.Attr(&i.ScriptVersion, "custom_script_wo_version", "Needed with `custom_script_wo`. Raise it to send a new script."),
		schema.Attr(&i.LicenseKey, "windows_license_key", "The product key. Sysprep only.", line, schema.Sensitive),
		schema.Attr(&i.OrgName, "org_name", "The organization. Sysprep only.", line),
		schema.Attr(&i.OU, "active_directory_ou", "The organizational unit to join. Sysprep only.", line),
		schema.Attr(&i.InputLocale, "input_locale", "The keyboard's locale, such as `ru-RU`. Sysprep only.", line),
		schema.Attr(&i.UILanguage, "ui_language", "The language of the interface. Sysprep only.", line),
		schema.Attr(&i.SystemLocale, "system_locale", "The system's locale. Sysprep only.", line),
		schema.Attr(&i.UserLocale, "user_locale", "The user's locale. Sysprep only.", line),
		schema.Attr(&i.NICs, "nic_configuration", "The addresses of an interface. cloud-init only.",
			guestNICSchema, schema.Block, schema.KeyedBy(guestNICAttr.Name)),
	}
})

var initializationAttr = initializationSchema.Fields

var guestNICSchema = schema.Declare("", func(n *GuestNIC) schema.Fields {
	protocol := schema.All(schema.OneOf(noProtocol, dhcp, static), schema.Unmanaged)
	return schema.Fields{
		schema.Attr(&n.Name, "name", "The interface's name inside the guest, such as `eth0`.",
			schema.Required, schema.Matches(`[^\x00-\x1f]{1,50}`, "must be an interface name such as eth0")),
		schema.Attr(&n.BootProtocol, "boot_protocol",
			"How IPv4 is set up: `static` where `address` is given, and `dhcp` where no address is.", protocol),
		schema.Attr(&n.Address, "address", "The IPv4 address.", schema.Unmanaged, schema.IPv4),
		schema.Attr(&n.Netmask, "netmask", "The IPv4 mask, as `255.255.255.0` or `24`.", schema.Unmanaged, schema.Canonical(dottedMask),
			schema.Satisfies(isMask, "must be a mask such as 255.255.255.0, or a prefix length such as 24")),
		schema.Attr(&n.Gateway, "gateway", "The IPv4 gateway.", schema.Unmanaged, schema.IPv4),
		schema.Attr(&n.IPv6BootProtocol, "ipv6_boot_protocol", "How IPv6 is set up: `static` where `ipv6_address` is given.", protocol),
		schema.Attr(&n.IPv6Address, "ipv6_address", "The IPv6 address.", schema.Unmanaged, schema.IPv6),
		schema.Attr(&n.IPv6Netmask, "ipv6_netmask", "The IPv6 prefix length, such as `64`.", schema.Unmanaged,
			schema.Matches(`[1-9]?\d|1[01]\d|12[0-8]`, "must be a prefix length from 0 to 128")),
		schema.Attr(&n.IPv6Gateway, "ipv6_gateway", "The IPv6 gateway.", schema.Unmanaged, schema.IPv6),
	}
})

var guestNICAttr = guestNICSchema.Fields

func dottedMask(mask string) string {
	if bits, err := strconv.Atoi(strings.TrimPrefix(mask, "/")); err == nil && 0 <= bits && bits <= 32 {
		return net.IP(net.CIDRMask(bits, 32)).String()
	}
	return mask
}

func isMask(mask string) bool {
	_, size := net.IPMask(net.ParseIP(dottedMask(mask)).To4()).Size()
	return size == 32
}

func lines(text string) []string {
	all := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	for i := range all {
		all[i] = strings.TrimSpace(all[i])
	}
	return without(all, "")
}

func linkInitialization(d mapping.Direction, i *Initialization, e *compute.Initialization) {
	mapping.LinkText(d, &i.HostName, &e.HostName)
	mapping.LinkText(d, &i.Domain, &e.Domain)
	mapping.LinkText(d, &i.Timezone, &e.Timezone)
	mapping.LinkText(d, &i.UserName, &e.UserName)
	mapping.LinkText(d, &i.CustomScript, &e.CustomScript)
	mapping.LinkText(d, &i.LicenseKey, &e.LicenseKey)
	mapping.LinkText(d, &i.OrgName, &e.OrgName)
	mapping.LinkText(d, &i.OU, &e.ActiveDirectoryOU)
	mapping.LinkText(d, &i.InputLocale, &e.InputLocale)
	mapping.LinkText(d, &i.UILanguage, &e.UILanguage)
	mapping.LinkText(d, &i.SystemLocale, &e.SystemLocale)
	mapping.LinkText(d, &i.UserLocale, &e.UserLocale)
	linkList(d, &i.SSHKeys, &e.AuthorizedSSHKeys, "\n", lines)
	linkList(d, &i.DNSServers, &e.DNSServers, " ", words)
	linkList(d, &i.DNSSearch, &e.DNSSearch, " ", words)
}

func words(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

// linkList maps a list to the one text that the engine keeps. From the engine, a
// list that comes to the same text stays as it is: one element may hold several keys.
func linkList(d mapping.Direction, attribute *schema.List[string], field **string, separator string, split func(string) []string) {
	joined, stored := strings.Join(attribute.Items(), separator), split(client.Value(*field))
	switch {
	case d == mapping.ToEngine && attribute.IsKnown():
		*field = &joined
	case d == mapping.FromEngine && !slices.Equal(split(joined), stored):
		*attribute = schema.ListOf(stored)
	}
}

func linkGuestNIC(d mapping.Direction, n *GuestNIC, e *compute.GuestNIC) {
	mapping.LinkText(d, &n.Name, &e.Name)
	mapping.LinkText(d, &n.BootProtocol, &e.BootProtocol)
	mapping.LinkText(d, &n.Address, &e.Address)
	mapping.LinkText(d, &n.Netmask, &e.Netmask)
	mapping.LinkText(d, &n.Gateway, &e.Gateway)
	mapping.LinkText(d, &n.IPv6BootProtocol, &e.IPv6BootProtocol)
	mapping.LinkText(d, &n.IPv6Address, &e.IPv6Address)
	mapping.LinkText(d, &n.IPv6Netmask, &e.IPv6Netmask)
	mapping.LinkText(d, &n.IPv6Gateway, &e.IPv6Gateway)
}

func (i Initialization) guestNIC(name string) GuestNIC {
	for _, nic := range i.NICs.Items() {
		if nic.Name.Get() == name {
			return nic
		}
	}
	return GuestNIC{}
}

// observeInitialization reports only the nic_configuration blocks that the state has, and all on import.
func observeInitialization(
	stored *compute.Initialization, prior schema.Value[Initialization], fill schema.Fill,
) schema.Value[Initialization] {
	e, i := client.Value(stored), prior.Get()
	linkInitialization(mapping.FromEngine, &i, &e)
	if client.Value(e.Password) == "" { // a stored one is masked, so only its absence shows
		i.Password, i.PasswordVersion = schema.NonZero(""), schema.Int{}
	}
	if i.ScriptVersion.IsKnown() {
		if script := client.Value(e.CustomScript); script == "" || compute.LooksGarbled(script) { // so that it is sent again
			i.ScriptVersion = schema.Int{}
		}
		i.CustomScript = schema.String{}
	}
	var nics []GuestNIC
	seen := map[schema.String]bool{}
	for _, each := range client.Value(e.NICs).Items {
		var nic GuestNIC
		linkGuestNIC(mapping.FromEngine, &nic, &each)
		if !seen[nic.Name] && (fill == schema.FillAll && nic.isDeclarable() || i.guestNIC(nic.Name.Get()).Name.IsKnown()) {
			nics = append(nics, nic)
		}
		seen[nic.Name] = true
	}
	i.NICs = schema.SetOf(nics)
	if prior.IsNull() && len(initializationSchema.NotNull(i)) == 0 {
		return prior
	}
	return schema.Known(i)
}

func validateInitialization(i Initialization, d *schema.Diagnostics) {
	path := schema.At(attr.Initialization)
	switch {
	case i.Password.IsKnown() && i.PasswordWO.IsKnown():
		d.Errorf(path.At(initializationAttr.PasswordWO), contradiction, "Set either password or password_wo, not both.")
	case i.PasswordWO.IsKnown() && i.PasswordVersion.IsNull():
		d.Warnf(path.At(initializationAttr.PasswordWO), "A new password would go unnoticed", "password_wo is never stored, "+
			"so a plan sees no change to it. Set password_wo_version, and raise it with each new password.")
	}
	switch at := path.At(initializationAttr.ScriptWO); {
	case i.CustomScript.IsKnown() && i.ScriptWO.IsKnown():
		d.Errorf(at, contradiction, "Set either custom_script or custom_script_wo, not both.")
	case i.ScriptWO.IsKnown() && i.ScriptVersion.IsNull():
		d.Errorf(at, contradiction, "custom_script_wo is never stored, so it goes together with custom_script_wo_version. Set both.")
	}
	for _, nic := range i.NICs.Items() {
		nic.validate(d, path.At(initializationAttr.NICs).Member(nic.Name.Get()))
	}
}

func (n GuestNIC) validate(d *schema.Diagnostics, at schema.Path) {
	if n.BootProtocol.Get() == static && n.Address.IsNull() {
		d.Errorf(at, contradiction, `%s = "static" needs address.`, at.At(guestNICAttr.BootProtocol))
	}
	if n.IPv6BootProtocol.Get() == static && n.IPv6Address.IsNull() {
		d.Errorf(at, contradiction, `%s = "static" needs ipv6_address.`, at.At(guestNICAttr.IPv6BootProtocol))
	}
}

// isDeclarable reports whether a manifest could hold the block. The engine stores most of it unchecked.
func (n GuestNIC) isDeclarable() bool {
	var d schema.Diagnostics
	guestNICSchema.Validate(guestNICSchema.Store(n), &d)
	n.validate(&d, nil)
	return !d.HasError()
}

// warnOfUndeliverable names the settings that the guest's method of initialization ignores.
func warnOfUndeliverable(c *lifecycle.Change[Model], osType schema.String) {
	if !osType.IsKnown() || !c.Changed(attr.Initialization, attr.OSType) {
		return
	}
	method, ignored := "cloud-init", sysprepOnly
	if isWindows(osType.Get()) {
		method, ignored = "Sysprep", cloudInitOnly
	}
	if set := initializationSchema.NotNull(c.Config.Initialization.Get()).Only(ignored); len(set) > 0 {
		c.Warnf(schema.At(attr.Initialization, set[0]), "Initialization settings will not reach the guest",
			"With os_type %q the engine uses %s, which cannot deliver %s. "+
				"Remove that, move it into custom_script, or correct os_type.", osType.Get(), method, set)
	}
}
