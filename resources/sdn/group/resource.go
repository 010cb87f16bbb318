// Package group is zvirt_security_group, with its data source.
package group

import (
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
)

type engine struct{ SDN *sdn.Client }

// Resource is zvirt_security_group.
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_security_group", Noun: "security group", Schema: declared,
	Memo:     func(m *Model) any { return &m.memo },
	Validate: validate, Plan: plan,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importGroup, Conflict: conflict,
}
