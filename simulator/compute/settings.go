package compute

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

// mergeSettings lays the request over old, for a machine in cl, with the engine's silent rewrites.
func mergeSettings(c *rest.Call, cl *model.Cluster, old model.Settings) (model.Settings, error) {
	s, body := old, c.Body
	if err := cmp.Or(rest.Merge(body, &s), mergeReferences(c, body, &s)); err != nil {
		return s, err
	}
	for _, bytes := range []*int64{&s.Memory, &s.MaximumMemory, &s.GuaranteedMemory} {
		*bytes -= *bytes % model.MiB
	}
	if cl != nil && s.QuotaID == "" && (old.QuotaID != "" || body.Name == "vm") {
		s.QuotaID = cl.DataCenter.DefaultQuota.ID
	}
	if p := c.CPUProfiles[s.CPUProfileID]; p == nil || p.Cluster != cl {
		if body.Has("cpu_profile/@id") {
			return s, fault.Invalid("~ CPU Profile doesn't match provided Cluster.")
		}
		s.CPUProfileID = ""
	}
	if !s.OS().Known() {
		s.OSType = "other"
	}
	if s.BIOSType == "cluster_default" {
		s.BIOSType = old.BIOSType
	}
	if s.CPUMode != "host_passthrough" {
		s.CPUMode = ""
	}
	if s.BootOrder = pick.Distinct(s.BootOrder); s.BootOrder == nil {
		s.BootOrder = old.BootOrder
	}
	if body.Has("custom_properties") {
		s.CustomProperties = pick.All(s.CustomProperties, func(p model.Property) bool { return p.Value != "" })
	}
	if size := c.InstanceTypes[s.InstanceTypeID]; size != nil {
		impose(size, &s)
	}
	rewriteTuning(body, old, &s, len(c.IDs) == 0)
	s.GuaranteedMemory = cmp.Or(s.GuaranteedMemory, s.Memory)
	s.TimeZone = cmp.Or(s.TimeZone, s.OS().DefaultTimeZone())
	if s.HighlyAvailable && s.LeaseDomainID != "" {
		s.ResumeBehaviour = "kill"
	}
	var err error
	s.Initialization, err = mergeInitialization(body.Find("initialization"), old.Initialization)
	return s, err
}

func mergeReferences(c *rest.Call, body *wire.Element, s *model.Settings) error {
	if body.Has("lease") {
		s.LeaseDomainID = body.Get("lease/storage_domain/@id")
	}
	if body.Has("quota") {
		s.QuotaID = body.Get("quota/@id")
	}
	s.CPUProfileID = cmp.Or(body.Get("cpu_profile/@id"), s.CPUProfileID)
	if body.Has("instance_type") {
		s.InstanceTypeID = body.Get("instance_type/@id")
	}
	if !body.Has("placement_policy") {
		return nil
	}
	s.HostIDs = nil
	for _, ref := range body.All("placement_policy/hosts/host") {
		id := ref.ID
		if id == "" {
			h, err := c.Hosts.Referenced(ref)
			if err != nil {
				return err
			}
			id = h.ID
		}
		s.HostIDs = append(s.HostIDs, id)
	}
	// The order is not kept.
	slices.SortFunc(s.HostIDs, func(a, b string) int { return strings.Compare(b, a) })
	s.HostIDs = slices.Compact(s.HostIDs)
	return nil
}

func impose(t *model.InstanceType, s *model.Settings) {
	s.Memory, s.GuaranteedMemory, s.Sockets, s.Cores, s.Threads = t.Memory, t.Memory, t.Sockets, 1, 1
	s.HighlyAvailable, s.Priority, s.Affinity, s.IOThreads, s.MigrationDowntime, s.Ballooning = false, 0, "migratable", 0, -1, true
}
