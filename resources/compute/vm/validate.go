package vm

import (
	"slices"
	"strings"

	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/schema"
)

const (
	contradiction = "Contradictory settings"
	// maxCPUs is the limit of the newest cluster level. The engine knows those of older ones.
	maxCPUs = 710
)

func validate(config Model, d *schema.Diagnostics) {
	validateHardware(config, d)
	validateTuning(config, d)
	validateNICs(config, d)
	validatePorts(config, d)
	validateAttachments(config.blocks(), d)
	validateEntries(config, d)
	validateInitialization(config.Initialization.Get(), d)

	if config.LeaseDomainID.IsKnown() && !config.HighAvailability.IsUnknown() && !config.HighAvailability.Get() {
		d.Errorf(attr.LeaseDomainID, contradiction,
			"lease_storage_domain_id needs high_availability = true. Set that, or remove the lease.")
	}
	if config.LeaseDomainID.IsKnown() && config.ResumeBehaviour.Or(resumeKill) != resumeKill {
		d.Errorf(attr.ResumeBehaviour, contradiction, `With lease_storage_domain_id, `+
			`the engine allows only resume_behaviour = "kill". Set that, or leave it out.`)
	}
	order := config.BootOrder.Items()
	if config.BootOrder.IsKnown() && (len(config.BootOrder.Get()) == 0 ||
		len(slices.Compact(slices.Sorted(slices.Values(order)))) < len(order)) {
		d.Errorf(attr.BootOrder, "Invalid value for boot_order", "boot_order must name at least one device, and each only once.")
	}
	if config.WaitForIP.IsKnown() && !config.NICs.IsUnknown() && len(config.NICs.Keys()) == 0 &&
		!config.KeepOtherNICs.IsUnknown() && !config.KeepOtherNICs.Get() {
		d.Errorf(attr.WaitForIP, contradiction,
			"wait_for_ip needs a NIC, and a VM has only those in its nic map. Add one, set keep_other_nics, or remove wait_for_ip.")
	}
}

// validateHardware holds the rules among settings. A plan applies them again, with the values that are inherited.
func validateHardware(m Model, d *schema.Diagnostics) {
	if m.MaximumMemory.IsKnown() && m.Memory.Get() > m.MaximumMemory.Get() {
		d.Errorf(attr.MaximumMemory, contradiction,
			"memory is %s, above maximum_memory of %s. Raise maximum_memory, or leave it out so that it follows.",
			format.Bytes(m.Memory.Get()), format.Bytes(m.MaximumMemory.Get()))
	}
	if m.Memory.IsKnown() && m.GuaranteedMemory.Get() > m.Memory.Get() {
		d.Errorf(attr.GuaranteedMemory, contradiction, "guaranteed_memory is %s, above memory of %s. "+
			"Lower guaranteed_memory, or leave it out so that it follows.",
			format.Bytes(m.GuaranteedMemory.Get()), format.Bytes(m.Memory.Get()))
	}
	if m.cpus() > maxCPUs {
		d.Errorf(attr.Sockets, "Too many CPUs", "cpu_sockets, cpu_cores and cpu_threads come to %d CPUs. "+
			"The engine allows at most %d.", m.cpus(), maxCPUs)
	}
	if m.TPM.Get() && strings.HasSuffix(m.BIOSType.Get(), "sea_bios") {
		d.Errorf(attr.TPM, contradiction, `tpm_enabled needs UEFI, and bios_type is %q. `+
			`Set it to "q35_ovmf" or "q35_secure_boot".`, m.BIOSType.Get())
	}
	windowsZone := !strings.Contains(m.TimeZone.Get(), "/") && strings.Contains(m.TimeZone.Get(), " ")
	if m.OSType.IsKnown() && m.TimeZone.Get() != "" && m.TimeZone.Get() != "UTC" && isWindows(m.OSType.Get()) != windowsZone {
		d.Errorf(attr.TimeZone, contradiction, `time_zone %q does not suit os_type %q. `+
			`Set time_zone to a name such as "Russian Standard Time" for Windows, or "Europe/Moscow" for other systems.`,
			m.TimeZone.Get(), m.OSType.Get())
	}
}

// cpus is the least number of CPUs that the known values allow.
func (m Model) cpus() int64 { return m.Sockets.Or(1) * m.Cores.Or(1) * m.Threads.Or(1) }
