package group

import (
	"context"
	"slices"
	"strings"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/orphan"
)

func isIn(id string) func(sdn.Port) bool {
	return func(port sdn.Port) bool {
		return slices.ContainsFunc(port.GroupIDs, func(other string) bool { return strings.EqualFold(other, id) })
	}
}

// Members returns the NICs whose ports are in a group.
func Members(ctx context.Context, ports orphan.Ports, id string) (members []lifecycle.User, err error) {
	living, _, err := ports.Sort(ctx, "", isIn(id))
	for _, port := range living {
		members = append(members, lifecycle.User{ID: port.DeviceID, Label: port.String()})
	}
	return members, err
}

func users(ctx context.Context, e engine, m model) ([]lifecycle.User, error) {
	users, err := Members(ctx, e.Orphans, m.ID.Get())
	if err != nil {
		return nil, err
	}
	rules, err := e.SDN.RulesNaming(ctx, m.ID.Get())
	for _, rule := range rules {
		users = append(users, lifecycle.User{ID: rule.ID, Label: "a rule of group " + rule.GroupID})
	}
	return users, err
}

func rename(ctx context.Context, e engine, m model, name string) error {
	group, err := e.SDN.SecurityGroup(ctx, m.ID.Get())
	if group.Name = name; err == nil {
		_, err = e.SDN.UpdateSecurityGroup(ctx, group)
	}
	return err
}
