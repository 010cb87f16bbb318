package macpool

import (
	"context"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
)

func users(ctx context.Context, e engine, m model) (users []lifecycle.User, err error) {
	clusters, err := e.Pools.Clusters(ctx, m.ID.Get())
	for _, cluster := range clusters {
		users = append(users, lifecycle.UserCalled("cluster", cluster.Name, cluster.ID, ""))
	}
	return users, err
}

func rename(ctx context.Context, e engine, m model, name string) error {
	return e.Pools.Update(ctx, m.ID.Get(), site.MACPool{Name: &name})
}
