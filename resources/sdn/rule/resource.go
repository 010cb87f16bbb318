// Package rule is zvirt_security_group_rule.
package rule

import (
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
)

type engine struct{ SDN *sdn.Client }

// Resource is zvirt_security_group_rule.
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_security_group_rule", Noun: "security group rule", Schema: declared,
	Plan: plan,
	Read: read, Create: create, Delete: remove,
	Import: importRule, Conflict: conflict,
}
