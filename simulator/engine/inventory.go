package engine

import (
	"fmt"
	"time"

	"terraform-provider-zvirt/simulator/search"
	"terraform-provider-zvirt/simulator/wire"
)

// compatibility is the level of every data center and cluster.
var compatibility = struct {
	Major int64 `api:"version/major"`
	Minor int64 `api:"version/minor"`
}{4, 7}

type dataCenter struct {
	object
	defaultQuota *quota

	QuotaMode string `api:"quota_mode" enum:"disabled audit enabled"`
}

var dataCenterFields = searchable(search.Fields[*dataCenter]{"status": one(func(*dataCenter) string { return "up" })})

func (d *dataCenter) render(*call) *wire.Element {
	return d.element("data_center", "clusters", "networks", "permissions", "qoss", "quotas", "storagedomains").
		Fill(d).Remove("comment", "description").Fill(&compatibility).Set("local", "false").Set("status", "up").Set("storage_format", "v5")
}

func (c *call) updateDataCenter(d *dataCenter) error {
	updated := *d
	if err := merge(c.body, &updated); err != nil {
		return err
	}
	*d = updated
	return show(c, d)
}

type cluster struct {
	object
	dataCenter *dataCenter
	cpuProfile object
	networks   []*clusterNetwork
}

var clusterFields = searchable(search.Fields[*cluster]{
	"datacenter":      one(func(c *cluster) string { return c.dataCenter.Name }),
	"datacenter.name": one(func(c *cluster) string { return c.dataCenter.Name }),
})

func (e *Engine) clustersOf(dc *dataCenter) []*cluster {
	return e.clusters.where(func(cl *cluster) bool { return cl.dataCenter == dc })
}

func (c *cluster) parents() []entity { return []entity{c.dataCenter} }

func (c *cluster) render(*call) *wire.Element {
	return c.element("cluster", "affinitygroups", "externalnetworkproviders", "networkfilters", "networks", "permissions").
		Fill(&compatibility).Set("ballooning_enabled", "true").Set("bios_type", defaultBIOS).
		Set("cpu/architecture", "x86_64").Set("cpu/type", "Secure Intel Cascadelake Server Family").
		Set("memory_policy/over_commit/percent", "100").Set("switch_type", "legacy").
		Set("threads_as_cores", "false").Set("virt_service", "true").Add(c.dataCenter.ref("data_center"))
}

func (c *call) showCPUProfile() error {
	owner := first(c.clusters.all(), func(cl *cluster) bool { return cl.cpuProfile.id == c.ids[0] })
	if owner == nil {
		return errNotFound
	}
	return c.ok(owner.cpuProfile.element("cpu_profile").Remove("comment").Add(owner.ref("cluster")))
}

const (
	hostCPUs   = 64
	hostMemory = 2048 * gib
)

type host struct {
	object
	cluster  *cluster
	vms      table[*vm]
	nics     []*hostNIC // the physical ones
	networks []*hostNetwork
}

var hostFields = searchable(search.Fields[*host]{
	"id":         idField[*host],
	"address":    one(func(h *host) string { return h.Name }),
	"status":     one(func(*host) string { return "up" }),
	"cluster":    one(func(h *host) string { return h.cluster.Name }),
	"datacenter": one(func(h *host) string { return h.cluster.dataCenter.Name }),
})

func (h *host) parents() []entity { return []entity{h.cluster} }

func (h *host) freeMemory() int64 {
	free := hostMemory
	for _, v := range h.vms {
		free -= v.config.Memory
	}
	return free
}

func (h *host) render(*call) *wire.Element {
	return h.element("host", "networkattachments", "nics", "permissions").Remove("description").Set("address", h.Name).
		Set("cpu/topology/cores", fmt.Sprint(hostCPUs/2)).Set("cpu/topology/sockets", "2").Set("cpu/topology/threads", "1").
		Set("external_status", "ok").Set("max_scheduling_memory", fmt.Sprint(h.freeMemory())).Set("memory", fmt.Sprint(hostMemory)).
		Set("port", "54321").Set("status", "up").Set("summary/active", fmt.Sprint(len(h.vms))).
		Set("summary/total", fmt.Sprint(len(h.vms))).Set("type", "ovirt_node").Add(h.cluster.ref("cluster"))
}

func (c *call) showRoot() error {
	root := wire.New("api")
	for _, rel := range []string{
		"clusters", "datacenters", "diskprofiles", "disks", "domains", "events", "groups", "hosts", "imagetransfers", "instancetypes", "jobs", "networkfilters",
		"networks", "openstacknetworkproviders", "operatingsystems", "permissions", "roles", "storagedomains", "tags", "templates", "users", "vms", "vnicprofiles",
	} {
		root.Add(&wire.Element{Name: "link", Href: APIPath + "/" + rel, Rel: rel})
	}
	root.At("product_info").Set("name", "oVirt Engine").Set("vendor", "ovirt.org").At("version").
		Set("build", "6").Set("full_version", "4.5.6").Set("major", "4").Set("minor", "5").Set("revision", "0")
	root.At("special_objects").Add(c.templates[zeroID].ref("blank_template"), c.tags[zeroID].ref("root_tag"))
	if !c.filtered {
		root.At("summary").Set("hosts/total", fmt.Sprint(len(c.hosts))).Set("vms/total", fmt.Sprint(len(c.vms)))
	}
	return c.ok(root.Set("time", timestamp(time.Now())).Add(c.user.ref("authenticated_user"), c.user.ref("effective_user")))
}
