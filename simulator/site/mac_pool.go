package site

import (
	"cmp"
	"net"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
)

func mergeMACPool(c *rest.Call, old *model.MACPool) (model.MACPool, error) {
	p := *old
	if err := rest.Merge(c.Body, &p); err != nil {
		return p, err
	}
	p.Ranges = slices.Clone(p.Ranges)
	overlapsItself, unusable := false, false
	for i, r := range p.Ranges {
		p.Ranges[i] = model.MACRange{From: strings.ToLower(r.From), To: strings.ToLower(r.To)}
		overlapsItself = overlapsItself || overlap(p.Ranges[:i], p.Ranges[i:i+1])
		unusable = unusable || !isUnicast(r.From) && !isUnicast(r.To)
	}
	overlapped := c.MACPools.Where(func(other *model.MACPool) bool { return other != old && overlap(other.Ranges, p.Ranges) })
	return p, cmp.Or(
		fault.When(p.Name != old.Name && c.MACPools.Named(p.Name) != nil,
			fault.Conflict("~ The MAC Pool name is already in use, please choose a unique name and try again.")),
		fault.When(len(p.Ranges) == 0, fault.Invalid("~ MAC Pool must contain at least one MAC address range.")),
		fault.When(overlapsItself, fault.Conflict("~ MAC pool cannot contain overlapping ranges.")),
		fault.When(overlapped != nil, fault.Conflict("~ MAC pool cannot contain ranges which overlap with ranges in MAC pools: '%s'",
			strings.Join(model.NamesOf(overlapped), "', '"))),
		fault.When(unusable, fault.Invalid("Error Initializing MAC Pool")),
	)
}

func isUnicast(address string) bool {
	mac, err := net.ParseMAC(address)
	return err == nil && mac[0]&1 == 0
}

func overlap(some, others []model.MACRange) bool {
	return slices.ContainsFunc(some, func(a model.MACRange) bool {
		return slices.ContainsFunc(others, func(b model.MACRange) bool { return a.From <= b.To && b.From <= a.To })
	})
}

func addMACPool(c *rest.Call) error {
	p, err := mergeMACPool(c, &model.MACPool{Object: model.NewObject("macpools", "", "")})
	if err := cmp.Or(c.Require("MacPool", "name"), c.Need(model.Administer, model.System), err); err != nil {
		return err
	}
	return c.Created(c.MACPools.Add(&p).Render(c.Caller))
}

func removeMACPool(c *rest.Call, p *model.MACPool) error {
	if p.IsDefault() {
		return fault.Conflict("~ Default MAC Pool cannot be removed.")
	}
	if users := model.NamesOf(c.Clusters.Where(func(cl *model.Cluster) bool { return cl.MACPool == p })); len(users) > 0 {
		return fault.Conflict("~ Several Clusters (%d) are using this MAC Pool:\n%s\n"+
			" - Please remove it from all Clusters that are using it and try again.", len(users), strings.Join(users, "\n"))
	}
	delete(c.MACPools, p.ID)
	return c.Complete()
}

func routeMACPools(store *model.Store, r rest.Routes) {
	pools := &store.MACPools
	r.Get("/macpools", rest.AdminOnly(rest.List(pools, "mac_pools", nil)))
	r.Post("/macpools", "add MAC Pool", "mac_pool", addMACPool)
	r.Get("/macpools/*", rest.AdminOnly(rest.Get(pools)))
	r.Put("/macpools/*", "edit MAC Pool", "mac_pool", rest.On(pools, model.Administer, rest.Update(mergeMACPool)))
	r.Remove("/macpools/*", "remove MAC Pool", rest.On(pools, model.Administer, removeMACPool))
}
