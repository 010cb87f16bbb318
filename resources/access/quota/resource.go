// Package quota is zvirt_quota.
package quota

import (
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
)

type engine struct {
	DataCenters site.DataCenters
	Quotas      access.Quotas
}

// Resource is zvirt_quota.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_quota", Noun: "quota", Schema: declared, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importQuota, Conflict: conflict,
}
