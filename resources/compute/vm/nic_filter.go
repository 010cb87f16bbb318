package vm

import (
	"context"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// FilterParameter is an element of a NIC's filter_parameters.
type FilterParameter struct{ Name, Value schema.String }

var filterParameterSchema = schema.Declare("", func(p *FilterParameter) schema.Fields {
	return schema.Fields{
		schema.Attr(&p.Name, "name", "The name, which can repeat.", schema.Required,
			schema.Matches(`\w{1,255}`, `must be Latin letters, digits and "_", such as IP`)),
		schema.Attr(&p.Value, "value", "The value.", schema.Required,
			schema.Matches(`[\w.:]{1,255}`, `must be Latin letters, digits, "_", "." and ":", such as 192.0.2.10`)),
	}
})

func filterParametersOf(ctx context.Context, e engine, vmID string, nic NIC) (schema.Set[FilterParameter], error) {
	stored, err := e.NICs.FilterParameters(ctx, vmID, nic.ID.Get())
	var parameters []FilterParameter
	isListed := map[FilterParameter]bool{}
	for _, each := range stored {
		if parameter := (FilterParameter{schema.Known(each.Name), schema.Known(each.Value)}); !isListed[parameter] {
			parameters, isListed[parameter] = append(parameters, parameter), true
		}
	}
	return schema.SetOf(parameters), lifecycle.While("reading its filter parameters", err)
}

// observeFilterParameters costs a request for each NIC that manages them.
func observeFilterParameters(ctx context.Context, e engine, m *Model, vmID string, r *lifecycle.Read[Model]) (err error) {
	for name, nic := range m.NICs.Items() {
		if r.Prior.NICs.Items()[name].FilterParameters.IsNull() && r.Fill != schema.FillAll {
			continue
		}
		if nic.FilterParameters, err = filterParametersOf(ctx, e, vmID, nic); err != nil {
			return onNIC("reading", name, err)
		}
		m.NICs = m.NICs.With(name, nic)
	}
	return nil
}

func (j nicEditor) setFilterParameters(ctx context.Context, id string, want schema.Set[FilterParameter]) error {
	if !want.IsKnown() {
		return nil
	}
	var parameters []compute.FilterParameter
	for _, each := range want.Items() {
		parameters = append(parameters, compute.FilterParameter{Name: each.Name.Get(), Value: each.Value.Get()})
	}
	return lifecycle.While("setting its filter parameters", j.NICs.SetFilterParameters(ctx, j.id, id, parameters))
}
