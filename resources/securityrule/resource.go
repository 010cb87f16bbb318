package securityrule

import (
	"terraform-provider-zvirt/resources"
)

// Resource is zvirt_security_group_rule.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_security_group_rule", Noun: "security group rule", Schema: declared,
	Plan: plan,
	Read: read, Create: create, Delete: remove,
	Import: importRule, Conflict: conflict,
}
