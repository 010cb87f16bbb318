package vm

import (
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/schema"
)

func plan(p *lifecycle.Plan[Model]) {
	if p.Operation == lifecycle.Update {
		planSourceEdit(p)
	}
	// Core plans the second half of a replacement as a create, so this also covers -replace.
	if p.Operation != lifecycle.Update {
		p.Prior.memo.indestructible(p.HalfMade, p.Prior).report(p.Diagnostics, p.Prior.label(p.Predecessor))
	}
	recycle.Plan(p, p.Prior.Settings, p.Config.Settings)
	refuseEmptyVersions(p)
	planPorts(p)
	switch p.Operation {
	case lifecycle.Create:
		p.Planned.PowerState = schema.Known(p.Config.PowerState.Or(up))
		if p.Config.PowerState.IsUnknown() {
			p.Planned.PowerState.SetUnknown()
		}
		p.Planned.PlannedRestart = schema.String{}
		planAddresses(p, true)
		planOrigin(p)
		refuseUnrecycled(p)
	case lifecycle.Update:
		planUpdate(p)
	default:
	}
}

func planUpdate(p *lifecycle.Plan[Model]) {
	if p.Config.PowerState.IsNull() && (p.HalfMade || p.Prior.memo.WasRunning) {
		p.Planned.PowerState = schema.Known(up)
	}
	p.Planned.memo.Recycles = nil
	follow(p)
	keepGrown(p)
	if p.Changed(settings) {
		validateHardware(p.Planned, p.Diagnostics)
	}
	planScript(p)
	planNICs(p)
	planTags(p)
	planAttachments(p)
	if p.Changed(attr.Initialization) && !p.HalfMade && !p.Prior.Initialization.IsUnknown() &&
		(p.Planned.Initialization.IsKnown() || p.Owns(attr.Initialization)) {
		p.Warnf(attr.Initialization, "The guest will not rerun its initialization",
			"The new initialization of VM %s is stored without a restart. "+
				"A guest that has already booted does not run it by itself; replace the VM to apply it.", p.Prior.label(""))
	}
	p.Planned.memo.Restart = nil // a failed apply may have left its own
	reasons := announce(p, plannedChanges(&p.Change))
	p.Planned.memo.Restart, p.Planned.PlannedRestart = reasons.Names(), plannedRestart(&p.Change, reasons)
	warnOfErasure(p)
	refuseFrozenNICs(p)
	openOutcomes(p)
}

func followMemory(config Model, m *Model) {
	if config.MaximumMemory.IsNull() && (m.Memory.IsUnknown() || m.Memory.Get() > m.MaximumMemory.Or(m.Memory.Get())) {
		m.MaximumMemory = m.Memory
	}
	if config.GuaranteedMemory.IsNull() && (m.Memory.IsUnknown() || m.Memory.IsKnown() && m.Memory.Get() < m.GuaranteedMemory.Get()) {
		m.GuaranteedMemory = m.Memory
	}
}

// follow moves the settings that the manifest leaves out as far as others force them.
func follow(p *lifecycle.Plan[Model]) {
	planned := &p.Planned
	followMemory(p.Config, planned)
	followInstanceType(p)
	if p.Config.LeaseDomainID.IsNull() && p.Changed(attr.HighAvailability) && !planned.HighAvailability.Get() {
		planned.LeaseDomainID = schema.String{}
		if planned.HighAvailability.IsUnknown() && p.Prior.LeaseDomainID.IsKnown() {
			planned.LeaseDomainID.SetUnknown()
		}
	}
	if p.Config.ResumeBehaviour.IsNull() && p.Changed(attr.LeaseDomainID, attr.HighAvailability) {
		if planned.LeaseDomainID.IsKnown() {
			planned.ResumeBehaviour = schema.Known(resumeKill)
		} else if planned.LeaseDomainID.IsUnknown() {
			planned.ResumeBehaviour.SetUnknown()
		}
	}
	// An import puts the page size into hugepages, and a manifest may have it among the properties.
	if p.Config.HugePages.IsNull() && (p.Config.hasHugePagesProperty() || p.Config.CustomProperties.IsUnknown()) {
		if planned.HugePages = (schema.Int{}); p.Config.CustomProperties.IsUnknown() && p.Prior.HugePages.IsKnown() {
			planned.HugePages.SetUnknown()
		}
	}
	// The engine drops what belongs to the old cluster.
	if p.Changed(attr.ClusterID) {
		if p.Config.CPUProfileID.IsNull() {
			planned.CPUProfileID.SetUnknown()
		}
		for _, set := range []struct{ config, planned *schema.Set[string] }{
			{&p.Config.HostIDs, &planned.HostIDs}, {&p.Config.AffinityGroupIDs, &planned.AffinityGroupIDs},
		} {
			if set.config.IsNull() && set.planned.IsKnown() && planned.ClusterID.IsKnown() {
				*set.planned = schema.Set[string]{}
			} else if set.config.IsNull() && set.planned.IsKnown() {
				set.planned.SetUnknown()
			}
		}
	}
}

// openOutcomes makes unknown the read-only values that this update can change, and no others.
func openOutcomes(p *lifecycle.Plan[Model]) {
	planned := &p.Planned
	cycles := p.HalfMade || p.Changed(attr.PowerState) || len(planned.memo.Restart) > 0 || p.Prior.memo.WasRunning
	if cycles {
		planned.Status.SetUnknown()
		planned.HostID.SetUnknown()
	}
	planAddresses(p, cycles || p.Changed(attr.WaitForIP) && !planned.WaitForIP.IsNull())
	if p.Prior.memo.Stateless && shutsDown(&p.Change) { // a NIC that was added to the running VM is made anew
		for name, nic := range planned.NICs.Items() {
			nic.ID.SetUnknown()
			planned.NICs = planned.NICs.With(name, nic)
		}
	}
	// A member that was stopped by hand, and is now declared down, must stop holding up its group.
	regroups := p.Prior.memo.Group != groupOf(*planned) && (p.Config.PowerState.IsKnown() || planned.PowerState.Get() == up)
	isInterrupted := p.Prior.memo.Restarting || p.Prior.memo.HalfCopied || p.Prior.memo.InterimLeft
	if cycles || regroups || isInterrupted || p.Prior.isActive() && p.Changed(stageable, attr.HighAvailability) {
		planned.RestartPending.SetUnknown()
	}
}
