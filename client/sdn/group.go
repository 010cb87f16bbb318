package sdn

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
)

const (
	groups collection[SecurityGroup] = "security_group"

	// DefaultGroup appears with the first secured port, and its name works as an id.
	DefaultGroup = "Default"
	dropAllGroup = "DropAll"
)

// SecurityGroup is a set of rules. A new one has two, which allow all egress over IPv4 and IPv6.
type SecurityGroup struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name"`
	// Description can be changed but not cleared.
	Description string `json:"description,omitempty"`
	// Rules is read-only.
	Rules []Rule `json:"security_group_rules,omitempty"`
}

func (g SecurityGroup) identity() string { return g.ID }

// fields always has the name, without which an update fails.
func (g SecurityGroup) fields() SecurityGroup {
	return SecurityGroup{Name: g.Name, Description: g.Description}
}

// IsBuiltIn reports whether the group has the name of one of the service's own.
func (g SecurityGroup) IsBuiltIn() bool { return g.Name == DefaultGroup || g.Name == dropAllGroup }

// Validate returns a *client.InvalidError for a name that a group cannot have.
func (g SecurityGroup) Validate() error {
	switch {
	case g.Name == "":
		return client.Invalid("name", "must not be empty")
	case g.IsBuiltIn():
		return client.Invalid("name", "%s is reserved by the SDN service; choose another", g.Name)
	}
	return nil
}

// Find returns the id of the group's rule that allows just what want does, or "".
func (g SecurityGroup) Find(want Rule) string {
	for _, rule := range g.Rules {
		if rule.Meaning() == want.Meaning() {
			return rule.ID
		}
	}
	return ""
}

// SecurityGroup reads a group by its id, or the built-in one as "Default".
func (c *Client) SecurityGroup(ctx context.Context, id string) (SecurityGroup, error) {
	return groups.get(ctx, c, id)
}

// SecurityGroups lists the groups with a name, or all if it is empty.
func (c *Client) SecurityGroups(ctx context.Context, name string) ([]SecurityGroup, error) {
	return groups.list(ctx, c, filterBy("name", name))
}

// CreateSecurityGroup makes a group.
func (c *Client) CreateSecurityGroup(ctx context.Context, want SecurityGroup) (SecurityGroup, error) {
	if err := want.Validate(); err != nil {
		return SecurityGroup{}, err
	}
	return groups.create(ctx, c, filterBy("name", want.Name), want.fields(),
		func(g SecurityGroup) bool { return g.Description == want.Description })
}

// UpdateSecurityGroup sets the name and description of group want.ID.
func (c *Client) UpdateSecurityGroup(ctx context.Context, want SecurityGroup) (SecurityGroup, error) {
	current, err := c.SecurityGroup(ctx, want.ID)
	if err != nil || want.Name == current.Name && want.Description == current.Description {
		return current, err
	}
	if want.Description == "" && current.Description != "" {
		return current, cannotClear("description")
	}
	if err := want.Validate(); err != nil {
		return current, err
	}
	return groups.put(ctx, c, want.ID, want.fields())
}

// DeleteSecurityGroup fails with ErrInUse while another group's rule names it as
// remote. The service would delete it, and then fail to list any groups.
func (c *Client) DeleteSecurityGroup(ctx context.Context, id string) error {
	if _, err := groups.pathOf(id); err != nil {
		return err
	}
	return holding[SecurityGroup](ctx, c, id, func() error {
		referring, err := c.RulesNaming(ctx, id)
		if err != nil {
			return err
		} else if len(referring) > 0 {
			return fmt.Errorf("security group %s is %w: rule %s of group %s has it as remote_group_id; "+
				"delete that rule first", id, ErrInUse, referring[0].ID, referring[0].GroupID)
		}
		err = groups.remove(ctx, c, id)
		if fault, ok := errors.AsType[*Fault](err); ok && fault.Status == http.StatusBadRequest {
			return fmt.Errorf("%w. If a VM's port is in the group, take it out first", err)
		}
		return err
	})
}

// RulesNaming lists the rules of other groups that have a group as their remote one.
func (c *Client) RulesNaming(ctx context.Context, id string) ([]Rule, error) {
	found, err := rules.list(ctx, c, filterBy("remote_group_id", strings.ToLower(id)))
	return slices.DeleteFunc(found, func(rule Rule) bool { return strings.EqualFold(rule.GroupID, id) }), err
}
