package host

import (
	"cmp"
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

type fenceAgent struct {
	Type, Address, Username, Password schema.String
	Port, Order, PasswordVersion      schema.Int
	Options                           schema.Map[string]
}

var fenceAgentSchema = schema.Declare("", func(f *fenceAgent) schema.Fields {
	return schema.Fields{
		schema.Attr(&f.Type, "type", "The kind of device, such as `ipmilan`, `ilo4`, `drac7` or `redfish`.", schema.Required, schema.Text),
		schema.Attr(&f.Address, "address", "The device's address.", schema.Required, schema.Text),
		schema.Attr(&f.Username, "username", "The user to sign in to it as.", schema.Required, schema.Text),
		schema.Attr(&f.Password, "password_wo", "That user's password. Any change to `fence_agents` needs it.", schema.WriteOnly,
			schema.Sensitive),
		schema.Attr(&f.PasswordVersion, "password_wo_version", "Raise this to send a new `password_wo`."),
		schema.Attr(&f.Port, "port", "The device's port.", schema.Between(1, 65535)),
		schema.Attr(&f.Order, "order", "Agents are tried in this order, and those with the same number together.",
			schema.Default[int64](1), schema.Between(1, 100)),
		schema.Attr(&f.Options, "options", "Further options of the agent, such as `{ lanplus = \"1\" }`. They are kept in state.",
			schema.Matches(`[^,=\s]*`, `must have no comma, "=" or space`)),
	}
})

// agentsToEngine takes the passwords from the configuration, since no plan has them.
func agentsToEngine(planned, config model) (agents []site.FenceAgent) {
	for i, f := range planned.FenceAgents.Items() {
		agent := site.FenceAgent{
			Type: f.Type.Get(), Address: f.Address.Get(), Username: f.Username.Get(), Order: f.Order.Get(), Port: f.Port.Ptr(),
			Password: config.FenceAgents.Items()[i].Password.Get(),
		}
		for _, name := range f.Options.Keys() {
			agent.Options = append(agent.Options, site.Option{Name: name, Value: f.Options.Items()[name]})
		}
		agents = append(agents, agent)
	}
	return agents
}

// agentsFromEngine keeps the order of prior, since neither the agents' ids nor their order last.
func agentsFromEngine(agents []site.FenceAgent, prior []fenceAgent) schema.List[fenceAgent] {
	place := func(agent site.FenceAgent) int {
		return slices.IndexFunc(prior, func(f fenceAgent) bool {
			return f.Type.Get() == agent.Type && f.Address.Get() == agent.Address && f.Port.Get() == client.Value(agent.Port)
		})
	}
	slices.SortFunc(agents, func(a, b site.FenceAgent) int {
		return cmp.Or(cmp.Compare(uint(place(a)), uint(place(b))), cmp.Compare(a.Order, b.Order), cmp.Compare(a.Address, b.Address))
	})
	var read []fenceAgent
	for _, agent := range agents {
		f := fenceAgent{
			Type: schema.Known(agent.Type), Address: schema.Known(agent.Address), Username: schema.Known(agent.Username),
			Port: schema.FromPtr(agent.Port), Order: schema.Known(agent.Order),
		}
		var before fenceAgent
		if i := place(agent); i >= 0 {
			before = prior[i]
		}
		options := map[string]string{}
		for _, option := range agent.Options {
			if option.Name != "port" {
				options[option.Name] = option.Value
			}
		}
		if f.PasswordVersion = before.PasswordVersion; len(options) > 0 || before.Options.IsKnown() {
			f.Options = schema.MapOf(options)
		}
		read = append(read, f)
	}
	return schema.ListOf(read)
}

func checkAgents(p *lifecycle.Plan[model]) {
	if !p.Changed(attr.FenceAgents) {
		return
	}
	for _, f := range p.Config.FenceAgents.Items() {
		if f.Password.IsNull() {
			p.Errorf(attr.FenceAgents, "A fence agent needs its password", "The agents are written anew, and the engine gives no "+
				"password back. Set password_wo on the agent at %s.", f.Address.Get())
		}
		if _, set := f.Options.Items()["port"]; set {
			p.Errorf(attr.FenceAgents, "The port is not an option", "Set port on the agent at %s, not in its options.", f.Address.Get())
		}
	}
}

func (e engine) setAgents(ctx context.Context, a *lifecycle.Apply[model]) error {
	id, agents := a.State.ID.Get(), agentsToEngine(a.Planned, a.Config)
	if len(agents) == 0 { // the engine would leave power management on without an agent, and then refuse every edit
		if err := e.managePower(ctx, id, false); err != nil {
			return err
		}
	}
	if err := e.Hosts.ReplaceFenceAgents(ctx, id, agents); err != nil || len(agents) == 0 {
		return err
	}
	return e.managePower(ctx, id, true)
}

func (e engine) managePower(ctx context.Context, id string, on bool) error {
	return e.Hosts.Update(ctx, id, site.HostSettings{Fencing: &site.Switch{Enabled: on}})
}
