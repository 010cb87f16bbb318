package vm

import (
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// Resource is zvirt_vm.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_vm", Noun: "VM", Schema: declared, HoldsData: true,
	Memo:     func(m *Model) any { return &m.memo },
	Status:   func(m *Model) *schema.String { return &m.Status },
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importVM, Conflict: conflict, Upgrade: upgrade, Moves: moves,
}
