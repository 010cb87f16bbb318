package affinity

import (
	"context"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/compute/label"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

func uses(m model) (all []lifecycle.Use) {
	for _, id := range m.VMLabelIDs.Items() {
		all = append(all, lifecycle.Use{ID: schema.Known(id), At: attr.VMLabelIDs, Of: label.Resource})
	}
	for _, id := range m.HostLabelIDs.Items() {
		all = append(all, lifecycle.Use{ID: schema.Known(id), At: attr.HostLabelIDs, Of: label.Resource})
	}
	return all
}

func rename(ctx context.Context, e engine, m model, name string) error {
	return e.AffinityGroups.Update(ctx, m.ClusterID.Get(), m.ID.Get(), compute.AffinityGroup{Name: &name})
}
