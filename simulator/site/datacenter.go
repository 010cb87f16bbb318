package site

import (
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/core/search"
)

func dataCenterFields(store *model.Store) search.Fields[*model.DataCenter] {
	return rest.Searchable(search.Fields[*model.DataCenter]{"status": rest.One(store.StatusOf)})
}
