package port

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
)

// engineNetwork returns the NIC's network if it is one of the SDN, and otherwise nil. That never changes for a profile,
// so the answer may be cached.
func (n NIC) engineNetwork(ctx context.Context, e Engine) (*network.Network, error) {
	if n.ProfileID == "" {
		return nil, nil
	}
	network, err := e.Networks.OfProfile(ctx, n.ProfileID)
	if errors.Is(err, client.ErrNotFound) {
		return nil, errors.New("this user cannot see the network of vNIC profile " + n.ProfileID)
	} else if err != nil || network.ExternalProvider == nil {
		return nil, err
	}
	return network, nil
}

var errNoSDN = client.Invalid("sdn_port", "is only for a NIC on an SDN network. "+
	"Give the NIC such a vnic_profile_id, as that of a zvirt_sdn_network, or remove sdn_port")

// networkID returns the SDN's id of the NIC's network. The engine shows only its name, so among namesakes the port or the subnet decides.
func (n NIC) networkID(ctx context.Context, e Engine, port Port) (string, error) {
	network, err := n.engineNetwork(ctx, e)
	if err != nil {
		return "", err
	} else if network == nil {
		return "", errNoSDN
	}
	named, err := e.SDN.Networks(ctx, client.Value(network.Name))
	if err != nil {
		return "", err
	} else if len(named) == 1 {
		return named[0].ID, nil
	}
	if n.ID != "" {
		if existing, err := e.SDN.NICPort(ctx, n.ID); !errors.Is(err, client.ErrNotFound) {
			return existing.NetworkID, err
		}
	}
	if port.FixedIP.IsNull() {
		return "", fmt.Errorf("%d networks of the SDN are named %q, as the NIC's is in the engine. "+
			"Set fixed_ip, or make the names agree and unique", len(named), client.Value(network.Name))
	}
	return "", nil
}
