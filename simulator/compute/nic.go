package compute

import (
	"cmp"
	"regexp"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/network"
	"terraform-provider-zvirt/simulator/wire"
)

var (
	nicNameSyntax = regexp.MustCompile(`^[0-9a-zA-Z._-]{1,50}$`)
	macSyntax     = regexp.MustCompile(`^[0-9a-f]{2}(:[0-9a-f]{2}){5}$`)
)

func nicsOf(v *model.VM) []*model.NIC { return v.NICs }

// mergeNIC returns old with the request laid over it, validated.
func mergeNIC(c *rest.Call, v *model.VM, old *model.NIC) (model.NIC, error) {
	n := *old
	if err := rest.Merge(c.Body, &n); err != nil {
		return n, err
	}
	n.MAC = cmp.Or(strings.ToLower(n.MAC), old.MAC)
	if c.Body.Has("vnic_profile") {
		id := c.Body.Get("vnic_profile/@id")
		if n.Profile = c.VNICProfiles[id]; n.Profile == nil && id != "" {
			return n, fault.Invalid("~ The specified VM network interface profile doesn't exist.")
		}
	}
	if n.Profile != nil && n.Profile != old.Profile {
		if err := cmp.Or(c.Need(model.ConfigureVMNetwork, n.Profile),
			fault.When(v.Cluster.Attached(n.Profile.Network) == nil,
				fault.Conflict("The specified Logical Network doesn't exist in the current Cluster.")),
		); err != nil {
			return n, err
		}
	}
	if user := c.MACs[n.MAC]; user != nil && n.MAC != old.MAC {
		return n, fault.Conflict("MAC Address %s is already in use by VM or snapshot: %s.", n.MAC, user.Name)
	}
	return n, cmp.Or(checkNICFields(&n), checkNIC(c, v, old, &n))
}

func checkNICFields(n *model.NIC) error {
	return cmp.Or(
		fault.When(!nicNameSyntax.MatchString(n.Name),
			fault.Invalid(`Name must be formed of alphanumeric characters, numbers or "-_."., Attribute: nic.name`)),
		fault.When(n.MAC != "" && !macSyntax.MatchString(n.MAC), fault.Invalid(`MAC address must be in format "HH:HH:HH:HH:HH:HH" `+
			`where H is a hexadecimal character (either a digit or A-F, case is insignificant)., Attribute: `+
			`nic.macAddress`)),
		fault.When(strings.IndexAny(n.MAC[min(1, len(n.MAC)):], "13579bdf") == 0,
			fault.Invalid("Multi-cast MAC address is not allowed., Attribute: nic.macAddress")),
	)
}

func checkNIC(c *rest.Call, v *model.VM, old, n *model.NIC) error {
	passesThrough := n.Profile != nil && n.Profile.PassThrough == "enabled"
	connects := n.Plugged && (model.ByID(v.NICs, n.ID) == nil || !old.Plugged || n.Profile != old.Profile)
	return cmp.Or(
		fault.When(!v.Is(model.VMUp, model.VMDown, model.VMImageLocked),
			fault.Conflict("Cannot %s a Network Interface when VM is not Down, Up or Image-Locked.", c.Action())),
		fault.When(!v.Config.OS().TakesNIC(n.Interface),
			fault.Invalid("~ The network interface type is not compatible with the selected operating system.")),
		fault.When(n.Name != old.Name && model.ByName(v.NICs, n.Name) != nil, fault.Conflict("Network interface name is already in use")),
		fault.When(passesThrough != (n.Interface == "pci_passthrough"),
			fault.Conflict("~ The network interface type doesn't match the profile. "+
				"Virtual machine interface of type 'PCI Passthrough' "+
				"should have 'Passthrough' profile and vice versa.")),
		fault.When(n.External() && n.Plugged && !n.Linked && !old.Plugged && model.ByID(v.NICs, n.ID) != nil,
			fault.Invalid("~ Plugged and unlinked VM network interface with external network is not supported.")),
		fault.When(connects && v.Run.Host != nil && v.Run.Host.MissingNetworks(n) != nil, errNotOnHost),
	)
}

var errNotOnHost = fault.Conflict("The Network does not exist on the host the VM is running on.\n" +
	"Either add the Network to the Host, migrate the VM to a Host that has this Network, or add the vNic as unplugged.")

func addNIC(c *rest.Call, v *model.VM) error {
	n, err := mergeNIC(c, v, model.NewNIC(&v.Machine))
	if err := cmp.Or(c.Mandatory("nic", "name"), err, v.CheckSlots(&v.Config, 1)); err != nil {
		return err
	}
	if n.MAC == "" {
		n.MAC = c.FreeMAC()
	}
	if err := network.BindPorts(c, v.Run.Host, &n); err != nil {
		return err
	}
	v.NICs = append(v.NICs, &n)
	c.MACs[n.MAC] = v
	return c.Created(n.Render(c.Caller))
}

func updateNIC(c *rest.Call, v *model.VM, old *model.NIC) error {
	n, err := mergeNIC(c, v, old)
	if err := cmp.Or(err, fault.When(v.Is(model.VMUp) && old.Plugged && n.Plugged, checkLiveChange(old, &n))); err != nil {
		return err
	}
	if old.External() && (n.Profile == nil || n.Profile.Network != old.Profile.Network) {
		network.ReleasePort(c, v, old)
	}
	if !old.Plugged {
		if err := network.BindPorts(c, v.Run.Host, &n); err != nil {
			return err
		}
	}
	n.OutOfSync = n.OutOfSync && n.Plugged && n.Profile == old.Profile
	delete(c.MACs, old.MAC)
	*old, c.MACs[n.MAC] = n, v
	return rest.Show(c, old)
}

func checkLiveChange(old, n *model.NIC) error {
	rewired := n.Profile != old.Profile || n.Linked != old.Linked
	mirrors := func(n *model.NIC) bool { return n.Profile != nil && n.Profile.PortMirroring }
	return cmp.Or(
		fault.When(n.Interface != old.Interface || n.MAC != old.MAC || old.Interface == "pci_passthrough",
			fault.Conflict("~ Updating some of the properties is not supported while the "+
				"interface is plugged into a running virtual machine. "+
				"Please un-plug the interface, update the properties, and then plug it back.")),
		fault.When(rewired && (old.External() || n.External()),
			fault.Invalid("~ External network cannot be changed while plugged into a running virtual machine. "+
				"Stop the VM or unplug the vNIC before editing.")),
		fault.When(rewired && (mirrors(old) || mirrors(n)),
			fault.Conflict("~ Update is not possible when 'Port Mirroring' is set on the interface of a running virtual machine.")),
	)
}

// plugNIC returns the handler of activate or deactivate, which only set plugged.
func plugNIC(plugged string) func(*rest.Call, *model.VM, *model.NIC) error {
	return func(c *rest.Call, v *model.VM, n *model.NIC) error {
		c.Body = wire.New("nic").Set("plugged", plugged)
		if err := updateNIC(c, v, n); err != nil {
			return err
		}
		return c.Complete()
	}
}

func removeNIC(c *rest.Call, v *model.VM, n *model.NIC) error {
	if n.Plugged && !v.Is(model.VMDown, model.VMImageLocked) {
		return fault.Conflict("~ The VM Network Interface is plugged to a running VM.")
	}
	forgetNIC(c, v, n)
	return c.Complete()
}

func forgetNIC(c *rest.Call, v *model.VM, n *model.NIC) {
	network.ReleasePort(c, v, n)
	v.NICs = pick.Without(v.NICs, n)
	delete(c.MACs, n.MAC)
}
