package compute

import (
	"cmp"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

func mergeLabel(c *rest.Call, old *model.Label) (model.Label, error) {
	l := *old
	if err := rest.Merge(c.Body, &l.Object); err != nil {
		return l, err
	}
	return l, fault.When(l.Name != old.Name && c.Labels.Named(l.Name) != nil, fault.Conflict("~ Affinity label name is already in use."))
}

func addLabel(c *rest.Call) error {
	l, err := mergeLabel(c, &model.Label{Object: model.NewObject("affinitylabels", "", "")})
	if err := cmp.Or(c.Need(model.Administer, model.System), err); err != nil {
		return err
	}
	return c.Created(c.Labels.Add(&l).Render(c.Caller))
}

func errNoSuchLabel(string) error { return fault.Invalid("Affinity label does not exist.") }

// removeLabel takes it out of groups without a word.
func removeLabel(c *rest.Call, l *model.Label) error {
	if len(l.VMs)+len(l.Hosts) > 0 {
		return fault.Conflict("Cannot delete affinity label, remove it from all entities first.")
	}
	for _, g := range c.AffinityGroups {
		g.VMLabels, g.HostLabels = pick.Without(g.VMLabels, l), pick.Without(g.HostLabels, l)
	}
	delete(c.Labels, l.ID)
	return c.Complete()
}

// routeBearers serves the VMs or the hosts of a label.
func routeBearers[T model.Member](store *model.Store, r rest.Routes, kind string, all *model.Table[T], of func(*model.Label) *[]T) {
	path := "/affinitylabels/*/" + kind + "s"
	r.Get(path, rest.AdminOnly(rest.On(&store.Labels, model.Read, func(c *rest.Call, l *model.Label) error {
		return c.OK(model.RefsTo(kind+"s", kind, *of(l)))
	})))
	r.Post(path, "edit affinity label", kind, rest.On(&store.Labels, model.Administer, func(c *rest.Call, l *model.Label) error {
		bearer, err := all.Referenced(c.Body)
		if err != nil {
			return err
		}
		*of(l) = pick.Distinct(append(*of(l), bearer))
		return c.OK(bearer.Base().Ref(kind))
	}))
	r.Remove(path+"/*", "edit affinity label", rest.OnPart(&store.Labels, model.Administer,
		func(l *model.Label) []T { return *of(l) },
		func(c *rest.Call, l *model.Label, bearer T) error {
			*of(l) = pick.Without(*of(l), bearer)
			return c.Complete()
		}))
}
