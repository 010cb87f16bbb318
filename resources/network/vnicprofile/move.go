package vnicprofile

var moves = map[string]func([]byte) (model, error){"ovirt_vnic_profile": fromOVirt}

// fromOVirt keeps what names the profile. The refresh reads the rest.
func fromOVirt(raw []byte) (model, error) {
	return declared.Pick(declared.Decode(raw), attr.ID, attr.Name, attr.NetworkID), nil
}
