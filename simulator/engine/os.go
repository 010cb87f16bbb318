package engine

import (
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/wire"
)

// guestOS is an entry of the engine's list of operating systems.
type guestOS struct{ id, name string }

var operatingSystems = []guestOS{
	{"0", "other"}, {"5", "other_linux"}, {"33", "other_linux_kernel_4"},
	{"18", "rhel_6"}, {"19", "rhel_6x64"}, {"24", "rhel_7x64"}, {"30", "rhel_8x64"}, {"34", "rhel_9x64"}, {"39", "rhel_10x64"},
	{"35", "rhcos_x64"}, {"1193", "sles_11"}, {"1256", "ubuntu_14_04"}, {"1257", "ubuntu_18_04"},
	{"1300", "debian_7"}, {"1301", "debian_9"}, {"1501", "freebsdx64"},
	{"1", "windows_xp"}, {"26", "windows_10"}, {"27", "windows_10x64"}, {"36", "windows_11"}, {"25", "windows_2012R2x64"},
	{"29", "windows_2016x64"}, {"31", "windows_2019x64"}, {"37", "windows_2022"}, {"38", "windows_2025"},
	{"1001", "other_ppc64"}, {"1008", "rhel_8_ppc64"},
}

func (o guestOS) render() *wire.Element {
	object := newObject("operatingsystems", o.id, o.name)
	return object.element("operating_system").Remove("comment").Set("description", o.name).Set("architecture", osType(o.name).architecture())
}

func (c *call) listOperatingSystems() error {
	return showEach(c, "operating_systems", operatingSystems, guestOS.render)
}

func (c *call) showOperatingSystem() error {
	found := first(operatingSystems, func(o guestOS) bool { return o.id == c.ids[0] })
	if found.id == "" {
		return errNotFound
	}
	return c.ok(found.render())
}

// osType is the name of a guestOS.
type osType string

func (o osType) oneOf(names ...osType) bool { return slices.Contains(names, o) }

func (o osType) known() bool {
	return slices.ContainsFunc(operatingSystems, func(g guestOS) bool { return g.name == string(o) })
}

func (o osType) windows() bool { return strings.HasPrefix(string(o), "windows") }
func (o osType) is32Bit() bool { return o.oneOf("rhel_6", "windows_xp", "windows_10") }
func (o osType) hasQ35() bool  { return !o.oneOf("rhel_6", "rhel_6x64", "windows_xp") }

func (o osType) hasTPM() bool {
	return o.oneOf("rhel_7x64", "rhel_8x64", "rhel_9x64", "rhel_10x64") || o.windows() && o != "windows_xp"
}

func (o osType) unplugsCPUs() bool { return o != "other" && !o.windows() }

func (o osType) architecture() string {
	if strings.HasSuffix(string(o), "ppc64") {
		return "ppc64"
	}
	return "x86_64"
}

func (o osType) defaultTimeZone() string {
	if o.windows() {
		return "GMT Standard Time"
	}
	return "Etc/GMT"
}

// knowsTimeZone tells the two families of names apart by their form.
func (o osType) knowsTimeZone(name string) bool {
	if o.windows() {
		return strings.HasSuffix(name, " Standard Time")
	}
	area, _, ok := strings.Cut(name, "/")
	return ok && slices.Contains([]string{"Africa", "America", "Asia", "Atlantic", "Australia", "Etc", "Europe", "Pacific"}, area)
}

// initMechanism is how a guest of this type receives its initialization.
func (o osType) initMechanism() Mechanism {
	switch {
	case o.windows():
		return Sysprep
	case o == "rhcos_x64":
		return Ignition
	}
	return CloudInit
}
