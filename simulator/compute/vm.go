package compute

import (
	"strconv"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/core/search"
)

var errVMLocked = fault.Conflict("Cannot ^: VM is locked. Please try again in a few minutes.")

var vmFields = rest.Searchable(search.Fields[*model.VM]{
	"id":                     rest.IDField[*model.VM],
	"status":                 rest.One(func(v *model.VM) string { return string(v.Status) }),
	"cluster":                rest.One(func(v *model.VM) string { return v.Cluster.Name }),
	"datacenter":             rest.One(func(v *model.VM) string { return v.Cluster.DataCenter.Name }),
	"template.name":          rest.One(func(v *model.VM) string { return v.Template.Name }),
	"next_run_config_exists": rest.One(func(v *model.VM) string { return strconv.FormatBool(v.Next != nil) }),
	"tag":                    func(v *model.VM) []string { return model.NamesOf(model.WithAncestors(v.Tags)) },
	"pool": func(v *model.VM) []string {
		if v.Pool == nil {
			return nil
		}
		return []string{v.Pool.Name}
	},
	"host": func(v *model.VM) []string {
		if v.Run.Host == nil {
			return nil
		}
		return []string{v.Run.Host.Name}
	},
})

func showVM(c *rest.Call, v *model.VM) error {
	if c.Option("next_run") && v.Next != nil {
		return showWithPayload(c, v, v.Next)
	}
	return showWithPayload(c, v, &v.Config)
}
