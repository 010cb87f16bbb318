package vm

import (
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

const customCPU, resumeKill, pinned = "custom", "kill", "pinned"

var (
	// settings are the attributes that the VM's own body carries. The others have steps of their own.
	settings = declared.Changing(live, hotPlug, restart).Without(attr.NICs, diskLists, attr.Initialization,
		attr.CDROMID, attr.Tags, attr.AffinityGroupIDs, attr.LabelIDs).With(attr.InstanceTypeID)
	// stageable are the settings that can differ between the running VM and its next start.
	stageable = declared.Changing(hotPlug, restart).Without(attr.ClusterID, diskLists).
			With(attr.GuaranteedMemory, attr.LeaseDomainID)
	devices   = schema.FieldsOf(attr.SerialConsole, attr.TPM, attr.Sound, attr.RNGSource)
	placement = schema.FieldsOf(attr.Affinity, attr.HostIDs)
	diskLists = schema.FieldsOf(attr.DiskMap, attr.Attachments)
)

// link is the mapping between the settings and the engine.
func link(d mapping.Direction, m *Model, s *compute.Settings) {
	mapping.Link(d, &m.Name, &s.Name)
	mapping.LinkOr(d, &m.Description, &s.Description, "")
	mapping.LinkRef(d, &m.ClusterID, &s.Cluster)
	mapping.LinkRef(d, &m.QuotaID, &s.Quota)
	mapping.LinkRef(d, &m.CPUProfileID, &s.CPUProfile)
	mapping.LinkRef(d, &m.InstanceTypeID, &s.InstanceType)
	mapping.Link(d, &m.Memory, &s.Memory)
	mapping.Link(d, &m.MaximumMemory, &s.MaximumMemory)
	mapping.Link(d, &m.GuaranteedMemory, &s.GuaranteedMemory)
	mapping.Link(d, &m.Ballooning, &s.Ballooning)
	mapping.Link(d, &m.Sockets, &s.Sockets)
	mapping.Link(d, &m.Cores, &s.Cores)
	mapping.Link(d, &m.Threads, &s.Threads)
	mapping.LinkOr(d, &m.CPUMode, &s.CPUMode, customCPU)
	mapping.Link(d, &m.IOThreads, &s.IOThreads)
	mapping.Link(d, &m.OSType, &s.OSType)
	mapping.Link(d, &m.VMType, &s.Type)
	mapping.Link(d, &m.BIOSType, &s.BIOSType)
	mapping.Link(d, &m.TimeZone, &s.TimeZone)
	mapping.Link(d, &m.SerialConsole, &s.SerialConsole)
	mapping.Link(d, &m.TPM, &s.TPM)
	mapping.Link(d, &m.HighAvailability, &s.HighAvailability)
	mapping.Link(d, &m.Priority, &s.Priority)
	mapping.Link(d, &m.ResumeBehaviour, &s.ResumeBehaviour)
	mapping.Link(d, &m.DeleteProtected, &s.DeleteProtected)
	linkTuning(d, m, s)
}

// fromEngine returns the settings, with unknown for those that the engine did not show.
func fromEngine(s compute.Settings) (m Model) {
	link(mapping.FromEngine, &m, &s)
	m.Comment, m.memo.marks = splitComment(client.Value(s.Comment))
	m.memo.Stateless = client.Value(s.Stateless)
	m.BootOrder = schema.ListOf(client.Value(s.Boot).Devices)
	m.LeaseDomainID = schema.NonZero(client.Value(s.Lease).StorageDomain.RefID())
	m.CustomProperties = schema.MapOf[string](nil)
	for _, property := range client.Value(s.CustomProperties).Items {
		m.CustomProperties = m.CustomProperties.With(property.Name, property.Value)
	}
	if s.Placement != nil {
		m.Affinity, m.HostIDs = schema.FromPtr(s.Placement.Affinity), mapping.IDs(s.Placement.Hosts)
	} else {
		m.Affinity.SetUnknown()
		m.HostIDs.SetUnknown()
	}
	for _, device := range []*schema.Bool{&m.SerialConsole, &m.TPM, &m.Sound} {
		if device.IsNull() {
			device.SetUnknown()
		}
	}
	observeTuning(&m, s)
	return m
}

// toEngine returns a request for some settings of goal.
func toEngine(goal Model, fields ...schema.Field) (s compute.Settings) {
	m := declared.Pick(goal, fields...)
	link(mapping.ToEngine, &m, &s)
	if m.Comment.IsKnown() {
		s.Comment = new(joinComment(m.Comment.Get(), goal.memo.marks))
	}
	if m.BootOrder.IsKnown() {
		s.Boot = &compute.Boot{Devices: m.BootOrder.Items()}
	}
	if m.LeaseDomainID.IsKnown() {
		s.Lease = &compute.Lease{}
	}
	if id := m.LeaseDomainID.Get(); id != "" {
		s.Lease.StorageDomain = &client.Ref{ID: id}
	}
	if m.CustomProperties.IsKnown() {
		s.CustomProperties = &client.Properties{}
	}
	for _, key := range m.CustomProperties.Keys() {
		s.CustomProperties.Items = append(s.CustomProperties.Items, client.Property{Name: key, Value: m.CustomProperties.Get()[key].Get()})
	}
	if m.Affinity.IsKnown() || m.HostIDs.IsKnown() { // either one alone would reset the other
		s.Placement = &compute.Placement{Affinity: goal.Affinity.Ptr(), Hosts: mapping.Refs(goal.HostIDs.Items())}
	}
	requestTuning(&s, m, goal)
	return s
}

func isWindows(osType string) bool { return strings.HasPrefix(osType, "windows") }

// unmet returns the settings in which have falls short of goal.
func unmet(goal, have Model) schema.Fields {
	fields := declared.Unmet(goal, have).Only(settings)
	if goal.memo.marks != have.memo.marks {
		return fields.With(attr.Comment)
	}
	return fields
}
