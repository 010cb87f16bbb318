// Package bond is zvirt_host_bond, several interfaces of a host that act as one.
package bond

import (
	"slices"
	"strconv"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/site/wiring"
	"terraform-provider-zvirt/schema"
)

type engine = wiring.Engine

// Resource is zvirt_host_bond.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_host_bond", Noun: "bond", Schema: declared, Identity: schema.FieldsOf(attr.HostID, attr.Name),
	Validate: validate, Check: check,
	Read: read, Create: put, Update: put, Delete: remove,
	Uses: uses, Import: importBond, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	HostID, Name, Mode schema.String
	Members, TakesOver schema.Set[string]
	Options            schema.Map[string]
}

// modes are in the order of the numbers by which the engine shows them.
var modes = []string{"balance-rr", "active-backup", "balance-xor", "broadcast", "802.3ad", "balance-tlb", "balance-alb"}

// modeName turns the number of a mode into its name.
func modeName(mode string) string {
	if number, err := strconv.Atoi(mode); err == nil && 0 <= number && number < len(modes) {
		return modes[number]
	}
	return strings.ToLower(mode)
}

var declared = lifecycle.Declare("A bond of a host's interfaces. Put networks on it with `zvirt_host_network`. Each change is taken "+
	"back by the host if the engine then cannot reach it, and is otherwise saved there.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.HostID, "host_id", "The host.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Name, "name", "The name, such as `bond0`.", schema.Required, schema.Replace,
			schema.Matches(`bond[0-9A-Za-z_]{1,11}`, `must be "bond" and then up to 11 letters, digits or "_"`)),
		schema.Attr(&m.Mode, "mode", "`active-backup`, `balance-xor`, `broadcast` or `802.3ad`; or, if it carries no VM network, "+
			"`balance-rr`, `balance-tlb` or `balance-alb`. The mode's number works too.", schema.Required, schema.Canonical(modeName),
			schema.Satisfies(func(mode string) bool { return slices.Contains(modes, modeName(mode)) },
				"must be one of "+schema.Join(modes))),
		schema.Attr(&m.Members, "members", "Two or more physical interfaces.", schema.Required, wiring.InterfaceName),
		schema.Attr(&m.Options, "options", "All further options of the bonding driver. A new bond without any gets `miimon = \"100\"`.",
			schema.Inherited, schema.Matches(`[^=\s]+`, `must have no "=" or space`)),
		schema.Attr(&m.TakesOver, "takes_over", "The names of networks that may move from a new member onto the bond, "+
			"such as `[\"ovirtmgmt\"]`. When the bond is destroyed they move to its first member. "+
			"A bond that carries the management network changes only if that is named here. "+
			"Any other network on a member, or on a bond that is destroyed, is refused.", schema.StateOnly),
	}
})

var attr = declared.Fields

func uses(m model) []lifecycle.Use {
	return []lifecycle.Use{{ID: m.HostID, At: attr.HostID}}
}

func toEngine(m model) site.HostNIC {
	bonding := site.Bonding{Options: []site.Option{{Name: "mode", Value: strconv.Itoa(slices.Index(modes, m.Mode.Get()))}}}
	if !m.Options.IsKnown() {
		m.Options = schema.MapOf(map[string]string{"miimon": "100"})
	}
	for _, name := range m.Options.Keys() {
		bonding.Options = append(bonding.Options, site.Option{Name: name, Value: m.Options.Items()[name]})
	}
	for _, member := range m.Members.Items() {
		bonding.Members = append(bonding.Members, site.Named{Name: member})
	}
	return site.HostNIC{Named: site.Named{Name: m.Name.Get()}, Bonding: &bonding}
}

func fromEngine(w site.Wiring, hostID, name string) (model, error) {
	nic, err := w.NIC(name)
	if err != nil || nic.Bonding == nil {
		return model{}, client.ErrNotFound
	}
	options, members := map[string]string{}, []string{}
	for _, option := range nic.Bonding.Options {
		options[option.Name] = option.Value
	}
	for _, member := range nic.Bonding.Members {
		members = append(members, w.NameOf(member.ID))
	}
	slices.Sort(members)
	m := model{
		HostID: schema.Known(hostID), Name: schema.Known(name), Mode: schema.Known(modeName(options["mode"])),
		Members: schema.SetOf(members), Options: schema.MapOf(options).Without("mode"),
	}
	m.ID = schema.Known(nic.ID)
	return m, nil
}
