package role

import (
	"context"
	"maps"
	"slices"
	"strings"

	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

const login = "login"

func validate(config model, d *schema.Diagnostics) {
	if config.Permits.IsKnown() && len(config.Permits.Get()) == 0 {
		d.Errorf(attr.Permits, "No permit", "A role needs at least one permit.")
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation == lifecycle.Destroy || !p.Planned.Permits.IsKnown() || !p.Changed(attr.Permits, attr.Administrative) {
		return nil
	}
	known, err := e.Roles.KnownPermits(ctx)
	if err == nil {
		judgePermits(p.Planned, known, p.Diagnostics)
	}
	return err
}

func judgePermits(m model, known map[string]access.Permit, d *schema.Diagnostics) {
	var unknown, administrative []string
	hasLogin := false
	for _, item := range m.Permits.Get() {
		permit, exists := known[item.Get()]
		switch {
		case !item.IsKnown(), permit.Name == login:
			hasLogin = true
		case !exists:
			unknown = append(unknown, item.Get())
		case permit.Administrative && !m.Administrative.Or(true):
			administrative = append(administrative, permit.Name)
		}
	}
	if len(unknown) > 0 {
		d.Errorf(attr.Permits, "Unknown permit", "The engine does not know %s. It has: %s.",
			schema.Join(unknown), strings.Join(slices.Sorted(maps.Keys(known)), ", "))
	}
	if len(administrative) > 0 {
		d.Errorf(attr.Permits, "Permit of an administrator", "Only an administrator's role can have %s. "+
			"Remove that, or set administrative = true.", schema.Join(administrative))
	}
	if !hasLogin {
		d.Warnf(attr.Permits, "Role without login", "permits lacks login, so a user who has only this role cannot sign in. "+
			"Add it, unless another role gives it.")
	}
}
