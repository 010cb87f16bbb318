package compute

import (
	"context"
	"encoding/xml"
	"slices"

	"terraform-provider-zvirt/client"
)

// FilterParameter is a value that a NIC gives to the network filter of its profile. Names can repeat.
type FilterParameter struct {
	XMLName xml.Name `xml:"network_filter_parameter"`
	ID      string   `xml:"id,attr,omitempty"`
	Name    string   `xml:"name"`
	Value   string   `xml:"value"`
}

func (p FilterParameter) says(other FilterParameter) bool {
	return p.Name == other.Name && p.Value == other.Value
}

// FilterParameters lists those of a NIC.
func (c NICs) FilterParameters(ctx context.Context, vmID, id string) ([]FilterParameter, error) {
	return client.List[FilterParameter](ctx, c, client.Path("vms", vmID, "nics", id, "networkfilterparameters"), nil)
}

// SetFilterParameters gives a NIC these and no others. A running VM gets them when the NIC is next plugged in.
func (c NICs) SetFilterParameters(ctx context.Context, vmID, id string, want []FilterParameter) error {
	path := client.Path("vms", vmID, "nics", id, "networkfilterparameters")
	have, err := c.FilterParameters(ctx, vmID, id)
	shows := func(parameter FilterParameter, isThere bool) client.Landed {
		return func(ctx context.Context) (bool, error) {
			now, err := c.FilterParameters(ctx, vmID, id)
			return slices.ContainsFunc(now, parameter.says) == isThere, err
		}
	}
	for _, parameter := range want {
		if err == nil && !slices.ContainsFunc(have, parameter.says) {
			err = client.Post(ctx, c, path, parameter, shows(parameter, true))
		}
	}
	for _, parameter := range have {
		if err == nil && !slices.ContainsFunc(want, parameter.says) {
			err = client.Delete(ctx, c, client.Path("vms", vmID, "nics", id, "networkfilterparameters", parameter.ID), nil,
				shows(parameter, false))
		}
	}
	return err
}
