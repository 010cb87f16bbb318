package quota

import (
	"context"
	"fmt"

	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// The API cannot make limits for single clusters or domains: a quota without limits gets a general
// one at once, and the two kinds exclude each other. So those that the portal made are never removed.
const specific = "it has limits for single %s, which only the portal can make, so they were left untouched. " +
	"Change them there, and leave %s out"

// readLimits gives m the limits that cover the whole data center, and reports which kinds are specific instead.
func readLimits(ctx context.Context, e engine, m *model) (perCluster, perDomain bool, err error) {
	clusters, err := e.Quotas.ClusterLimits(ctx, m.DataCenterID.Get(), m.ID.Get())
	if err != nil {
		return false, false, lifecycle.While("reading its cluster limits", err)
	}
	for _, limit := range clusters {
		if perCluster = limit.Cluster != nil; !perCluster {
			m.VCPUs, m.Memory = limitFromEngine(limit.VCPUs, 1), limitFromEngine(limit.MemoryGiB, gib)
		}
	}
	domains, err := e.Quotas.StorageLimits(ctx, m.DataCenterID.Get(), m.ID.Get())
	for _, limit := range domains {
		if perDomain = limit.Domain != nil; !perDomain {
			m.Storage = limitFromEngine(limit.GiB, gib)
		}
	}
	return perCluster, perDomain, lifecycle.While("reading its storage limits", err)
}

// setLimits writes the planned limits. Of CPUs and memory, which go together, one that does not change is sent as it was found.
func setLimits(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if !a.Changed(attr.VCPUs, attr.Memory, attr.Storage) {
		return nil
	}
	found := declared.Pick(a.State, attr.ID, attr.DataCenterID)
	perCluster, perDomain, err := readLimits(ctx, e, &found)
	if err != nil {
		return err
	}
	want, dataCenter, id := declared.Overlay(found, a.Delta()), found.DataCenterID.Get(), found.ID.Get()
	if a.Changed(attr.VCPUs, attr.Memory) {
		if perCluster {
			return lifecycle.Blame(attr.VCPUs, fmt.Errorf(specific, "clusters", "vcpu_limit and memory_limit"))
		}
		if err := e.Quotas.LimitClusters(ctx, dataCenter, id, want.VCPUs.Or(access.Unlimited), inGiB(want.Memory)); err != nil {
			return lifecycle.Blame(attr.VCPUs, lifecycle.While("limiting CPUs and memory", err))
		}
		a.Done(attr.VCPUs, attr.Memory)
	}
	if !a.Changed(attr.Storage) {
		return nil
	}
	if perDomain {
		return lifecycle.Blame(attr.Storage, fmt.Errorf(specific, "storage domains", "storage_limit"))
	}
	return lifecycle.Blame(attr.Storage, lifecycle.While("limiting storage",
		e.Quotas.LimitStorage(ctx, dataCenter, id, int64(inGiB(want.Storage)))))
}

func limitFromEngine[T int64 | float64](limit *T, unit T) schema.Int {
	if limit == nil || *limit < 0 {
		return schema.Int{}
	}
	return schema.Known(int64(*limit * unit))
}

func inGiB(limit schema.Int) float64 {
	if limit.Or(access.Unlimited) == access.Unlimited {
		return access.Unlimited
	}
	return float64(limit.Get()) / gib
}
