package permission

import (
	"terraform-provider-zvirt/resources"
)

// Resource is zvirt_permission.
var Resource = &resources.Resource[model]{
	Name: "zvirt_permission", Noun: "permission", Schema: declared, Identity: []string{"object_type", "object_id", "id"},
	Validate: validate,
	Read:     read, Create: create, Update: update, Delete: remove,
	Import: importPermission, Conflict: conflict,
}
