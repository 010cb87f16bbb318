package nat

import (
	"terraform-provider-zvirt/resources"
)

// Resource is zvirt_router_nat.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_router_nat", Noun: "NAT rule", Schema: declared, Identity: []string{"router_id", "id"},
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importRule, Conflict: conflict,
}
