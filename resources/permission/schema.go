package permission

import (
	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// everyone is the one group that is in no directory.
const everyone = "Everyone"

type model struct {
	resources.Meta
	RoleID                                    schema.String
	PrincipalType, PrincipalID, PrincipalName schema.String
	ObjectType, ObjectID                      schema.String
}

var declared = resources.Declare("Grants a role to a user or a group, on an object and all that it contains. "+
	"Creating a grant that the object has already is an error, so that destroy never takes away what someone else gave.", func(m *model) []*schema.Attribute {
	return []*schema.Attribute{
		schema.Attr(&m.RoleID, "role_id", "The role.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.PrincipalType, "principal_type", "Who gets the role.", schema.Required, schema.Replace, schema.OneOf(string(client.User), string(client.Group))),
		schema.Attr(&m.PrincipalID, "principal_id", "The id of a user or group that is registered with the engine. Give this or `principal_name`.", schema.Inherited, schema.Replace, schema.UUID),
		schema.Attr(&m.PrincipalName, "principal_name", "The user or group as `NAME@DIRECTORY`, such as `dev@internal-authz`, or `Everyone`. "+
			"One that the engine does not know yet is registered from the directory, and stays registered after destroy.", schema.Inherited, schema.Replace, schema.MaxLength(512), schema.Text,
			schema.Matches(everyone+`|[^*"]+@[^*"@\s]+`, "must be NAME@DIRECTORY, such as dev@internal-authz, without wildcards or quotes")),
		schema.Attr(&m.ObjectType, "object_type", "What the role is granted on.", schema.Required, schema.Replace, schema.OneOf(client.SecurableTypes()...)),
		schema.Attr(&m.ObjectID, "object_id", "The object's id. Leave it out for `system`.", schema.Inherited, schema.Replace, schema.UUID),
	}
})

func validate(config model, d *schema.Diagnostics) {
	if config.PrincipalID.IsNull() && config.PrincipalName.IsNull() {
		d.Errorf(schema.At("principal_name"), "Nobody to grant it to", "Set principal_name or principal_id.")
	}
	if config.PrincipalName.Get() == everyone && config.kind() == client.User {
		d.Errorf(schema.At("principal_type"), "Everyone is a group", `Set principal_type = "group".`)
	}
	switch isSystem := config.ObjectType.Get() == client.SystemType; {
	case isSystem && config.ObjectID.Or(client.SystemID) != client.SystemID:
		d.Errorf(schema.At("object_id"), "The system is no single object", "A grant on the system holds for everything. Remove object_id, or set the object's own type.")
	case !isSystem && config.ObjectType.IsKnown() && config.ObjectID.IsNull():
		d.Errorf(schema.At("object_id"), "Missing object", "Set object_id to the id of the %s.", config.ObjectType.Get())
	}
}

func (m model) kind() client.PrincipalKind { return client.PrincipalKind(m.PrincipalType.Get()) }

func (m model) object() client.Securable {
	if m.ObjectType.Get() == client.SystemType {
		return client.Securable{Type: client.SystemType, ID: client.SystemID}
	}
	return client.Securable{Type: m.ObjectType.Get(), ID: m.ObjectID.Get()}
}

func (m model) grantTo(holder *client.Principal) client.Permission {
	grant := client.Permission{Role: &client.Ref{ID: m.RoleID.Get()}}
	if m.kind() == client.User {
		grant.User = &client.Ref{ID: holder.ID}
	} else {
		grant.Group = &client.Ref{ID: holder.ID}
	}
	return grant
}
