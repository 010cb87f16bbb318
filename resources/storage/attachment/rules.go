package attachment

import (
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/schema"
)

// Validate reports settings that contradict each other, for the attachment at path.
func (s Settings) Validate(d *schema.Diagnostics, path schema.Path) {
	if bus := s.Interface.Get(); s.ReadOnly.Get() && (bus == "ide" || bus == "sata") {
		d.Errorf(path.At(attr.ReadOnly), "Impossible attachment", "%s = true is not possible on the %s interface. "+
			"Use virtio or virtio_scsi.", path.At(attr.ReadOnly), bus)
	}
	if bus := s.Interface.Get(); s.Discard.Get() && (bus == "virtio" || bus == "spapr_vscsi") {
		d.Errorf(path.At(attr.Discard), "Impossible attachment", `%s = true is not possible on the %s interface. `+
			`Set interface = "virtio_scsi".`, path.At(attr.Discard), bus)
	}
}

// Over returns base with the settings that s has, or will have.
func (s Settings) Over(base Settings) Settings {
	merged := model{Settings: base}
	declared.Copy(&merged, model{Settings: s}, declared.NotNull(model{Settings: s}))
	return merged.Settings
}

// NeedsDown reports whether going from have to want is beyond a running VM. Nil stands for not attached.
// The engine would unplug a boot disk, but no guest survives that.
func NeedsDown(have, want *Settings) bool {
	var before, after Settings
	if have != nil {
		before = *have
	}
	if want != nil {
		after = want.Over(before)
	}
	wasActive, staysActive := before.Active.Get(), after.Active.Get() || after.Active.IsUnknown()
	fixed := before.Bootable.Get() || !storage.IsHotPluggable(before.Interface.Get())
	switch {
	case wasActive && staysActive:
		unplugs := after.Active.IsUnknown() && fixed
		after.Active = before.Active
		return unplugs || before != after
	case wasActive:
		return fixed
	default:
		return staysActive && (after.Interface.IsUnknown() || !storage.IsHotPluggable(after.Interface.Or(DefaultInterface)))
	}
}

// IsFrozen reports whether the engine refuses to go from have to want because the VM is suspended or paused.
func IsFrozen(status compute.VMStatus, have, want *Settings) bool {
	switch {
	case want == nil:
		return have != nil && (status == compute.VMSuspended || status == compute.VMPaused)
	case have == nil:
		return status == compute.VMSuspended
	default:
		return status == compute.VMSuspended && want.Over(*have).Active != have.Active
	}
}
