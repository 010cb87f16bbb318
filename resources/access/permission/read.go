package permission

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

const importForm = "OBJECT_TYPE/OBJECT_ID/PERMISSION_ID"

// read asks for the holder's name only once. A grant never changes, and outlives a rename in the directory.
func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	m := r.Prior
	grant, err := e.Permissions.Get(ctx, m.ID.Get())
	if err != nil {
		return m, err
	}
	m.RoleID, m.PrincipalID, m.ObjectID = schema.Known(grant.Role.RefID()), schema.Known(grant.HolderID()), schema.Known(m.object().ID)
	if !m.PrincipalType.IsKnown() {
		m.PrincipalType = schema.Known(string(access.Group))
		if grant.User != nil {
			m.PrincipalType = schema.Known(string(access.User))
		}
	}
	if m.PrincipalName.IsKnown() {
		return m, nil
	}
	holder, err := registered(ctx, e, m)
	if errors.Is(err, client.ErrNotFound) { // hidden from this user, which does not make the grant gone
		return m, nil
	}
	m.PrincipalName = schema.NonZero(client.Value(holder).FullName())
	return m, lifecycle.While("reading its holder", err)
}

// importPermission refuses an inherited grant, which the engine lists on the object, and would delete through it.
func importPermission(ctx context.Context, e engine, id string) (m model, err error) {
	if grant, short := strings.CutPrefix(id, access.SystemType+"/"); short && schema.IsUUID(grant) {
		id = access.SystemType + "/" + access.SystemID + "/" + grant
	}
	parts, err := lookup.SplitID(id, importForm)
	if err != nil {
		return m, err
	}
	if !slices.Contains(access.SecurableTypes(), parts[0]) {
		return m, fmt.Errorf("in %s, the type must be one of %s", importForm, strings.Join(access.SecurableTypes(), ", "))
	}
	m.ObjectType, m.ObjectID, m.ID = schema.Known(parts[0]), schema.Known(parts[1]), schema.Known(parts[2])
	_, err = e.Permissions.OwnGrant(ctx, m.object(), func(p access.Permission) bool { return p.ID == m.ID.Get() })
	if errors.Is(err, client.ErrNotFound) {
		err = noOwnGrantError(parts[0] + " " + parts[1])
	}
	return m, err
}

// noOwnGrantError counts as not found, since a create looks for the grant in its way while that is being revoked.
type noOwnGrantError string

func (object noOwnGrantError) Error() string {
	return string(object) + " has no such grant of its own. One that it inherits is imported from the object that it was made on"
}

func (noOwnGrantError) Unwrap() error { return client.ErrNotFound }

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	object := planned.object()
	if object.Type == "" || object.ID == "" || planned.kind() == "" {
		return "", nil
	}
	holder, err := registered(ctx, e, planned)
	if err != nil {
		return lookup.Taken("", err)
	}
	grant, err := e.Permissions.SameGrant(ctx, object, planned.grantTo(holder))
	return lookup.Taken(object.Type+"/"+object.ID+"/"+client.Value(grant).ID, err)
}
