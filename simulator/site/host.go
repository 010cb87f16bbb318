package site

import (
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/core/search"
)

var hostFields = rest.Searchable(search.Fields[*model.Host]{
	"id":         rest.IDField[*model.Host],
	"address":    rest.One(func(h *model.Host) string { return h.Address }),
	"status":     rest.One(func(h *model.Host) string { return h.Status }),
	"cluster":    rest.One(func(h *model.Host) string { return h.Cluster.Name }),
	"datacenter": rest.One(func(h *model.Host) string { return h.Cluster.DataCenter.Name }),
})
