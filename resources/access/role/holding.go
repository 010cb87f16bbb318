package role

import (
	"context"
	"fmt"

	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lifecycle"
)

func users(ctx context.Context, e engine, m model) (users []lifecycle.User, err error) {
	grants, err := e.Permissions.All(ctx)
	for _, grant := range grants {
		if grant.Role.RefID() == m.ID.Get() {
			users = append(users, lifecycle.User{ID: grant.ID, Label: fmt.Sprintf("permission %s of %s", grant.ID, grant.Holder)})
		}
	}
	return users, err
}

func rename(ctx context.Context, e engine, m model, name string) error {
	return e.Roles.Update(ctx, m.ID.Get(), access.Role{Name: &name})
}
