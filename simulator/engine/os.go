package engine

import (
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/wire"
)

func (o guestOS) render() *wire.Element {
	object := newObject("operatingsystems", o.id, o.name)
	tpm := "unsupported"
	if o.traits&needsTPM != 0 {
		tpm = "required"
	} else if o.traits&takesTPM != 0 {
		tpm = "supported"
	}
	return object.element("operating_system").Remove("comment").Set("description", o.title).
		Set("architecture", osType(o.name).architecture()).Set("tpm_support", tpm)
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

func (o osType) entry() guestOS {
	return first(operatingSystems, func(g guestOS) bool { return g.name == string(o) })
}

func (o osType) known() bool   { return o.entry().id != "" }
func (o osType) windows() bool { return strings.HasPrefix(string(o), "windows") }

// has reports whether the system has any of the traits.
func (o osType) has(traits osTraits) bool { return o.entry().traits&traits != 0 }

func (o osType) takesNIC(model string) bool {
	return model != "spapr_vlan" && (model != "rtl8139_virtio" || o.windows())
}

func (o osType) architecture() string {
	for _, architecture := range []string{"ppc64", "s390x"} {
		if strings.HasSuffix(string(o), architecture) {
			return architecture
		}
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
