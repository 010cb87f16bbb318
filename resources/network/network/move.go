package network

var moves = map[string]func([]byte) (model, error){"ovirt_network": fromOVirt}

// fromOVirt keeps what names the network. The refresh reads the rest.
func fromOVirt(raw []byte) (model, error) {
	return declared.Pick(declared.Decode(raw), attr.ID, attr.Name, attr.DataCenterID), nil
}
