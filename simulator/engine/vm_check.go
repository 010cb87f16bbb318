package engine

import (
	"cmp"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxPCISlots    = 26
	propertiesText = "Cannot ^ if some of the specified custom properties %s. The keys are: %s"
)

// definedProperties are the custom properties of a fresh engine, with their values' syntax.
var definedProperties = map[string]*regexp.Regexp{
	"sap_agent":       regexp.MustCompile(`^(true|false)$`),
	"sndbuf":          regexp.MustCompile(`^[0-9]+$`),
	"hugepages":       regexp.MustCompile(`^[0-9]+$`),
	"vhost":           regexp.MustCompile(`^(([a-zA-Z0-9_]*):(true|false))(,(([a-zA-Z0-9_]*):(true|false)))*$`),
	"viodiskcache":    regexp.MustCompile(`^(none|writeback|writethrough)$`),
	"mdev_type":       regexp.MustCompile(`^[^;]*$`),
	"extra_cpu_flags": regexp.MustCompile(`^[^;]*$`),
}

var errNameTaken = conflict("~ The VM name is already in use, please choose a unique name and try again.")

// checkFields applies the constraints that come before the lock.
func checkFields(o *object, s *Settings) error {
	return cmp.Or(
		when(o.Name == "", invalid("size must be between 1 and 255, Attribute: vmStatic.name")),
		when(!nameSyntax.MatchString(o.Name), invalid("Can not ^. The given name contains special characters. "+
			"Only lower-case and upper-case letters, numbers, '_', '-', '.' are allowed., Attribute: vmStatic.name")),
		when(utf8.RuneCountInString(o.Description) > 255, invalid("size must be between 0 and 255, Attribute: vmStatic.description")),
		when(!descriptionSyntax.MatchString(o.Description), invalid("~ The given description contains special characters.\n"+
			"Only alpha-numeric and some special characters that conform to the standard ASCII character set are allowed., Attribute: vmStatic.description")),
		when(!s.os().knowsTimeZone(s.TimeZone), invalid("~ Invalid time zone for given OS type., Attribute: vmStatic")),
	)
}

// checkVM validates the name and settings that v is to have.
func (c *call) checkVM(v *vm, name string, s *Settings) error {
	twins := c.vms.where(func(other *vm) bool {
		return other != v && other.Name == name && other.cluster.dataCenter == v.cluster.dataCenter
	})
	return cmp.Or(
		when(utf8.RuneCountInString(name) > 64, invalid("~ The given name is too long.")),
		when(len(twins) > 0, errNameTaken),
		checkSettings(s), c.checkPlacement(v, s), c.checkLease(v, s), v.checkDevices(s), c.checkClusterQuota(v, s),
	)
}

func checkSettings(s *Settings) error {
	return cmp.Or(checkMemory(s), checkCPU(s), checkFirmware(s), checkProperties(s.CustomProperties), s.Initialization.check(),
		when(s.Priority < 0 || s.Priority > 100, invalid("VM priority value passed the permitted max value, value should be between 0 and 100.")),
		when(s.IOThreads < 0 || s.IOThreads > 127, invalid("~ Num of IO Threads is not in supported limit.")),
	)
}

func errAboveMaximum(memory, maximum int64) error {
	return conflict("~ Memory size (%dMB) cannot exceed maximum memory size (%dMB).", memory/mib, maximum/mib)
}

func checkMemory(s *Settings) error {
	limit := 16384 * gib
	if s.os().has(only32Bit) {
		limit = 20480 * mib
	}
	return cmp.Or(
		when(s.GuaranteedMemory > s.Memory, invalid("~ Physical Memory Guaranteed cannot exceed Memory Size.")),
		when(s.Memory > s.MaximumMemory, errAboveMaximum(s.Memory, s.MaximumMemory)),
		when(s.MaximumMemory > limit, invalid("~ Maximum memory (%dMB) cannot exceed platform limit (%dMB).", s.MaximumMemory/mib, limit/mib)),
	)
}

func checkCPU(s *Settings) error {
	apicBits := bits.Len64(uint64(s.Cores-1)) + bits.Len64(uint64(s.Threads-1))
	return cmp.Or(
		when(s.vCPUs() > 710, conflict("~ Maximum number of CPUs exceeded.")),
		when(s.Sockets > 10000, conflict("~ Maximum number of sockets exceeded.")),
		when(s.Cores > 254, conflict("~ Maximum number of CPUs per socket exceeded.")),
		when(s.Threads > 8, conflict("~ Maximum number of threads per cpu exceeded")),
		when(s.Cores < 1, conflict("Minimum number of CPU per socket cannot be less than 1")),
		when(s.Sockets < 1, conflict("Minimum number of sockets cannot be less then 1")),
		when(s.Threads < 1, conflict("Minimum number of threads per CPU cannot be less than 1")),
		when(s.OSType == "windows_11" && s.vCPUs() < 2, conflict("~ The guest OS requires at least 2 CPUs.")),
		when(!s.q35() && (s.vCPUs() > 240 || apicBits > 8), invalid("Too many cores and threads")),
		when(s.CPUShares < 0 || s.CPUShares > 262144, invalid("Cannot set the cpu shares to the requested value. It has to be between 0 and 262144.")),
	)
}

