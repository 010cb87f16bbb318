package permission

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

const importForm = "OBJECT_TYPE/OBJECT_ID/PERMISSION_ID"

// read asks for the holder's name only once. A grant never changes, and outlives a rename in the directory.
func read(ctx context.Context, engine *resources.Engine, r *resources.Read[model]) (model, error) {
	m := r.Prior
	grant, err := engine.Permission(ctx, m.ID.Get())
	if err != nil {
		return m, err
	}
	m.RoleID, m.PrincipalID, m.ObjectID = schema.Known(grant.Role.RefID()), schema.Known(grant.HolderID()), schema.Known(m.object().ID)
	if !m.PrincipalType.IsKnown() {
		m.PrincipalType = schema.Known(string(client.Group))
		if grant.User != nil {
			m.PrincipalType = schema.Known(string(client.User))
		}
	}
	if m.PrincipalName.IsKnown() {
		return m, nil
	}
	holder, err := registered(ctx, engine, m)
	if errors.Is(err, client.ErrNotFound) { // hidden from this user, which does not make the grant gone
		return m, nil
	}
	m.PrincipalName = schema.NonZero(client.Value(holder).FullName())
	return m, resources.While("reading its holder", err)
}

// importPermission refuses an inherited grant, which the engine lists on the object, and would delete through it.
func importPermission(ctx context.Context, engine *resources.Engine, id string) (m model, err error) {
	if grant, short := strings.CutPrefix(id, client.SystemType+"/"); short && schema.IsUUID(grant) {
		id = client.SystemType + "/" + client.SystemID + "/" + grant
	}
	parts, err := resources.SplitID(id, importForm)
	if err != nil {
		return m, err
	}
	if !slices.Contains(client.SecurableTypes(), parts[0]) {
		return m, fmt.Errorf("in %s, the type must be one of %s", importForm, strings.Join(client.SecurableTypes(), ", "))
	}
	m.ObjectType, m.ObjectID, m.ID = schema.Known(parts[0]), schema.Known(parts[1]), schema.Known(parts[2])
	_, err = engine.OwnGrant(ctx, m.object(), func(p client.Permission) bool { return p.ID == m.ID.Get() })
	if errors.Is(err, client.ErrNotFound) {
		err = fmt.Errorf("%s %s has no such grant of its own. One that it inherits is imported from the object that it was made on", parts[0], parts[1])
	}
	return m, err
}

func conflict(ctx context.Context, engine *resources.Engine, planned model) (string, error) {
	object := planned.object()
	if object.Type == "" || object.ID == "" || planned.kind() == "" {
		return "", nil
	}
	holder, err := registered(ctx, engine, planned)
	if err != nil {
		return resources.Taken("", err)
	}
	grant, err := engine.SameGrant(ctx, object, planned.grantTo(holder))
	return resources.Taken(object.Type+"/"+object.ID+"/"+client.Value(grant).ID, err)
}
