package router

import (
	"terraform-provider-zvirt/resources"
)

// Resource is zvirt_router.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_router", Noun: "router", Schema: declared,
	Memo:     func(m *Model) any { return &m.memo },
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importRouter, Conflict: conflict, Upgrade: upgrade,
}
