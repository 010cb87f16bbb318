package compute

import (
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

func listFilterParameters(c *rest.Call, _ *model.VM, n *model.NIC) error {
	return rest.ShowAll(c, "network_filter_parameters", n.Parameters)
}

// addFilterParameter does not mark a running NIC as out of sync, though it gets the parameter only when it is next plugged.
func addFilterParameter(c *rest.Call, _ *model.VM, n *model.NIC) error {
	p := &model.FilterParameter{
		Object: model.NewObject(n.Path()+"/networkfilterparameters", "", c.Body.Get("name")), Value: c.Body.Get("value"),
	}
	n.Parameters = append(slices.Clone(n.Parameters), p)
	return c.Created(p.Render(c.Caller))
}

func removeFilterParameter(c *rest.Call, _ *model.VM, n *model.NIC) error {
	p := model.ByID(n.Parameters, c.IDs[2])
	if p == nil {
		return fault.Invalid("~ The filter parameter does not exist.")
	}
	n.Parameters = pick.Without(n.Parameters, p)
	return c.Complete()
}
