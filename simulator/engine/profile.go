package engine

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"terraform-provider-zvirt/simulator/wire"
)

type diskProfile struct {
	object
	domain *domain
	qos    *qos
}

func (p *diskProfile) parents() []entity { return []entity{p.domain} }

func (p *diskProfile) render(*call) *wire.Element {
	return p.element("disk_profile", "permissions").Remove("comment").Add(refTo("qos", p.qos), p.domain.ref("storage_domain"))
}

func (c *call) mergeDiskProfile(old *diskProfile) (diskProfile, error) {
	p := *old
	if err := cmp.Or(merge(c.body, &p), c.mergeQoS(&p.qos, "storage")); err != nil {
		return p, err
	}
	return p, cmp.Or(
		when(p.Name == "" || !nameSyntax.MatchString(p.Name), invalid(`Name must be formed of alphanumeric characters, numbers or "-_."`)),
		when(p.Name != old.Name && byName(p.domain.profiles, p.Name) != nil, invalid("~ Profile name is in use.")),
		when(cmp.Or(c.body.Get("storage_domain/@id"), p.domain.id) != p.domain.id, invalid("~ Cannot change profile.")),
	)
}

// addDiskProfile serves the top-level collection and a domain's.
func (c *call) addDiskProfile() error {
	if len(c.ids) > 0 {
		c.body.Set("storage_domain/@id", c.ids[0])
	}
	d, err := c.domains.referenced(c.body.Find("storage_domain"))
	if err := cmp.Or(c.mandatory("profile", "name"), c.require("DiskProfile", "storage_domain.id"), err,
		c.need(administer, system)); err != nil {
		return err
	}
	p, err := c.mergeDiskProfile(&diskProfile{object: newObject("diskprofiles", "", ""), domain: d})
	if err != nil {
		return err
	}
	d.profiles = append(d.profiles, c.diskProfiles.add(&p))
	return c.created(p.render(c))
}

func (c *call) removeDiskProfile(p *diskProfile) error {
	if len(p.domain.profiles) == 1 {
		return invalid("~ Cannot remove last Disk profile in Storage Domain.")
	}
	if users := namesOf(c.disks.where(func(d *disk) bool { return d.profile == p })); len(users) > 0 {
		return invalid("~ Several Disks (%d) are using this Profile:\n%s\n - Please remove it from all Disks that are using it and try again.", len(users), strings.Join(users, "\n"))
	}
	p.domain.profiles = without(p.domain.profiles, p)
	delete(c.diskProfiles, p.id)
	delete(c.grants, p.id)
	return c.complete()
}

type qos struct {
	object
	dataCenter *dataCenter

	Type               string `api:"type" enum:"storage network cpu hostnetwork"`
	MaxIOPS            *int64 `api:"max_iops"`
	MaxReadIOPS        *int64 `api:"max_read_iops"`
	MaxWriteIOPS       *int64 `api:"max_write_iops"`
	MaxThroughput      *int64 `api:"max_throughput"`
	MaxReadThroughput  *int64 `api:"max_read_throughput"`
	MaxWriteThroughput *int64 `api:"max_write_throughput"`
	InboundAverage     *int64 `api:"inbound_average"`
	InboundPeak        *int64 `api:"inbound_peak"`
	InboundBurst       *int64 `api:"inbound_burst"`
	OutboundAverage    *int64 `api:"outbound_average"`
	OutboundPeak       *int64 `api:"outbound_peak"`
	OutboundBurst      *int64 `api:"outbound_burst"`
	CPULimit           *int64 `api:"cpu_limit"`
}

func (e *Engine) qossOf(dc *dataCenter) []*qos {
	return e.qoss.where(func(q *qos) bool { return q.dataCenter == dc })
}

func (q *qos) parents() []entity { return []entity{q.dataCenter} }

func (q *qos) render(*call) *wire.Element {
	return q.element("qos").Fill(q).Remove("comment").Add(q.dataCenter.ref("data_center"))
}

// mergeQoS applies a request's link to a QoS. One without an id clears it.
func (c *call) mergeQoS(target **qos, kind string) error {
	if !c.body.Has("qos") {
		return nil
	}
	id := c.body.Get("qos/@id")
	*target = c.qoss[id]
	return when(id != "" && (*target == nil || (*target).Type != kind), invalid("~ QoS element not found."))
}

func (c *call) mergeLimits(old *qos) (qos, error) {
	q := *old
	if err := merge(c.body, &q); err != nil {
		return q, err
	}
	twins := filter(c.qossOf(q.dataCenter),
		func(other *qos) bool { return other != old && other.Name == q.Name && other.Type == q.Type })
	set := func(limit *int64) bool { return limit != nil && *limit > 0 }
	negative := func(limit *int64) bool { return limit != nil && *limit < 0 }
	return q, cmp.Or(
		when(q.Name == "" || !nameSyntax.MatchString(q.Name), invalid("QoS name must be formed of 'a-z', 'A-Z', '0-9', '_' or '-' characters")),
		when(utf8.RuneCountInString(q.Name) > 50, invalid("QoS name length must be under 50 characters.")),
		when(twins != nil, invalid("~ QoS element name already exists.")),
		when(slices.ContainsFunc([]*int64{q.MaxIOPS, q.MaxReadIOPS, q.MaxWriteIOPS, q.MaxThroughput, q.MaxReadThroughput, q.MaxWriteThroughput}, negative),
			invalid("~ QoS element cannot have negative values.")),
		when(set(q.MaxIOPS) && (set(q.MaxReadIOPS) || set(q.MaxWriteIOPS)) || set(q.MaxThroughput) && (set(q.MaxReadThroughput) || set(q.MaxWriteThroughput)),
			invalid("~\nQoS have non-zero total value with non-zero read/write for either throughput or IOps or both.")),
	)
}

func (c *call) addQoS(dc *dataCenter) error {
	q, err := c.mergeLimits(&qos{object: newObject(dc.path()+"/qoss", "", ""), dataCenter: dc})
	if err := cmp.Or(c.mandatory("qos", "name"), c.require("Qos", "type"), err); err != nil {
		return err
	}
	return c.created(c.qoss.add(&q).render(c))
}

// removeQoS is not refused while the QoS is in use: its users lose their limits.
func (c *call) removeQoS(q *qos) error {
	drop := func(used **qos) {
		if *used == q {
			*used = nil
		}
	}
	for _, p := range c.diskProfiles {
		drop(&p.qos)
	}
	for _, p := range c.vnicProfiles {
		drop(&p.qos)
	}
	for _, n := range c.networks {
		drop(&n.qos)
	}
	delete(c.qoss, q.id)
	return c.complete()
}
