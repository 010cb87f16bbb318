package quota

import (
	"terraform-provider-zvirt/resources"
)

// Resource is zvirt_quota.
var Resource = &resources.Resource[model]{
	Name: "zvirt_quota", Noun: "quota", Schema: declared, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importQuota, Conflict: conflict,
}
