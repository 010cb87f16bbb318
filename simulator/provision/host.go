package provision

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"terraform-provider-zvirt/simulator/compute"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

// addHost installs nothing: any address is a host whose first interface has the management network.
func addHost(c *rest.Call) error {
	cl, err := c.Clusters.Referenced(c.Body.Find("cluster"))
	if err := cmp.Or(c.Require("Host", "name", "address"), err, c.Need(model.Administer, model.System),
		fault.When(c.Body.Get("root_password") == "" && c.Body.Get("ssh/authentication_method") != "publickey",
			fault.Invalid("Cannot install Host with empty password.")),
	); err != nil {
		return err
	}
	h := model.NewHost("", "", cl)
	if err := cmp.Or(rest.Merge(c.Body, h), checkUnique(c, h, h)); err != nil {
		return err
	}
	if former := c.RemovedHosts[h.Address]; former != nil {
		findWiring(h, former)
	}
	connect(h)
	bringUp(c, c.Hosts.Add(h))
	return c.Created(h.Render(c.Caller))
}

// connect gives a host the management network of its cluster, in place of any other.
func connect(h *model.Host) {
	h.Networks = pick.All(h.Networks, func(a *model.HostNetwork) bool { return h.Cluster.Attached(a.Network) != nil })
	for _, attached := range h.Cluster.Networks {
		if attached.Network.Management && h.AttachmentOf(attached.Network) == nil {
			a := h.NewNetwork(attached.Network, h.NICs[0])
			a.Wanted[0].Method, a.Actual[0].Method = "dhcp", "dhcp"
			h.Networks = append(h.Networks, a)
		}
	}
}

// checkUnique looks only within the cluster.
func checkUnique(c *rest.Call, wanted, self *model.Host) error {
	for _, other := range pick.Without(c.HostsOf(wanted.Cluster), self) {
		if err := cmp.Or(
			fault.When(other.Name == wanted.Name,
				fault.Conflict("~ The Host name is already in use, please choose a unique name and try again.")),
			fault.When(other.Address == wanted.Address, fault.Conflict("~ Host with the same address already exists.")),
		); err != nil {
			return err
		}
	}
	return nil
}

func bringUp(c *rest.Call, h *model.Host) {
	h.Status, h.StatusDetail = model.HostUnassigned, ""
	c.Later(func() {
		switch h.Cluster.FillIn(); {
		case h.Status != model.HostUnassigned:
		case c.Doomed:
			h.Status, h.StatusDetail = model.HostNonOperational, "storage_domain_unreachable"
		case h.LacksRequired():
			h.Status, h.StatusDetail = model.HostNonOperational, "network_unreachable"
		default:
			h.Status = model.HostUp
			c.ReviewNetworks(h.Cluster)
		}
	})
}

func updateHost(c *rest.Call, h *model.Host) error {
	wanted := *h
	err := rest.Merge(c.Body, &wanted)
	if err == nil && c.Body.Has("cluster") {
		wanted.Cluster, err = c.Clusters.Referenced(c.Body.Find("cluster"))
	}
	if err != nil {
		return err
	}
	if err := cmp.Or(checkUnique(c, &wanted, h),
		fault.When(wanted.Address != h.Address, fault.Invalid("Host address can not be modified due to Security restrictions.  "+
			"In order to change Host address, Host has to be reinstalled")),
		fault.When(wanted.Cluster != h.Cluster && h.Status != model.InMaintenance,
			fault.Conflict("~ Host parameters cannot be modified while Host is operational.\nPlease switch Host to "+
				"Maintenance mode first.")),
		fault.When(wanted.Fencing && len(h.Agents) == 0,
			fault.Invalid("~ Power Management is enabled for Host but no Agent type selected.")),
	); err != nil {
		return err
	}
	*h = wanted
	connect(h)
	for _, agent := range h.Agents {
		agent.ID = uuid.NewString()
	}
	return rest.Show(c, h)
}

func removeHost(c *rest.Call, h *model.Host) error {
	tied := c.VMs.Where(func(v *model.VM) bool {
		return v.Config.Affinity == "pinned" && slices.Equal(v.Config.HostIDs, []string{h.ID})
	})
	if err := cmp.Or(
		fault.When(h.Status != model.InMaintenance && h.Status != model.HostNonOperational,
			fault.Conflict("~ Host is operational. Please switch Host to Maintenance mode first.")),
		fault.When(tied != nil, fault.Conflict("~ The following VMs are set to run specifically only on this Host: %s.", names(tied))),
	); err != nil {
		return err
	}
	for _, l := range c.Labels {
		l.Hosts = pick.Without(l.Hosts, h)
	}
	c.RemovedHosts[h.Address] = h
	delete(c.Hosts, h.ID)
	delete(c.Grants, h.ID)
	return c.Complete()
}

func names[T model.Member](items []T) string { return strings.Join(model.NamesOf(items), ",") }

// deactivateHost leaves the host preparing for good if the scheduler refuses.
func deactivateHost(c *rest.Call, h *model.Host) error {
	hasOther := slices.ContainsFunc(c.HostsOf(h.Cluster),
		func(other *model.Host) bool { return other != h && other.Status == model.HostUp })
	if err := cmp.Or(
		fault.When(h.Status == model.InMaintenance, fault.Conflict("~ Host is already in Maintenance mode.")),
		fault.When(h.VMs.Where(func(v *model.VM) bool { return v.Config.Affinity != "migratable" }) != nil,
			fault.Conflict("Cannot switch the following Hosts to Maintenance mode: %s.\n"+
				"One or more running VMs are indicated as non-migratable.", h.Name)),
		fault.When(len(h.VMs) > 0 && !hasOther,
			fault.Conflict("The following Hosts have running VMs and cannot be switched to maintenance mode: %s.", h.Name)),
	); err != nil {
		return err
	}
	h.Status, h.StatusDetail = model.Preparing, c.Body.Get("reason")
	if err := compute.Evacuate(c, h, func() {
		if h.Status == model.Preparing && len(h.VMs) == 0 {
			h.Status = model.InMaintenance
		}
	}); err != nil {
		return err
	}
	return c.Complete()
}

func activateHost(c *rest.Call, h *model.Host) error {
	if h.Status == model.HostUp {
		return fault.Conflict("~ Host in Up status.")
	}
	bringUp(c, h)
	return c.Complete()
}
