package site

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

func hostNetworksOf(h *model.Host) []*model.HostNetwork { return h.Networks }

func hostNICsOf(h *model.Host) []*model.HostNIC {
	nics := slices.Clone(h.NICs)
	for _, a := range h.Networks {
		if a.Network.VLAN != nil {
			nics = append(nics, a.Device())
		}
	}
	return nics
}

func attachToHost(h *model.Host, n *model.Network, to *model.HostNIC) *model.HostNetwork {
	a := h.NewNetwork(n, to)
	h.Networks = append(h.Networks, a)
	return a
}

// hasRoomFor reports whether there is room for a network: only one may be untagged.
func hasRoomFor(n *model.HostNIC, wanted *model.Network) bool {
	return wanted.VLAN != nil || n.Carried() == nil
}

func addHostNetwork(c *rest.Call, h *model.Host) error {
	ref, id, name := c.Body.Find("network"), c.Body.Get("host_nic/@id"), c.Body.Get("host_nic/name")
	n, err := c.NetworksIn(h.Cluster.DataCenter).Referenced(ref)
	to := cmp.Or(model.ByID(h.NICs, id), model.ByName(h.NICs, name))
	switch {
	case err != nil:
		return fault.Invalid("Logical Network (id '%s') doesn't exist.", ref.Get("@id"))
	case id == "" && name == "":
		return fault.Invalid("~ The host network interface does not have name set.")
	case to == nil:
		return fault.Invalid("~ The host network interface (id %s, name %s) does not exist.", cmp.Or(id, "null"),
			cmp.Or(name, "null"))
	case h.Cluster.Attached(n) == nil:
		return fault.ErrValidation
	case h.AttachmentOf(n) != nil:
		return fault.Invalid("~ Network %s is already attached via attachment %s. "+
			"A new attachment cannot be used for the same network, please reuse the existing one.", n.Name,
			h.AttachmentOf(n).ID)
	case !hasRoomFor(to, n):
		return ErrSecondUntagged(to)
	}
	return c.Created(attachToHost(h, n, to).Render(c.Caller))
}

// ErrSecondUntagged refuses one untagged network too many.
func ErrSecondUntagged(on *model.HostNIC) error {
	return fault.Conflict("~ At most one VLAN-untagged Logical Network is allowed on a NIC "+
		"(optionally in conjunction with several VLAN Logical Networks). "+
		"The following Network Interfaces violate that rule: \t%s.", on.Name)
}

// CheckUnusedOn refuses to take a network from under a host's VMs.
func CheckUnusedOn(h *model.Host, network *model.Network) error {
	users := model.NamesOf(h.VMs.Where(func(v *model.VM) bool {
		return slices.ContainsFunc(v.NICs, func(n *model.NIC) bool {
			return n.Plugged && n.Profile != nil && n.Profile.Network == network
		})
	}))
	return fault.When(len(users) > 0, fault.Conflict("~ The following Logical Network: ' %s' is being used by the "+
		"following VM(s): ' %s' . "+
		"Please stop the VM(s) and try again.", network.Name, strings.Join(users, ", ")))
}

func removeHostNetwork(c *rest.Call, h *model.Host, a *model.HostNetwork) error {
	if err := CheckUnusedOn(h, a.Network); err != nil {
		return err
	}
	h.Networks = pick.Without(h.Networks, a)
	c.StartJob(h.Name)
	return c.Complete()
}

// PutOnHosts gives a network to the hosts of its clusters, on the first interface that has room, or else on the last.
func PutOnHosts(store *model.Store, n *model.Network) {
	for _, h := range store.Hosts {
		if n.ExternalID == "" && h.Cluster.Attached(n) != nil && h.AttachmentOf(n) == nil {
			free := pick.First(h.NICs, func(to *model.HostNIC) bool { return hasRoomFor(to, n) })
			a := attachToHost(h, n, cmp.Or(free, h.NICs[model.HostNICCount-1]))
			if a.ByLabel = true; n.Management {
				a.Wanted[0].Method, a.Actual[0].Method = "dhcp", "dhcp"
			}
			store.ReviewNetworks(h.Cluster)
		}
	}
}
