package engine

import (
	"cmp"
	"math"
	"regexp"
)

var (
	asciiNameSyntax = regexp.MustCompile(`^[0-9a-zA-Z_-]+$`)
	errDefaultQuota = invalid("~ Default quota cannot be changed.")
)

func (c *call) mergeQuota(old *quota) (quota, error) {
	q := *old
	if err := merge(c.body, &q); err != nil {
		return q, err
	}
	q.complete()
	return q, cmp.Or(
		when(q.isDefault(), errDefaultQuota),
		when(!asciiNameSyntax.MatchString(q.Name), invalid("Quota name must be formed of 'a-z', 'A-Z', '0-9', '_' or '-' characters")),
		when(q.Name != old.Name && byName(c.quotasOf(q.dataCenter), q.Name) != nil,
			conflict("~ The Quota name is already in use, please choose a unique name and try again.")),
	)
}

func (c *call) addQuota(dc *dataCenter) error {
	q, err := c.mergeQuota(newQuota(dc, "", ""))
	if err := cmp.Or(c.require("Quota", "name"), err); err != nil {
		return err
	}
	return c.created(c.quotas.add(&q).render(c))
}

func (c *call) removeQuota(q *quota) error {
	vms := c.vms.where(func(v *vm) bool { return v.config.QuotaID == q.id })
	disks := c.disks.where(func(d *disk) bool { return d.quota == q })
	if err := cmp.Or(when(q.isDefault(), errDefaultQuota),
		when(q.dataCenter.QuotaMode != "disabled" && len(vms)+len(disks) > 0,
			conflict("~ Quota is still in use by a VM or a disk and Data Center's Quota enforcement is enabled.")),
	); err != nil {
		return err
	}
	fallback := q.dataCenter.defaultQuota
	for _, v := range vms {
		if v.config.QuotaID = fallback.id; v.next != nil {
			v.next.QuotaID = fallback.id
		}
	}
	for _, t := range c.templates.where(func(t *template) bool { return t.config.QuotaID == q.id }) {
		t.config.QuotaID = fallback.id
	}
	for _, d := range disks {
		d.quota = fallback
	}
	delete(c.quotas, q.id)
	delete(c.grants, q.id)
	return c.complete()
}

// addLimit replaces a global limit, and answers 200.
func addLimit[T member](kind, scope string, scopes *table[T]) func(*call, *quota) error {
	return func(c *call, q *quota) error {
		l, limits := q.newLimit(kind), q.limits(kind)
		if id := c.body.Get(scope + "/@id"); id != "" {
			target, err := scopes.referenced(c.body.Find(scope))
			if err != nil {
				return err
			}
			l.id, l.scope = id, refTo(scope, target)
		}
		others := without(*limits, byID(*limits, l.id))
		if err := cmp.Or(merge(c.body, l), when(q.isDefault(), errDefaultQuota),
			when(len(others) > 0 && (l.id == q.id || byID(others, q.id) != nil), conflict("~ Limitation can not be configured as specific and general for the same Quota. "+
				"Please choose whether the limitation should be enforced on the Data Center (global) or for specific storage domain or cluster.")),
		); err != nil {
			return err
		}
		if l.Memory != nil {
			*l.Memory = math.Trunc(*l.Memory*1024) / 1024 // it is stored in MiB
		}
		*limits = append(others, l)
		return show(c, l)
	}
}

func removeLimit(kind string) func(*call, *quota) error {
	return func(c *call, q *quota) error {
		limits := q.limits(kind)
		if err := cmp.Or(when(byID(*limits, c.ids[2]) == nil, errNotFound),
			when(q.isDefault(), errDefaultQuota)); err != nil {
			return err
		}
		*limits = without(*limits, byID(*limits, c.ids[2]))
		q.complete()
		return c.complete()
	}
}

func (q *quota) limits(kind string) *[]*limit {
	if kind == storageLimit {
		return &q.storageLimits
	}
	return &q.clusterLimits
}
