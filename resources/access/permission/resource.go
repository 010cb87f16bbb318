// Package permission is zvirt_permission.
package permission

import (
	"terraform-provider-zvirt/client"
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
	Uses: uses, Disposable: true,
	Import: importPermission, Conflict: conflict,
}

// everyone is the one group that is in no directory.
const everyone = "Everyone"

type model struct {
	lifecycle.Meta
	RoleID                                    schema.String
	PrincipalType, PrincipalID, PrincipalName schema.String
	ObjectType, ObjectID                      schema.String
}

var declared = lifecycle.Declare("Grants a role to a user or a group, on an object and all that it contains. "+
	"Creating a grant that the object has already is an error, so that destroy never takes away what someone else gave.",
	func(m *model) schema.Fields {
		return schema.Fields{
			schema.Attr(&m.RoleID, "role_id", "The role.", schema.Required, schema.Replace, schema.UUID),
			schema.Attr(&m.PrincipalType, "principal_type", "Who gets the role.",
				schema.Required, schema.Replace, schema.OneOf(string(access.User), string(access.Group))),
			schema.Attr(&m.PrincipalID, "principal_id", "The id of a user or group that is registered with the engine. "+
				"Give this or `principal_name`.", schema.Inherited, schema.Replace, schema.UUID),
			schema.Attr(&m.PrincipalName, "principal_name",
				"The user or group as `NAME@DIRECTORY`, such as `dev@internal-authz`, or `Everyone`. "+
					"One that the engine does not know yet is registered from the directory, and stays registered after destroy.",
				schema.Inherited, schema.Replace, schema.MaxLength(512), schema.Text,
				schema.Matches(everyone+`|[^*"]+@[^*"@\s]+`,
					"must be NAME@DIRECTORY, such as dev@internal-authz, without wildcards or quotes")),
			schema.Attr(&m.ObjectType, "object_type", "What the role is granted on.",
				schema.Required, schema.Replace, schema.OneOf(access.SecurableTypes()...)),
			schema.Attr(&m.ObjectID, "object_id", "The object's id. Leave it out for `system`.",
				schema.Inherited, schema.Replace, schema.UUID),
		}
	})

var attr = declared.Fields

func validate(config model, d *schema.Diagnostics) {
	if config.PrincipalID.IsNull() && config.PrincipalName.IsNull() {
		d.Errorf(attr.PrincipalName, "Nobody to grant it to", "Set principal_name or principal_id.")
	}
	if config.PrincipalName.Get() == everyone && config.kind() == access.User {
		d.Errorf(attr.PrincipalType, "Everyone is a group", `Set principal_type = "group".`)
	}
	switch isSystem := config.ObjectType.Get() == access.SystemType; {
	case isSystem && config.ObjectID.Or(access.SystemID) != access.SystemID:
		d.Errorf(attr.ObjectID, "The system is no single object",
			"A grant on the system holds for everything. Remove object_id, or set the object's own type.")
	case !isSystem && config.ObjectType.IsKnown() && config.ObjectID.IsNull():
		d.Errorf(attr.ObjectID, "Missing object", "Set object_id to the id of the %s.", config.ObjectType.Get())
	}
}

func (m model) kind() access.PrincipalKind { return access.PrincipalKind(m.PrincipalType.Get()) }

func (m model) object() access.Securable {
	if m.ObjectType.Get() == access.SystemType {
		return access.Securable{Type: access.SystemType, ID: access.SystemID}
	}
	return access.Securable{Type: m.ObjectType.Get(), ID: m.ObjectID.Get()}
}

func (m model) grantTo(holder *access.Principal) access.Permission {
	grant := access.Permission{Role: &client.Ref{ID: m.RoleID.Get()}}
	if m.kind() == access.User {
		grant.User = &client.Ref{ID: holder.ID}
	} else {
		grant.Group = &client.Ref{ID: holder.ID}
	}
	return grant
}
