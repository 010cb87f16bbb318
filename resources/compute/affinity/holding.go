package affinity

import (
	"context"

	"terraform-provider-zvirt/client/compute"
)

func rename(ctx context.Context, e engine, m model, name string) error {
	return e.AffinityGroups.Update(ctx, m.ClusterID.Get(), m.ID.Get(), compute.AffinityGroup{Name: &name})
}
