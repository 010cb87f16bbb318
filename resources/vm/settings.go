package vm

import (
	"regexp"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

const customCPU, resumeKill, pinned = "custom", "kill", "pinned"

var (
	// settings are the attributes that the VM's own body carries. The others have steps of their own.
	settings = without(declared.Named(schema.Live, schema.HotPlug, schema.Restart),
		"nic", "disk_attachment", "initialization", "cdrom_id", "tags", "affinity_group_ids")
	// stageable are the settings that can differ between the running VM and its next start.
	stageable = append(without(declared.Named(schema.HotPlug, schema.Restart), "cluster_id", "disk_attachment"),
		"guaranteed_memory", "lease_storage_domain_id")
	devices   = []string{"serial_console", "tpm_enabled"}
	placement = []string{"placement_policy_affinity", "placement_policy_host_ids"}
)

// link is the mapping between the settings and the engine.
func link(d resources.Direction, m *Model, s *client.Settings) {
	resources.Link(d, &m.Name, &s.Name)
	resources.LinkOr(d, &m.Description, &s.Description, "")
	resources.LinkRef(d, &m.ClusterID, &s.Cluster)
	resources.LinkRef(d, &m.QuotaID, &s.Quota)
	resources.Link(d, &m.Memory, &s.Memory)
	resources.Link(d, &m.MaximumMemory, &s.MaximumMemory)
	resources.Link(d, &m.GuaranteedMemory, &s.GuaranteedMemory)
	resources.Link(d, &m.Ballooning, &s.Ballooning)
	resources.Link(d, &m.Sockets, &s.Sockets)
	resources.Link(d, &m.Cores, &s.Cores)
	resources.Link(d, &m.Threads, &s.Threads)
	resources.LinkOr(d, &m.CPUMode, &s.CPUMode, customCPU)
	resources.Link(d, &m.IOThreads, &s.IOThreads)
	resources.Link(d, &m.OSType, &s.OSType)
	resources.Link(d, &m.VMType, &s.Type)
	resources.Link(d, &m.BIOSType, &s.BIOSType)
	resources.Link(d, &m.TimeZone, &s.TimeZone)
	resources.Link(d, &m.SerialConsole, &s.SerialConsole)
	resources.Link(d, &m.TPM, &s.TPM)
	resources.Link(d, &m.HighAvailability, &s.HighAvailability)
	resources.Link(d, &m.Priority, &s.Priority)
	resources.Link(d, &m.ResumeBehaviour, &s.ResumeBehaviour)
	resources.Link(d, &m.DeleteProtected, &s.DeleteProtected)
}

// fromEngine returns the settings, with unknown for those that the engine did not show.
func fromEngine(s client.Settings) (m Model) {
	link(resources.FromEngine, &m, &s)
	m.Comment, m.memo.Group = splitComment(client.Value(s.Comment))
	m.memo.Stateless = client.Value(s.Stateless)
	m.BootOrder = schema.ListOf(client.Value(s.Boot).Devices)
	m.LeaseDomainID = schema.NonZero(client.Value(s.Lease).StorageDomain.RefID())
	m.CustomProperties = schema.MapOf[string](nil)
	for _, property := range client.Value(s.CustomProperties).Items {
		m.CustomProperties = m.CustomProperties.With(property.Name, property.Value)
	}
	if s.Placement != nil {
		m.Affinity, m.HostIDs = schema.FromPtr(s.Placement.Affinity), resources.IDs(s.Placement.Hosts)
	} else {
		m.Affinity.SetUnknown()
		m.HostIDs.SetUnknown()
	}
	for _, device := range []*schema.Bool{&m.SerialConsole, &m.TPM} {
		if device.IsNull() {
			device.SetUnknown()
		}
	}
	return m
}

// toEngine returns a request for the named settings of goal.
func toEngine(goal Model, names []string) (s client.Settings) {
	m := declared.Pick(goal, names...)
	link(resources.ToEngine, &m, &s)
	if m.Comment.IsKnown() {
		s.Comment = new(joinComment(m.Comment.Get(), goal.memo.Group))
	}
	if m.BootOrder.IsKnown() {
		s.Boot = &client.Boot{Devices: m.BootOrder.Items()}
	}
	if m.LeaseDomainID.IsKnown() {
		s.Lease = &client.Lease{}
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
		s.Placement = &client.Placement{Affinity: goal.Affinity.Ptr(), Hosts: resources.Refs(goal.HostIDs.Items())}
	}
	return s
}

// unmet names the settings in which have falls short of goal.
func unmet(goal, have Model) []string {
	names := only(declared.Unmet(goal, have), settings...)
	if goal.memo.Group != have.memo.Group && !slices.Contains(names, "comment") {
		names = append(names, "comment")
	}
	return names
}

// groupMark ends the comment of a restart group's member that should be running.
// It is how one VM's apply learns of the others. The format is released.
var groupMark = regexp.MustCompile(` ?\[` + groupWord + `:([^\]\s]+)\]$`)

const groupWord = "restart-group"

func splitComment(stored string) (comment schema.String, group string) {
	if mark := groupMark.FindStringSubmatch(stored); mark != nil {
		return schema.Known(strings.TrimSuffix(stored, mark[0])), mark[1]
	}
	return schema.Known(stored), ""
}

func joinComment(comment, group string) string {
	switch mark := "[" + groupWord + ":" + group + "]"; {
	case group == "":
		return comment
	case comment == "":
		return mark
	default:
		return comment + " " + mark
	}
}

func isWindows(osType string) bool { return strings.HasPrefix(osType, "windows") }

func without(names []string, unwanted ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(unwanted, name) })
}

func only(names []string, wanted ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !slices.Contains(wanted, name) })
}

func union(names []string, more ...string) []string {
	return append(slices.Clone(names), without(more, names...)...)
}
