package engine

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/wire"
)

// NICSettings are the plain fields of a NIC.
type NICSettings struct {
	Interface string `api:"interface" enum:"virtio e1000 e1000e rtl8139 rtl8139_virtio pci_passthrough spapr_vlan"`
	Linked    bool   `api:"linked"`
	MAC       string `api:"mac/address,omitempty"`
	Plugged   bool   `api:"plugged"`
}

type nic struct {
	object
	NICSettings
	owner   *machine
	profile *vnicProfile

	outOfSync bool // the running VM has older settings of the profile or the network
}

var (
	nicNameSyntax = regexp.MustCompile(`^[0-9a-zA-Z._-]{1,50}$`)
	macSyntax     = regexp.MustCompile(`^[0-9a-f]{2}(:[0-9a-f]{2}){5}$`)
)

func newNIC(owner *machine) *nic {
	return &nic{object: newObject(owner.path()+"/nics", "", ""), owner: owner, NICSettings: NICSettings{Interface: "virtio", Linked: true, Plugged: true}}
}

func nicsOf(v *vm) []*nic { return v.nics }

func (n *nic) external() bool { return n.profile != nil && n.profile.network.externalID != "" }

// render has no reported devices, which come only by their link.
func (n *nic) render(*call) *wire.Element {
	e := n.element("nic", "reporteddevices").Remove("description", "comment").Add(n.owner.ref(n.owner.kind))
	e.Fill(&n.NICSettings).Add(refTo("vnic_profile", n.profile))
	if n.owner.kind == "template" {
		return e.Remove("link")
	}
	return e.Set("synced", fmt.Sprint(!n.outOfSync)).Add(n.actions("activate", "deactivate"))
}

func (e *Engine) freeMAC() string {
	for {
		e.lastMAC++
		if mac := fmt.Sprintf("56:6f:59:%02x:%02x:%02x", e.lastMAC>>16, e.lastMAC>>8&0xff, e.lastMAC&0xff); e.macs[mac] == nil {
			return mac
		}
	}
}

// mergeNIC returns old with the request laid over it, validated.
func (c *call) mergeNIC(v *vm, old *nic) (nic, error) {
	n := *old
	if err := merge(c.body, &n); err != nil {
		return n, err
	}
	n.MAC = cmp.Or(strings.ToLower(n.MAC), old.MAC)
	if c.body.Has("vnic_profile") {
		id := c.body.Get("vnic_profile/@id")
		if n.profile = c.vnicProfiles[id]; n.profile == nil && id != "" {
			return n, invalid("~ The specified VM network interface profile doesn't exist.")
		}
	}
	if n.profile != nil && n.profile != old.profile {
		if err := cmp.Or(c.need(configureVMNetwork, n.profile),
			when(v.cluster.attached(n.profile.network) == nil, conflict("The specified Logical Network doesn't exist in the current Cluster.")),
		); err != nil {
			return n, err
		}
	}
	if user := c.macs[n.MAC]; user != nil && n.MAC != old.MAC {
		return n, conflict("MAC Address %s is already in use by VM or snapshot: %s.", n.MAC, user.Name)
	}
	return n, cmp.Or(n.checkFields(), c.checkNIC(v, old, &n))
}

func (n *nic) checkFields() error {
	return cmp.Or(
		when(!nicNameSyntax.MatchString(n.Name),
			invalid(`Name must be formed of alphanumeric characters, numbers or "-_."., Attribute: nic.name`)),
		when(n.MAC != "" && !macSyntax.MatchString(n.MAC), invalid(`MAC address must be in format "HH:HH:HH:HH:HH:HH" `+
			`where H is a hexadecimal character (either a digit or A-F, case is insignificant)., Attribute: `+
			`nic.macAddress`)),
		when(strings.IndexAny(n.MAC[min(1, len(n.MAC)):], "13579bdf") == 0,
			invalid("Multi-cast MAC address is not allowed., Attribute: nic.macAddress")),
	)
}

