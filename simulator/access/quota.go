package access

import (
	"cmp"
	"math"
	"regexp"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

var (
	asciiNameSyntax = regexp.MustCompile(`^[0-9a-zA-Z_-]+$`)
	errDefaultQuota = fault.Invalid("~ Default quota cannot be changed.")
)

func mergeQuota(c *rest.Call, old *model.Quota) (model.Quota, error) {
	q := *old
	if err := rest.Merge(c.Body, &q); err != nil {
		return q, err
	}
	q.Complete()
	return q, cmp.Or(
		fault.When(q.IsDefault(), errDefaultQuota),
		fault.When(!asciiNameSyntax.MatchString(q.Name),
			fault.Invalid("Quota name must be formed of 'a-z', 'A-Z', '0-9', '_' or '-' characters")),
		fault.When(q.Name != old.Name && model.ByName(c.QuotasOf(q.DataCenter), q.Name) != nil,
			fault.Conflict("~ The Quota name is already in use, please choose a unique name and try again.")),
	)
}

func addQuota(c *rest.Call, dc *model.DataCenter) error {
	q, err := mergeQuota(c, model.NewQuota(dc, "", ""))
	if err := cmp.Or(c.Require("Quota", "name"), err); err != nil {
		return err
	}
	return c.Created(c.Quotas.Add(&q).Render(c.Caller))
}

func removeQuota(c *rest.Call, q *model.Quota) error {
	vms := c.VMs.Where(func(v *model.VM) bool { return v.Config.QuotaID == q.ID })
	disks := c.Disks.Where(func(d *model.Disk) bool { return d.Quota == q })
	if err := cmp.Or(fault.When(q.IsDefault(), errDefaultQuota),
		fault.When(q.DataCenter.QuotaMode != "disabled" && len(vms)+len(disks) > 0,
			fault.Conflict("~ Quota is still in use by a VM or a disk and Data Center's Quota enforcement is enabled.")),
	); err != nil {
		return err
	}
	fallback := q.DataCenter.DefaultQuota
	for _, v := range vms {
		if v.Config.QuotaID = fallback.ID; v.Next != nil {
			v.Next.QuotaID = fallback.ID
		}
	}
	for _, t := range c.Templates.Where(func(t *model.Template) bool { return t.Config.QuotaID == q.ID }) {
		t.Config.QuotaID = fallback.ID
	}
	for _, d := range disks {
		d.Quota = fallback
	}
	delete(c.Quotas, q.ID)
	delete(c.Grants, q.ID)
	return c.Complete()
}

// addLimit replaces a global limit, and answers 200.
func addLimit[T model.Member](kind, scope string, scopes *model.Table[T]) func(*rest.Call, *model.Quota) error {
	return func(c *rest.Call, q *model.Quota) error {
		l, limits := q.NewLimit(kind), q.Limits(kind)
		if id := c.Body.Get(scope + "/@id"); id != "" {
			target, err := scopes.Referenced(c.Body.Find(scope))
			if err != nil {
				return err
			}
			l.ID, l.Scope = id, model.RefTo(scope, target)
		}
		others := pick.Without(*limits, model.ByID(*limits, l.ID))
		if err := cmp.Or(rest.Merge(c.Body, l), fault.When(q.IsDefault(), errDefaultQuota),
			fault.When(len(others) > 0 && (l.ID == q.ID || model.ByID(others, q.ID) != nil),
				fault.Conflict("~ Limitation can not be configured as specific and general for the same Quota. "+
					"Please choose whether the limitation should be enforced on the Data Center "+
					"(global) or for specific storage domain or cluster.")),
		); err != nil {
			return err
		}
		if l.Memory != nil {
			*l.Memory = math.Trunc(*l.Memory*1024) / 1024 // it is stored in MiB
		}
		*limits = append(others, l)
		return rest.Show(c, l)
	}
}

func removeLimit(kind string) func(*rest.Call, *model.Quota) error {
	return func(c *rest.Call, q *model.Quota) error {
		limits := q.Limits(kind)
		if err := cmp.Or(fault.When(model.ByID(*limits, c.IDs[2]) == nil, fault.ErrNotFound),
			fault.When(q.IsDefault(), errDefaultQuota)); err != nil {
			return err
		}
		*limits = pick.Without(*limits, model.ByID(*limits, c.IDs[2]))
		q.Complete()
		return c.Complete()
	}
}
