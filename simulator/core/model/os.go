package model

import (
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/core/pick"
)

// OSType is the name of a GuestOS.
type OSType string

func (o OSType) Entry() GuestOS {
	return pick.First(OperatingSystems, func(g GuestOS) bool { return g.Name == string(o) })
}

func (o OSType) Known() bool { return o.Entry().ID != "" }

func (o OSType) Windows() bool { return strings.HasPrefix(string(o), "windows") }

// Has reports whether the system has any of the traits.
func (o OSType) Has(traits OSTraits) bool { return o.Entry().Traits&traits != 0 }

func (o OSType) TakesNIC(model string) bool {
	return model != "spapr_vlan" && (model != "rtl8139_virtio" || o.Windows())
}

func (o OSType) Architecture() string {
	for _, architecture := range []string{"ppc64", "s390x"} {
		if strings.HasSuffix(string(o), architecture) {
			return architecture
		}
	}
	return "x86_64"
}

func (o OSType) DefaultTimeZone() string {
	if o.Windows() {
		return "GMT Standard Time"
	}
	return "Etc/GMT"
}

// KnowsTimeZone tells the two families of names apart by their form.
func (o OSType) KnowsTimeZone(name string) bool {
	if o.Windows() {
		return strings.HasSuffix(name, " Standard Time")
	}
	area, _, ok := strings.Cut(name, "/")
	return ok && slices.Contains([]string{"Africa", "America", "Asia", "Atlantic", "Australia", "Etc", "Europe", "Pacific"}, area)
}

// InitMechanism is how a guest of this type receives its initialization.
func (o OSType) InitMechanism() Mechanism {
	switch {
	case o.Windows():
		return Sysprep
	case o == "rhcos_x64":
		return Ignition
	}
	return CloudInit
}
