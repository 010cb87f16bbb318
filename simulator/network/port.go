package network

import (
	"net/http"
	"strings"

	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

// securityGroups is the profile's custom property that overwrites a port's groups.
const securityGroups = "SecurityGroups"

type sdnPort struct {
	ID        string    `json:"id,omitempty"`
	Name      string    `json:"name,omitempty"`
	NetworkID string    `json:"network_id,omitempty"`
	DeviceID  string    `json:"device_id,omitempty"`
	Owner     string    `json:"device_owner,omitempty"`
	MAC       string    `json:"mac_address,omitempty"`
	Host      string    `json:"binding:host_id,omitempty"`
	Enabled   bool      `json:"admin_state_up,omitempty"`
	Groups    *[]string `json:"security_groups,omitempty"`
	FixedIPs  []struct {
		Address string `json:"ip_address"`
	} `json:"fixed_ips,omitempty"`
}

func portOf(store *model.Store, n *model.NIC) (sdnPort, error) {
	var reply envelope
	err := callSDN(store, http.MethodGet, "ports", nil, &reply)
	return pick.First(reply.Ports, func(p sdnPort) bool { return p.Owner == "oVirt" && p.DeviceID == n.ID }), err
}

// BindPorts gives each plugged NIC on an external network a port on h, if there is a host.
func BindPorts(c *rest.Call, h *model.Host, nics ...*model.NIC) error {
	for _, n := range nics {
		if h != nil && n.Plugged && n.External() {
			if err := bindPort(c, h, n); err != nil {
				return err
			}
		}
	}
	return nil
}

// bindPort adopts a port that is there. Its update leaves the address out, so a fixed one is lost.
func bindPort(c *rest.Call, h *model.Host, n *model.NIC) error {
	port, err := portOf(c.Store, n)
	if err != nil {
		return err
	}
	method, path, request := http.MethodPut, "ports/"+port.ID, sdnPort{MAC: n.MAC, Host: h.ID}
	if port.ID == "" {
		method, path = http.MethodPost, "ports"
		request.Name, request.NetworkID = n.Name, n.Profile.Network.ExternalID
		request.DeviceID, request.Owner, request.Enabled = n.ID, "oVirt", true
	}
	property := pick.First(n.Profile.CustomProperties, func(p model.Property) bool { return p.Name == securityGroups })
	if property.Name != "" && c.Action() != "migrate" {
		request.Groups = new(append([]string{}, strings.Fields(strings.ReplaceAll(property.Value, ",", " "))...))
	}
	return callSDN(c.Store, method, path, envelope{Port: &request}, nil)
}

// LeasedAddress is what the SDN's DHCP gives a NIC now.
func LeasedAddress(store *model.Store, n *model.NIC) string {
	if port, _ := portOf(store, n); len(port.FixedIPs) > 0 { // without an SDN there is no lease
		return port.FixedIPs[0].Address
	}
	return ""
}

// ReleasePort only logs an event if it fails.
func ReleasePort(c *rest.Call, v *model.VM, n *model.NIC) {
	if !n.External() {
		return
	}
	port, err := portOf(c.Store, n)
	if port.ID != "" {
		err = callSDN(c.Store, http.MethodDelete, "ports/"+port.ID, nil, nil)
	}
	if err != nil {
		c.Warn(1149, v, "Failed to remove vNIC "+n.Name+" from external network provider ovirt-provider-ovn. "+
			"The vNIC can be identified on the provider by device id "+n.ID+".")
	}
}
