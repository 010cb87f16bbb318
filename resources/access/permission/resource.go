// Package permission is zvirt_permission.
package permission

import (
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Permissions access.Permissions
	Principals  access.Principals
}

// Resource is zvirt_permission.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_permission", Noun: "permission", Schema: declared, Identity: schema.FieldsOf(attr.ObjectType, attr.ObjectID, attr.ID),
	Validate: validate,
	Read:     read, Create: create, Update: update, Delete: remove,
	Import: importPermission, Conflict: conflict,
}
