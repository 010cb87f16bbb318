package sdn

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

const (
	networkName     = "ovirt_network_name"
	networkSecurity = "ovirt_port_security"
	excludedIPs     = "exclude_ips"
	defaultMTU      = "1442"
	localnetType    = "localnet"
	highestVLAN     = 4095
)

type networkInput struct {
	Name     string      `json:"name"`
	MTU      json.Number `json:"mtu"`
	Secured  *bool       `json:"port_security_enabled"`
	Type     string      `json:"provider:network_type"`
	Physical string      `json:"provider:physical_network"`
	VLAN     json.Number `json:"provider:segmentation_id"`
}

func decodeNetwork(in input) (n networkInput, err error) {
	switch err := in.decode(&n); {
	case err != nil:
		return n, badRequest("%v", err)
	case n.Type != "" && n.Type != "flat" && n.Type != "vlan":
		return n, badRequest("provider:network_type [%s] is not supported", n.Type)
	case (n.Type == "") != (n.Physical == ""), (n.Type == "vlan") != (n.VLAN != ""):
		return n, badRequest("provider:network_type, provider:physical_network and provider:segmentation_id do not agree")
	}
	return n, nil
}

func (db *state) network(id string) (*switchRow, error) {
	if network := db.switches[strings.ToLower(id)]; network != nil {
		return network, nil
	}
	return nil, notFound("Cannot find Logical_Switch with name=%s", id)
}

func (db *state) localnet(network *switchRow) *portRow {
	return db.ports.find(func(port *portRow) bool {
		return port.Type == localnetType && slices.Contains(network.Ports, port.UUID)
	})
}

func (n *switchRow) name() string  { return cmp.Or(n.ExternalIDs[networkName], n.Name) }
func (n *switchRow) secured() bool { return n.ExternalIDs[networkSecurity] != "false" }

func (n *switchRow) mtu() int {
	mtu, _ := strconv.Atoi(cmp.Or(n.ExternalIDs["mtu"], defaultMTU))
	return mtu
}

func (db *state) renderNetwork(network *switchRow) (object, error) {
	out := object{
		"id": network.UUID, "name": network.name(), "tenant_id": tenantID, "status": "ACTIVE",
		"port_security_enabled": network.secured(), "mtu": network.mtu(),
	}
	if link := db.localnet(network); link != nil {
		out["provider:physical_network"], out["provider:network_type"] = link.Options["network_name"], "flat"
		if link.Tag != nil {
			out["provider:segmentation_id"], out["provider:network_type"] = *link.Tag, "vlan"
		}
	}
	return out, nil
}

func (db *state) listNetworks() ([]object, error) {
	return renderAll(db.switches.all(), db.renderNetwork)
}

func (db *state) readNetwork(id string) (object, error) {
	network, err := db.network(id)
	if err != nil {
		return nil, err
	}
	return db.renderNetwork(network)
}

func (db *state) createNetwork(in input) (object, error) {
	if !in.has("name") {
		return nil, badRequest("Network name is a required parameter")
	}
	wanted, err := decodeNetwork(in)
	if err != nil {
		return nil, err
	}
	id := uuid.NewString()
	db.switches[id] = &switchRow{UUID: id, Name: "ovirt-" + wanted.Name + "-" + uuid.NewString(), ExternalIDs: map[string]string{}}
	return db.updateNetwork(id, in)
}

func (db *state) updateNetwork(id string, in input) (object, error) {
	wanted, err := decodeNetwork(in)
	if err != nil {
		return nil, err
	}
	network, err := db.network(id)
	if err != nil {
		return nil, err
	}
	setIfGiven(network.ExternalIDs, networkName, wanted.Name)
	setIfGiven(network.ExternalIDs, "mtu", wanted.MTU.String())
	if wanted.Secured != nil {
		network.ExternalIDs[networkSecurity] = strconv.FormatBool(*wanted.Secured)
	}
	db.setLink(network, wanted)
	return db.renderNetwork(network)
}

// setLink removes a link that is not restated, and never clears a VLAN tag.
func (db *state) setLink(network *switchRow, wanted networkInput) {
	link := db.localnet(network)
	if wanted.Physical == "" {
		if link != nil {
			db.dropPort(link)
		}
		return
	}
	if link == nil {
		link = db.newPort(network, "localnet_port")
		link.Type, link.Addresses = localnetType, []string{unknownAddress}
	}
	link.Options["network_name"] = wanted.Physical
	if tag, _ := strconv.Atoi(wanted.VLAN.String()); tag > 0 && tag <= highestVLAN {
		link.Tag = &tag
	}
}

func (db *state) deleteNetwork(id string) error {
	network, err := db.network(id)
	if err != nil {
		return err
	}
	for _, port := range db.ports.pick(network.Ports) {
		if port.Type != localnetType {
			return badRequest("Unable to delete network %s. Ports exist for the network", id)
		}
	}
	if subnet := db.subnetOf(network); subnet != nil {
		delete(db.subnets, subnet.UUID)
	}
	delete(db.switches, network.UUID)
	return nil
}
