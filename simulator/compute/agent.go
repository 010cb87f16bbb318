package compute

import (
	"encoding/hex"
	"fmt"
	"maps"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/network"
	"terraform-provider-zvirt/simulator/wire"
)

// ReportedDevices are what the guest's agent reports by now. Nothing takes them from a VM that goes down.
func ReportedDevices(store *model.Store, v *model.VM) []model.ReportedDevice {
	if v.Is(model.VMDown) {
		return v.LastReport
	}
	if !store.AgentRuns(v) {
		return nil
	}
	reports := store.Guest(v).Reports
	var chosen map[string][]string
	for _, report := range reports {
		if time.Since(v.Run.UpSince) >= report.After {
			chosen = report.Addresses
		}
	}
	var devices []model.ReportedDevice
	for i, name := range slices.Sorted(maps.Keys(chosen)) {
		if model.ByName(v.NICs, name) == nil {
			devices = append(devices, model.ReportedDevice{Name: name, Mac: fmt.Sprintf("02:42:ac:11:00:%02x", i), Addresses: chosen[name]})
		}
	}
	for i, n := range pick.All(v.NICs, func(n *model.NIC) bool { return n.Plugged }) {
		d := model.ReportedDevice{Name: fmt.Sprint("eth", i), Mac: n.MAC, Addresses: chosen[n.Name]}
		if reports == nil && n.Linked && n.Profile != nil {
			d.Addresses = addressesOf(store, v, n, d.Name)
		}
		devices = append(devices, d)
	}
	return devices
}

// addressesOf are the static ones that initialization set, or else a lease.
func addressesOf(store *model.Store, v *model.VM, n *model.NIC, name string) []string {
	mac, _ := net.ParseMAC(n.MAC) // checked when it was stored
	addresses := []string{net.IPv4(10, mac[3], mac[4], mac[5]).String()}
	if n.External() {
		addresses[0] = network.LeasedAddress(store, n)
	}
	if len(v.InitRuns) > 0 {
		static := pick.First(v.InitRuns[len(v.InitRuns)-1].NICs, func(c model.NICConfiguration) bool { return c.Name == name })
		if static.BootProtocol == "static" {
			addresses[0] = static.Address
		}
		if static.IPv6BootProtocol == "static" {
			addresses = append(addresses, static.IPv6Address)
		}
	}
	linkLocal := net.IP{0: 0xfe, 0x80, 8: mac[0] ^ 2, mac[1], mac[2], 0xff, 0xfe, mac[3], mac[4], mac[5]}
	return append(pick.Without(addresses, ""), linkLocal.String())
}

func renderDevice(d model.ReportedDevice, v *model.Object) *wire.Element {
	id := uuid.MustParse(hex.EncodeToString([]byte(d.Name + d.Mac)[:16])).String()
	o := model.NewObject(v.Path()+"/reporteddevices", id, d.Name)
	e := o.Ref("reported_device").Set("name", d.Name).Set("description", "guest reported data")
	for _, address := range d.Addresses {
		version := "v4"
		if strings.Contains(address, ":") {
			version = "v6"
		}
		e.At("ips").Add(wire.New("ip").Set("address", address).Set("version", version))
	}
	return e.Set("mac/address", d.Mac).Set("type", "network")
}

// listDevices also serves the collection under a NIC, which holds them all.
func listDevices(c *rest.Call, v *model.VM) error {
	return rest.ShowEach(c, "reported_devices", ReportedDevices(c.Store, v), func(d model.ReportedDevice) *wire.Element {
		return renderDevice(d, &v.Object).Add(v.Ref("vm"))
	})
}
