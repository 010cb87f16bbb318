package site

import (
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/core/search"
)

var dataCenterFields = rest.Searchable(search.Fields[*model.DataCenter]{"status": rest.One(func(*model.DataCenter) string { return "up" })})

func updateDataCenter(c *rest.Call, d *model.DataCenter) error {
	updated := *d
	if err := rest.Merge(c.Body, &updated); err != nil {
		return err
	}
	*d = updated
	return rest.Show(c, d)
}
