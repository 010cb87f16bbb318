package securitygroup

import (
	"terraform-provider-zvirt/resources"
)

// Resource is zvirt_security_group.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_security_group", Noun: "security group", Schema: declared,
	Memo:     func(m *Model) any { return &m.memo },
	Validate: validate, Plan: plan,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importGroup, Conflict: conflict,
}
