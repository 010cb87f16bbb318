package site

import (
	"cmp"
	"net/http"
	"slices"
	"unicode/utf8"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

// MergeQoS applies a request's link to a QoS. One without an id clears it.
func MergeQoS(c *rest.Call, target **model.QoS, kind string) error {
	if !c.Body.Has("qos") {
		return nil
	}
	id := c.Body.Get("qos/@id")
	*target = c.QoSs[id]
	return fault.When(id != "" && (*target == nil || (*target).Type != kind), fault.Invalid("~ QoS element not found."))
}

func mergeLimits(c *rest.Call, old *model.QoS) (model.QoS, error) {
	q := *old
	if err := rest.Merge(c.Body, &q); err != nil {
		return q, err
	}
	if old.Type != "" && q.Type != old.Type {
		return q, fault.New(http.StatusInternalServerError, "java.lang.ClassCastException")
	}
	settleLimits(&q)
	twins := pick.All(c.QoSsOf(q.DataCenter),
		func(other *model.QoS) bool { return other != old && other.Name == q.Name && other.Type == q.Type })
	set := func(limit *int64) bool { return limit != nil && *limit > 0 }
	iops := []*int64{q.MaxIOPS, q.MaxReadIOPS, q.MaxWriteIOPS} // the total comes first
	throughput := []*int64{q.MaxThroughput, q.MaxReadThroughput, q.MaxWriteThroughput}
	mixed := func(limits []*int64) bool { return set(limits[0]) && slices.ContainsFunc(limits[1:], set) }
	negative := func(limit *int64) bool { return limit != nil && *limit < 0 }
	return q, cmp.Or(
		fault.When(q.Name == "" || !model.NameSyntax.MatchString(q.Name),
			fault.Invalid("QoS name must be formed of 'a-z', 'A-Z', '0-9', '_' or '-' characters")),
		fault.When(utf8.RuneCountInString(q.Name) > 50, fault.Invalid("QoS name length must be under 50 characters.")),
		fault.When(twins != nil, fault.Invalid("~ QoS element name already exists.")),
		fault.When(slices.ContainsFunc(slices.Concat(iops, throughput), negative),
			fault.Invalid("~ QoS element cannot have negative values.")),
		fault.When(mixed(iops) || mixed(throughput),
			fault.Invalid("~\nQoS have non-zero total value with non-zero read/write for either throughput or IOps or both.")),
		checkLimits(&q),
	)
}

func addQoS(c *rest.Call, dc *model.DataCenter) error {
	q, err := mergeLimits(c, &model.QoS{Object: model.NewObject(dc.Path()+"/qoss", "", ""), DataCenter: dc})
	if err := cmp.Or(c.Mandatory("qos", "name"), c.Require("Qos", "type"), err); err != nil {
		return err
	}
	return c.Created(c.QoSs.Add(&q).Render(c.Caller))
}

// removeQoS is not refused while the QoS is in use: its users lose their limits.
func removeQoS(c *rest.Call, q *model.QoS) error {
	drop := func(used **model.QoS) {
		if *used == q {
			*used = nil
		}
	}
	for _, p := range c.DiskProfiles {
		drop(&p.QoS)
	}
	for _, p := range c.VNICProfiles {
		drop(&p.QoS)
	}
	for _, p := range c.CPUProfiles {
		drop(&p.QoS)
	}
	for _, n := range c.Networks {
		drop(&n.QoS)
	}
	delete(c.QoSs, q.ID)
	return c.Complete()
}
