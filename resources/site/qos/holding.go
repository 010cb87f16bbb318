package qos

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
)

// takers names what can have a QoS of each type.
var takers = map[string]string{
	site.CPUQoS: "CPU profile", site.StorageQoS: "disk profile", site.NetworkQoS: "vNIC profile", site.HostNetworkQoS: "network",
}

func users(ctx context.Context, e engine, m model) (users []lifecycle.User, err error) {
	// The engine lets a CPU profile have a QoS of any type.
	for _, qosType := range slices.Compact([]string{m.Type.Get(), site.CPUQoS}) {
		limited, err := e.QoSs.Users(ctx, qosType, m.ID.Get())
		if err != nil {
			return nil, err
		}
		for _, user := range limited {
			users = append(users, lifecycle.UserCalled(takers[qosType], user.Name, user.ID, ""))
		}
	}
	return users, nil
}

func rename(ctx context.Context, e engine, m model, name string) error {
	return e.QoSs.Update(ctx, m.DataCenterID.Get(), m.ID.Get(), site.QoS{Name: &name})
}