func (c *call) checkNIC(v *vm, old, n *nic) error {
	passesThrough := n.profile != nil && n.profile.PassThrough == "enabled"
	connects := n.Plugged && (byID(v.nics, n.id) == nil || !old.Plugged || n.profile != old.profile)
	return cmp.Or(
		when(!v.is(up, down, imageLocked),
			conflict("Cannot %s a Network Interface when VM is not Down, Up or Image-Locked.", c.action())),
		when(!v.config.os().takesNIC(n.Interface),
			invalid("~ The network interface type is not compatible with the selected operating system.")),
		when(n.Name != old.Name && byName(v.nics, n.Name) != nil, conflict("Network interface name is already in use")),
		when(passesThrough != (n.Interface == "pci_passthrough"),
			conflict("~ The network interface type doesn't match the profile. "+
				"Virtual machine interface of type 'PCI Passthrough' "+
				"should have 'Passthrough' profile and vice versa.")),
		when(n.external() && n.Plugged && !n.Linked,
			invalid("~ Plugged and unlinked VM network interface with external network is not supported.")),
		when(connects && v.run.host != nil && v.run.host.missingNetworks(n) != nil, errNotOnHost),
	)
}

var errNotOnHost = conflict("The Network does not exist on the host the VM is running on.\n" +
	"Either add the Network to the Host, migrate the VM to a Host that has this Network, or add the vNic as unplugged.")

// unsync marks the NICs that go on running with the old settings of the profiles.
func (e *Engine) unsync(profiles ...*vnicProfile) {
	for _, v := range e.vms {
		for _, n := range v.nics {
			n.outOfSync = n.outOfSync || v.run.host != nil && n.Plugged && slices.Contains(profiles, n.profile)
		}
	}
}

func (c *call) addNIC(v *vm) error {
	n, err := c.mergeNIC(v, newNIC(&v.machine))
	if err := cmp.Or(c.mandatory("nic", "name"), err, v.checkSlots(&v.config, 1)); err != nil {
		return err
	}
	if n.MAC == "" {
		n.MAC = c.freeMAC()
	}
	if err := c.bindPorts(v.run.host, &n); err != nil {
		return err
	}
	v.nics = append(v.nics, &n)
	c.macs[n.MAC] = v
	return c.created(n.render(c))
}

func (c *call) updateNIC(v *vm, old *nic) error {
	n, err := c.mergeNIC(v, old)
	if err := cmp.Or(err, when(v.is(up) && old.Plugged && n.Plugged, checkLiveChange(old, &n))); err != nil {
		return err
	}
	if old.external() && (n.profile == nil || n.profile.network != old.profile.network) {
		c.releasePort(v, old)
	}
	if !old.Plugged {
		if err := c.bindPorts(v.run.host, &n); err != nil {
			return err
		}
	}
	n.outOfSync = n.outOfSync && n.Plugged && n.profile == old.profile
	delete(c.macs, old.MAC)
	*old, c.macs[n.MAC] = n, v
	return show(c, old)
}

func checkLiveChange(old, n *nic) error {
	rewired := n.profile != old.profile || n.Linked != old.Linked
	mirrors := func(n *nic) bool { return n.profile != nil && n.profile.PortMirroring }
	return cmp.Or(
		when(n.Interface != old.Interface || n.MAC != old.MAC || old.Interface == "pci_passthrough",
			conflict("~ Updating some of the properties is not supported while the interface is plugged into a running virtual machine. "+
				"Please un-plug the interface, update the properties, and then plug it back.")),
		when(rewired && (old.external() || n.external()),
			invalid("~ External network cannot be changed while plugged into a running virtual machine. Stop the VM or unplug the vNIC before editing.")),
		when(rewired && (mirrors(old) || mirrors(n)), conflict("~ Update is not possible when 'Port Mirroring' is set on the interface of a running virtual machine.")),
	)
}

// plugNIC returns the handler of activate or deactivate, which only set plugged.
func plugNIC(plugged string) func(*call, *vm, *nic) error {
	return func(c *call, v *vm, n *nic) error {
		c.body = wire.New("nic").Set("plugged", plugged)
		if err := c.updateNIC(v, n); err != nil {
			return err
		}
		return c.complete()
	}
}

func (c *call) removeNIC(v *vm, n *nic) error {
	if n.Plugged && !v.is(down, imageLocked) {
		return conflict("~ The VM Network Interface is plugged to a running VM.")
	}
	c.forgetNIC(v, n)
	return c.complete()
}

func (c *call) forgetNIC(v *vm, n *nic) {
	c.releasePort(v, n)
	v.nics = without(v.nics, n)
	delete(c.macs, n.MAC)
}
