package vm

import (
	"regexp"
	"slices"
	"strings"
)

const passThrough = "pci_passthrough"

// system is a value of os_type. Its methods are the rules of oVirt 4.5 that the engine's API does not tell.
type system string

var (
	cpuUnplugging = regexp.MustCompile(`^(other_linux|rhel_|rhcos|sles_|ubuntu_|debian_)`)
	newerPowerOS  = regexp.MustCompile(`^rhel_([7-9]|\d\d)_ppc64$`)
	withoutQ35    = regexp.MustCompile(`^(rhel_[345]|windows_2003|windows_xp)(x64)?$`)
	withoutSCSI   = regexp.MustCompile(`^(rhel_[345](x64)?|windows_xp|sles_11_ppc64)$`)
)

func (s system) isPower() bool { return strings.HasSuffix(string(s), "_ppc64") }
func (s system) isS390() bool  { return strings.HasSuffix(string(s), "_s390x") }

func (s system) plugsCPUs() bool { return !s.isPower() || newerPowerOS.MatchString(string(s)) }

// unplugsCPUs is false for a system that it does not know, since a restart always works.
func (s system) unplugsCPUs() bool {
	return cpuUnplugging.MatchString(string(s)) && s.plugsCPUs() && !s.isS390()
}

func (s system) nicModels() []string {
	x86 := []string{"virtio", "e1000", "e1000e", "rtl8139", passThrough}
	switch {
	case s.isPower():
		return []string{"virtio", "spapr_vlan", passThrough}
	case s.isS390():
		return []string{"virtio"}
	case isWindows(string(s)):
		return append(x86, "rtl8139_virtio")
	default:
		return x86
	}
}

func (s system) takesFirmware(biosType string) bool {
	if slices.Contains([]system{"windows_7", "windows_7x64"}, s) {
		return biosType != "q35_secure_boot"
	}
	return !strings.HasPrefix(biosType, "q35") || !withoutQ35.MatchString(string(s))
}

func (s system) takesBus(bus string) bool {
	return bus != "virtio_scsi" || !withoutSCSI.MatchString(string(s))
}

func (s system) leastCPUs() int64 {
	if s == "windows_11" {
		return 2
	}
	return 1
}
