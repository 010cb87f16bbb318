package engine

import (
	"encoding/hex"
	"fmt"
	"maps"
	"net"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"terraform-provider-zvirt/simulator/wire"
)

// Guest is how the system inside a VM behaves. The zero value boots, obeys a
// shutdown, and reports an IPv4 and a link-local address for each connected NIC.
type Guest struct {
	IgnoresShutdown bool          // the VM returns from powering_down to up
	ShutdownDelay   time.Duration // added to the time in powering_down
	IgnoresHotPlug  bool          // of CPUs, memory and disks created in the VM

	RefusesSnapshots bool // its host fails those that are made while it runs

	FailsToBoot   bool
	FailsToBootIf func(Settings) bool // must not call the engine
	FailedBoots   int                 // how many of the next boots fail

	NoAgent    bool
	AgentDelay time.Duration // from up to the first report
	Reports    []Report      // replace the default addresses; the last one due holds
}

// Report is what a guest agent says from some time after the VM is up.
type Report struct {
	After time.Duration
	// Addresses are by the name of a NIC. Any other name, such as docker0, is
	// a device that only the guest knows.
	Addresses map[string][]string
}

// SetGuest sets the behaviour of the VM with that name, which need not exist yet.
// A name with * stands for all that match it and have no behaviour of their own.
func (e *Engine) SetGuest(vmName string, guest Guest) {
	defer e.lock()()
	e.guests[vmName] = &guest
}

func (e *Engine) guest(v *vm) *Guest {
	if guest := e.guests[v.Name]; guest != nil {
		return guest
	}
	for pattern, guest := range e.guests {
		if matches, _ := path.Match(pattern, v.Name); matches {
			return guest
		}
	}
	return &Guest{}
}

func (g *Guest) failsToBoot(s Settings) bool {
	if g.FailedBoots > 0 {
		g.FailedBoots--
		return true
	}
	return g.FailsToBoot || g.FailsToBootIf != nil && g.FailsToBootIf(s)
}

func (e *Engine) agentRuns(v *vm) bool {
	guest := e.guest(v)
	return !v.run.upSince.IsZero() && len(v.attachments) > 0 && !guest.NoAgent && time.Since(v.run.upSince) >= guest.AgentDelay
}

// device is a network interface as the guest sees it.
type device struct {
	name, mac string
	addresses []string
}

func (e *Engine) devices(v *vm) []device {
	if !e.agentRuns(v) {
		return nil
	}
	reports := e.guest(v).Reports
	var chosen map[string][]string
	for _, report := range reports {
		if time.Since(v.run.upSince) >= report.After {
			chosen = report.Addresses
		}
	}
	var devices []device
	for i, name := range slices.Sorted(maps.Keys(chosen)) {
		if byName(v.nics, name) == nil {
			devices = append(devices, device{name, fmt.Sprintf("02:42:ac:11:00:%02x", i), chosen[name]})
		}
	}
	for i, n := range filter(v.nics, func(n *nic) bool { return n.Plugged }) {
		d := device{fmt.Sprint("eth", i), n.MAC, chosen[n.Name]}
		if reports == nil && n.Linked && n.profile != nil {
			d.addresses = e.addresses(v, n, d.name)
		}
		devices = append(devices, d)
	}
	return devices
}

// addresses are the static ones that initialization set, or else a lease.
func (e *Engine) addresses(v *vm, n *nic, name string) []string {
	mac, _ := net.ParseMAC(n.MAC) // checked when it was stored
	addresses := []string{net.IPv4(10, mac[3], mac[4], mac[5]).String()}
	if n.external() {
		addresses[0] = e.leasedAddress(n)
	}
	if len(v.initRuns) > 0 {
		static := first(v.initRuns[len(v.initRuns)-1].NICs, func(c NICConfiguration) bool { return c.Name == name })
		if static.BootProtocol == "static" {
			addresses[0] = static.Address
		}
		if static.IPv6BootProtocol == "static" {
			addresses = append(addresses, static.IPv6Address)
		}
	}
	linkLocal := net.IP{0: 0xfe, 0x80, 8: mac[0] ^ 2, mac[1], mac[2], 0xff, 0xfe, mac[3], mac[4], mac[5]}
	return append(without(addresses, ""), linkLocal.String())
}

func (d device) render(v *object) *wire.Element {
	id := uuid.MustParse(hex.EncodeToString([]byte(d.name + d.mac)[:16])).String()
	o := newObject(v.path()+"/reporteddevices", id, d.name)
	e := o.ref("reported_device").Set("name", d.name).Set("description", "guest reported data")
	for _, address := range d.addresses {
		version := "v4"
		if strings.Contains(address, ":") {
			version = "v6"
		}
		e.At("ips").Add(wire.New("ip").Set("address", address).Set("version", version))
	}
	return e.Set("mac/address", d.mac).Set("type", "network")
}

// listDevices also serves the collection under a NIC, which holds them all.
func (c *call) listDevices(v *vm) error {
	return showEach(c, "reported_devices", c.devices(v), func(d device) *wire.Element { return d.render(&v.object).Add(v.ref("vm")) })
}
