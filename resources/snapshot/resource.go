package snapshot

import (
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// Resource is zvirt_snapshot.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_snapshot", Noun: "snapshot", Schema: declared, Identity: []string{"vm_id", "id"}, HoldsData: true,
	Status: func(m *Model) *schema.String { return &m.Status },
	Plan:   plan, Check: check,
	Read: read, Create: create, Update: finish, Delete: remove,
	Import: importSnapshot,
}
