package label

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
)

// users includes the groups, from which the engine would take the label without a word.
func users(ctx context.Context, e engine, m model) (users []lifecycle.User, err error) {
	label := client.Ref{ID: m.ID.Get()}
	vms, err := e.Labels.Bearers(ctx, label.ID, compute.OnVM)
	if err != nil {
		return nil, err
	}
	for _, vm := range vms {
		users = append(users, lifecycle.User{ID: vm.ID, Label: "VM " + vm.ID})
	}
	clusters, err := e.Clusters.List(ctx)
	if err != nil {
		return nil, err
	}
	groups, err := e.AffinityGroups.All(ctx, clusters)
	for _, group := range groups {
		if slices.Contains(slices.Concat(client.Value(group.VMLabels).Items, client.Value(group.HostLabels).Items), label) {
			users = append(users, lifecycle.UserCalled("affinity group", client.Value(group.Name), group.ID, ""))
		}
	}
	return users, err
}

func rename(ctx context.Context, e engine, m model, name string) error {
	return e.Labels.Rename(ctx, m.ID.Get(), name)
}
