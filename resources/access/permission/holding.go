package permission

import (
	"terraform-provider-zvirt/resources/access/role"
	"terraform-provider-zvirt/resources/lifecycle"
)

func uses(m model) []lifecycle.Use {
	return []lifecycle.Use{{ID: m.ObjectID, At: attr.ObjectID}, {ID: m.RoleID, At: attr.RoleID, Of: role.Resource}}
}
