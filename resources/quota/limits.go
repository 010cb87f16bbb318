package quota

import (
	"context"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// The API cannot make limits for single clusters or domains: a quota without limits gets a general
// one at once, and the two kinds exclude each other. So those that the portal made are never removed.
const specific = "it has limits for single %s, which only the portal can make, so they were left untouched. Change them there, and leave %s out"

// readLimits gives m the limits that cover the whole data center, and reports which kinds are specific instead.
func readLimits(ctx context.Context, engine *resources.Engine, m *model) (perCluster, perDomain bool, err error) {
	clusters, err := engine.ClusterLimits(ctx, m.DataCenterID.Get(), m.ID.Get())
	if err != nil {
		return false, false, resources.While("reading its cluster limits", err)
	}
	for _, limit := range clusters {
		if perCluster = limit.Cluster != nil; !perCluster {
			m.VCPUs, m.Memory = limitFromEngine(limit.VCPUs, 1), limitFromEngine(limit.MemoryGiB, gib)
		}
	}
	domains, err := engine.StorageLimits(ctx, m.DataCenterID.Get(), m.ID.Get())
	for _, limit := range domains {
		if perDomain = limit.Domain != nil; !perDomain {
			m.Storage = limitFromEngine(limit.GiB, gib)
		}
	}
	return perCluster, perDomain, resources.While("reading its storage limits", err)
}

// setLimits writes the planned limits. Of CPUs and memory, which go together, one that does not change is sent as it was found.
func setLimits(ctx context.Context, engine *resources.Engine, a *resources.Apply[model]) error {
	if !a.Changed("vcpu_limit", "memory_limit", "storage_limit") {
		return nil
	}
	found := declared.Pick(a.State, "id", "datacenter_id")
	perCluster, perDomain, err := readLimits(ctx, engine, &found)
	if err != nil {
		return err
	}
	want, dataCenter, id := declared.Overlay(found, a.Delta()), found.DataCenterID.Get(), found.ID.Get()
	if a.Changed("vcpu_limit", "memory_limit") {
		if perCluster {
			return resources.Blame(schema.At("vcpu_limit"), fmt.Errorf(specific, "clusters", "vcpu_limit and memory_limit"))
		}
		if err := engine.LimitClusters(ctx, dataCenter, id, want.VCPUs.Or(client.Unlimited), inGiB(want.Memory)); err != nil {
			return resources.Blame(schema.At("vcpu_limit"), resources.While("limiting CPUs and memory", err))
		}
		a.Done("vcpu_limit", "memory_limit")
	}
	if !a.Changed("storage_limit") {
		return nil
	}
	if perDomain {
		return resources.Blame(schema.At("storage_limit"), fmt.Errorf(specific, "storage domains", "storage_limit"))
	}
	return resources.Blame(schema.At("storage_limit"), resources.While("limiting storage", engine.LimitStorage(ctx, dataCenter, id, int64(inGiB(want.Storage)))))
}

func limitFromEngine[T int64 | float64](limit *T, unit T) schema.Int {
	if limit == nil || *limit < 0 {
		return schema.Int{}
	}
	return schema.Known(int64(*limit * unit))
}

func inGiB(limit schema.Int) float64 {
	if limit.Or(client.Unlimited) == client.Unlimited {
		return client.Unlimited
	}
	return float64(limit.Get()) / gib
}
