package compute

import (
	"cmp"
	"math/bits"
	"regexp"
	"slices"
	"unicode/utf8"

	"terraform-provider-zvirt/simulator/access"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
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

var errNameTaken = fault.Conflict("~ The VM name is already in use, please choose a unique name and try again.")

// checkFields applies the constraints that come before the lock.
func checkFields(o *model.Object, s *model.Settings) error {
	return cmp.Or(
		fault.When(o.Name == "", fault.Invalid("size must be between 1 and 255, Attribute: vmStatic.name")),
		fault.When(!model.NameSyntax.MatchString(o.Name), fault.Invalid("Can not ^. The given name contains special characters. "+
			"Only lower-case and upper-case letters, numbers, '_', '-', '.' are allowed., Attribute: vmStatic.name")),
		fault.When(utf8.RuneCountInString(o.Description) > 255,
			fault.Invalid("size must be between 0 and 255, Attribute: vmStatic.description")),
		fault.When(!model.DescriptionSyntax.MatchString(o.Description),
			fault.Invalid("~ The given description contains special characters.\n"+
				"Only alpha-numeric and some special characters that conform to the standard ASCII "+
				"character set are allowed., Attribute: vmStatic.description")),
		fault.When(!s.OS().KnowsTimeZone(s.TimeZone), fault.Invalid("~ Invalid time zone for given OS type., Attribute: vmStatic")),
	)
}

// checkVM validates the name and settings that v is to have.
func checkVM(c *rest.Call, v *model.VM, name string, s *model.Settings) error {
	twins := c.VMs.Where(func(other *model.VM) bool {
		return other != v && other.Name == name && other.Cluster.DataCenter == v.Cluster.DataCenter
	})
	if err := cmp.Or(
		fault.When(utf8.RuneCountInString(name) > 64, fault.Invalid("~ The given name is too long.")),
		fault.When(len(twins) > 0, errNameTaken),
		checkSettings(s), checkPlacement(c, v, s), checkLease(c, v, s), checkDevices(v, s), access.CheckClusterQuota(c, v, s),
	); err != nil {
		return err
	}
	return cmp.Or(checkPins(s), checkNUMANodes(c, v.NUMANodes, s))
}

func checkSettings(s *model.Settings) error {
	return cmp.Or(checkMemory(s), checkCPU(s), checkFirmware(s), checkProperties(s.CustomProperties), checkInitialization(s.Initialization),
		fault.When(s.Priority < 0 || s.Priority > 100,
			fault.Invalid("VM priority value passed the permitted max value, value should be between 0 and 100.")),
		fault.When(s.IOThreads < 0 || s.IOThreads > 127, fault.Invalid("~ Num of IO Threads is not in supported limit.")),
	)
}

func errAboveMaximum(memory, maximum int64) error {
	return fault.Conflict("~ Memory size (%dMB) cannot exceed maximum memory size (%dMB).", memory/model.MiB, maximum/model.MiB)
}

func checkMemory(s *model.Settings) error {
	limit := 16384 * model.GiB
	if s.OS().Has(model.Only32Bit) {
		limit = 20480 * model.MiB
	}
	return cmp.Or(
		fault.When(s.GuaranteedMemory > s.Memory, fault.Invalid("~ Physical Memory Guaranteed cannot exceed Memory Size.")),
		fault.When(s.Memory > s.MaximumMemory, errAboveMaximum(s.Memory, s.MaximumMemory)),
		fault.When(s.MaximumMemory > limit,
			fault.Invalid("~ Maximum memory (%dMB) cannot exceed platform limit (%dMB).", s.MaximumMemory/model.MiB, limit/model.MiB)),
	)
}

func checkCPU(s *model.Settings) error {
	apicBits := bits.Len64(uint64(s.Cores-1)) + bits.Len64(uint64(s.Threads-1))
	return cmp.Or(
		fault.When(s.VCPUs() > 710, fault.Conflict("~ Maximum number of CPUs exceeded.")),
		fault.When(s.Sockets > 10000, fault.Conflict("~ Maximum number of sockets exceeded.")),
		fault.When(s.Cores > 254, fault.Conflict("~ Maximum number of CPUs per socket exceeded.")),
		fault.When(s.Threads > 8, fault.Conflict("~ Maximum number of threads per cpu exceeded")),
		fault.When(s.Cores < 1, fault.Conflict("Minimum number of CPU per socket cannot be less than 1")),
		fault.When(s.Sockets < 1, fault.Conflict("Minimum number of sockets cannot be less then 1")),
		fault.When(s.Threads < 1, fault.Conflict("Minimum number of threads per CPU cannot be less than 1")),
		fault.When(s.OSType == "windows_11" && s.VCPUs() < 2, fault.Conflict("~ The guest OS requires at least 2 CPUs.")),
		fault.When(!s.Q35() && (s.VCPUs() > 240 || apicBits > 8), fault.Invalid("Too many cores and threads")),
		fault.When(s.CPUShares < 0 || s.CPUShares > 262144,
			fault.Invalid("Cannot set the cpu shares to the requested value. It has to be between 0 and 262144.")),
	)
}

func checkFirmware(s *model.Settings) error {
	uefi := s.BIOSType == "q35_ovmf" || s.BIOSType == "q35_secure_boot"
	return cmp.Or(
		fault.When(s.OS().Architecture() != "x86_64", fault.Invalid("~ Selected operating system is not supported by the architecture.")),
		fault.When(s.VirtioSCSI && s.OS().Has(model.NoVirtioSCSI),
			fault.Invalid("~ Selected operation system does not support VirtIO-SCSI. "+
				"Please disable VirtIO-SCSI for the VM.")),
		fault.When(s.Q35() && s.OS().Has(model.NoQ35),
			fault.Conflict("~ Q35 chipset is not supported by the guest OS %s.", s.OS().Entry().Title)),
		fault.When(s.TPM && (!uefi || !s.OS().Has(model.TakesTPM|model.NeedsTPM)),
			fault.Invalid("~ TPM device is not supported on 'x86_64' architecture, or for the guest OS, "+
				"or UEFI firmware is not enabled, or insufficient compatibility level (4.6 required by default).")),
		fault.When(s.OS().Has(model.NeedsTPM) && !s.TPM, fault.Conflict("~ TPM device is required by the guest OS.")),
	)
}

func checkProperties(properties []model.Property) error {
	var unknown, illegal []string
	for _, p := range properties {
		if syntax := definedProperties[p.Name]; syntax == nil {
			unknown = append(unknown, p.Name)
		} else if !syntax.MatchString(p.Value) {
			illegal = append(illegal, p.Name)
		}
	}
	return cmp.Or(
		fault.When(unknown != nil, fault.BadProperties("are not configured by the system", unknown...)),
		fault.When(illegal != nil, fault.BadProperties("have illegal values", illegal...)),
	)
}

func checkPlacement(c *rest.Call, v *model.VM, s *model.Settings) error {
	for _, id := range s.HostIDs {
		if h := c.Hosts[id]; h == nil {
			return fault.Conflict("~ VM is pinned to a specific host. The required host doesn't exist.")
		} else if h.Cluster != v.Cluster {
			return fault.Conflict("~ VM is pinned to a specific host. The host's cluster must be the same as the selected VM cluster.")
		}
	}
	if h := v.Run.Host; h != nil && !allowsHost(s, h) {
		return fault.Conflict("~ Running VM is hosted on %[1]s. "+
			"Include %[1]s in dedicated hosts, or migrate VM to dedicated host prior to pinning.", h.Name)
	}
	return nil
}

func checkLease(c *rest.Call, v *model.VM, s *model.Settings) error {
	if s.LeaseDomainID == "" || s.LeaseDomainID == v.Config.LeaseDomainID {
		return nil
	}
	return cmp.Or(
		fault.When(!s.HighlyAvailable, fault.Conflict("~ A VM lease was defined but high availability option is set to false.")),
		fault.When(!c.StorageDomains[s.LeaseDomainID].IsIn(v.Cluster.DataCenter), fault.ErrNoSuchDomain),
		fault.When(v.Config.LeaseDomainID != "" && !v.Is(model.VMDown),
			fault.Conflict("~ Hot swapping of VM leases is not supported, please remove the current lease and then set a new one.")),
	)
}

func checkDevices(v *model.VM, s *model.Settings) error {
	usesSCSI := slices.ContainsFunc(v.Attachments, func(a *model.Attachment) bool { return a.Active && a.Interface == "virtio_scsi" })
	return cmp.Or(
		fault.When(usesSCSI && !s.VirtioSCSI,
			fault.Conflict("Cannot disable VirtIO-SCSI when disks with a VirtIO-SCSI interface are plugged into the VM.")),
		v.CheckSlots(s, 0),
	)
}

func allowsHost(s *model.Settings, h *model.Host) bool {
	return s.Affinity != "pinned" || len(s.HostIDs) == 0 || slices.Contains(s.HostIDs, h.ID)
}
