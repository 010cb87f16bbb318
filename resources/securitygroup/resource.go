// Package securitygroup is zvirt_security_group, with its data source.
package securitygroup

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// Model is a zvirt_security_group.
type Model struct {
	resources.Meta
	Name, Description schema.String
	AllowAllEgress    schema.Bool

	memo memo
}

// memo is what a group keeps in private state. Released fields keep their names and meanings.
type memo struct {
	// Closed means that the rules that the group started with are gone, so any like them is a rule of its own.
	Closed bool `json:"closed,omitempty"`
}

var declared = resources.Declare("A set of rules for the ports of VMs. A port with security groups enabled passes only the IP traffic that one of its groups allows.", func(m *Model) []*schema.Attribute {
	return []*schema.Attribute{
		schema.Attr(&m.Name, "name", "The name. `Default` and `DropAll` are reserved.", schema.Required, resources.SDNName),
		schema.Attr(&m.Description, "description", "Free text. The SDN service cannot clear it, so removing the line keeps it.", schema.Inherited, schema.Text, schema.MaxLength(4000)),
		schema.Attr(&m.AllowAllEgress, "allow_all_egress", "Whether the group keeps the two rules that it starts with, which allow all outgoing IPv4 and IPv6 traffic. "+
			"Once they are gone, a `zvirt_security_group_rule` may allow the same.",
			schema.Unmanaged, schema.ClearsTo(true)),
	}
})

// Resource is zvirt_security_group.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_security_group", Noun: "security group", Schema: declared,
	Memo:     func(m *Model) any { return &m.memo },
	Validate: validate, Plan: plan,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importGroup, Conflict: conflict,
}

func validate(config Model, d *schema.Diagnostics) {
	if config.Name.IsKnown() {
		_ = resources.Fields{}.Refuse(d, sdn.SecurityGroup{Name: config.Name.Get()}.Validate())
	}
}

func plan(p *resources.Plan[Model]) {
	if p.Action == resources.Update && p.Planned.Description == schema.Known("") && p.Prior.Description.Get() != "" {
		p.Errorf(schema.At("description"), "Description cannot be cleared", "The SDN service keeps a description once it is set. Give it another text, or remove the line.")
	}
}

// openEgress are the rules that a group starts with.
func openEgress(groupID string) []sdn.Rule {
	return []sdn.Rule{{GroupID: groupID, Direction: "egress", EtherType: "IPv4"}, {GroupID: groupID, Direction: "egress", EtherType: "IPv6"}}
}

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[Model]) (Model, error) {
	group, err := engine.SDN.SecurityGroup(ctx, r.Prior.ID.Get())
	if sdn.IsDangling(err) {
		r.Warnf(nil, "Security group not refreshed", "Group %s cannot be read until its rule about a deleted remote group is deleted too: %v.", r.Prior.ID.Get(), err)
		return r.Prior, nil
	}
	missing := slices.DeleteFunc(openEgress(group.ID), func(rule sdn.Rule) bool { return group.Find(rule) != "" })
	closed := len(missing) == 2 || r.Prior.memo.Closed && !r.Prior.AllowAllEgress.Or(true)
	// One of the two is neither setting, and so differs from whichever is wanted.
	open := len(missing) == 0 || len(missing) == 1 && !r.Prior.AllowAllEgress.Or(true)
	m := Model{Name: schema.Known(group.Name), Description: schema.NonZero(group.Description), AllowAllEgress: schema.Known(open && !closed), memo: memo{closed}}
	if len(missing) == 1 && r.Prior.AllowAllEgress.IsNull() {
		m.AllowAllEgress.SetUnknown()
	}
	return m, err
}

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	group, err := engine.SDN.CreateSecurityGroup(ctx, sdn.SecurityGroup{Name: a.Planned.Name.Get(), Description: a.Planned.Description.Get()})
	if err := a.Made(group.ID, err); err != nil || a.Planned.AllowAllEgress.Or(true) {
		return err
	}
	return setEgress(ctx, engine, group.ID, false)
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	id := a.Prior.ID.Get()
	if a.Changed("name", "description") {
		if _, err := engine.SDN.UpdateSecurityGroup(ctx, sdn.SecurityGroup{ID: id, Name: a.Planned.Name.Get(), Description: a.Planned.Description.Get()}); err != nil {
			return resources.Fields{}.Blame(err)
		}
	}
	if open := a.Delta().AllowAllEgress; open.IsKnown() {
		return setEgress(ctx, engine, id, open.Get())
	}
	return nil
}

func setEgress(ctx context.Context, engine *resources.Engine, id string, open bool) error {
	group, err := engine.SDN.SecurityGroup(ctx, id)
	for _, rule := range openEgress(id) {
		switch found := group.Find(rule); {
		case err != nil:
		case open && found == "":
			_, err = engine.SDN.CreateRule(ctx, rule)
		case !open && found != "":
			err = engine.SDN.DeleteRule(ctx, found)
		}
	}
	return resources.Blame(schema.At("allow_all_egress"), resources.While("changing its egress rules", err))
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return engine.SDN.DeleteSecurityGroup(ctx, a.Prior.ID.Get())
}

func candidate(group sdn.SecurityGroup) resources.Candidate {
	return resources.Candidate{ID: group.ID, Name: group.Name, Where: group.Description}
}

func importGroup(ctx context.Context, engine *resources.Engine, id string) (m Model, err error) {
	m.ID, err = resources.ResolveID("security group", id, func() ([]resources.Candidate, error) {
		groups, err := engine.SDN.SecurityGroups(ctx, "")
		return resources.Candidates(groups, candidate), err
	})
	if err != nil {
		return m, err
	}
	// The refresh that follows reports a failure to read.
	if group, _ := engine.SDN.SecurityGroup(ctx, m.ID.Get()); group.IsBuiltIn() {
		return m, fmt.Errorf("%s is built into the SDN service, and cannot be changed or deleted. The zvirt_security_group data source gives its id", group.Name)
	}
	return m, nil
}

func conflict(ctx context.Context, engine *resources.Engine, planned Model) (string, error) {
	if !planned.Name.IsKnown() {
		return "", nil
	}
	namesakes, err := engine.SDN.SecurityGroups(ctx, planned.Name.Get())
	return resources.TakenAmong(resources.Candidates(namesakes, candidate), err)
}