func checkFirmware(s *Settings) error {
	uefi := s.BIOSType == "q35_ovmf" || s.BIOSType == "q35_secure_boot"
	return cmp.Or(
		when(s.os().architecture() != "x86_64", invalid("~ Selected operating system is not supported by the architecture.")),
		when(s.VirtioSCSI && s.os().has(noVirtioSCSI),
			invalid("~ Selected operation system does not support VirtIO-SCSI. "+
				"Please disable VirtIO-SCSI for the VM.")),
		when(s.q35() && s.os().has(noQ35),
			conflict("~ Q35 chipset is not supported by the guest OS %s.", s.os().entry().title)),
		when(s.TPM && (!uefi || !s.os().has(takesTPM|needsTPM)),
			invalid("~ TPM device is not supported on 'x86_64' architecture, or for the guest OS, "+
				"or UEFI firmware is not enabled, or insufficient compatibility level (4.6 required by default).")),
		when(s.os().has(needsTPM) && !s.TPM, conflict("~ TPM device is required by the guest OS.")),
	)
}

func checkProperties(properties []Property) error {
	var unknown, illegal []string
	for _, p := range properties {
		if syntax := definedProperties[p.Name]; syntax == nil {
			unknown = append(unknown, p.Name)
		} else if !syntax.MatchString(p.Value) {
			illegal = append(illegal, p.Name)
		}
	}
	return cmp.Or(
		when(unknown != nil, invalid(propertiesText, "are not configured by the system", strings.Join(unknown, ","))),
		when(illegal != nil, invalid(propertiesText, "have illegal values", strings.Join(illegal, ","))),
	)
}

func (c *call) checkPlacement(v *vm, s *Settings) error {
	for _, id := range s.HostIDs {
		if h := c.hosts[id]; h == nil {
			return conflict("~ VM is pinned to a specific host. The required host doesn't exist.")
		} else if h.cluster != v.cluster {
			return conflict("~ VM is pinned to a specific host. The host's cluster must be the same as the selected VM cluster.")
		}
	}
	if h := v.run.host; h != nil && !s.allowsHost(h) {
		return conflict("~ Running VM is hosted on %[1]s. Include %[1]s in dedicated hosts, or migrate VM to dedicated host prior to pinning.", h.Name)
	}
	return nil
}

func (s *Settings) allowsHost(h *host) bool {
	return s.Affinity != "pinned" || len(s.HostIDs) == 0 || slices.Contains(s.HostIDs, h.id)
}

func (c *call) checkLease(v *vm, s *Settings) error {
	if s.LeaseDomainID == "" || s.LeaseDomainID == v.config.LeaseDomainID {
		return nil
	}
	return cmp.Or(
		when(!s.HighlyAvailable, conflict("~ A VM lease was defined but high availability option is set to false.")),
		when(!c.domains[s.LeaseDomainID].isIn(v.cluster.dataCenter), errNoSuchDomain),
		when(v.config.LeaseDomainID != "" && !v.is(down),
			conflict("~ Hot swapping of VM leases is not supported, please remove the current lease and then set a new one.")),
	)
}

func (v *vm) checkDevices(s *Settings) error {
	usesSCSI := slices.ContainsFunc(v.attachments, func(a *attachment) bool { return a.Active && a.Interface == "virtio_scsi" })
	return cmp.Or(
		when(usesSCSI && !s.VirtioSCSI, conflict("Cannot disable VirtIO-SCSI when disks with a VirtIO-SCSI interface are plugged into the VM.")),
		v.checkSlots(s, 0),
	)
}

func (v *vm) checkSlots(s *Settings, added int) error {
	used := added + int(s.Monitors) + len(v.nics) + len(filter(v.attachments, func(a *attachment) bool { return a.Interface == "virtio" }))
	used += len(filter([]bool{s.Ballooning, s.VirtioSCSI, s.SoundCard}, func(present bool) bool { return present }))
	return when(used > maxPCISlots, conflict("~ Maximum PCI devices exceeded."))
}
