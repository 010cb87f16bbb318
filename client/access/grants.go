package access

import (
	"context"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
)

// Ids that are the same on every engine.
const (
	EveryoneID  = "eee00000-0000-0000-0000-123456789eee"
	SuperUserID = "00000000-0000-0000-0000-000000000001"
)

// Held is a grant with its holder's name.
type Held struct {
	Permission
	Holder string
}

// All lists every grant. The engine has no such list, so this takes a request for each user and group.
func (c Permissions) All(ctx context.Context) ([]Held, error) {
	names, grants := map[string]string{}, map[string]Permission{}
	for _, kind := range []PrincipalKind{Group, User} {
		holders, err := Principals(c).List(ctx, kind)
		if err != nil {
			return nil, err
		}
		for _, holder := range holders {
			held, err := c.heldBy(ctx, kind, holder.ID)
			if client.UnlessGone(err) != nil {
				return nil, err
			}
			names[holder.ID] = holder.FullName()
			for _, grant := range held {
				if _, seen := grants[grant.ID]; !seen { // a user's list repeats those of its groups
					grants[grant.ID] = grant
				}
			}
		}
	}
	var all []Held
	for _, id := range slices.Sorted(maps.Keys(grants)) {
		all = append(all, Held{grants[id], names[grants[id].HolderID()]})
	}
	return all, nil
}

func (c Permissions) heldBy(ctx context.Context, kind PrincipalKind, id string) ([]Permission, error) {
	if kind == Group {
		return client.List[Permission](ctx, c, client.Path("groups", id, "permissions"), nil)
	}
	return client.List[Permission](ctx, c, client.Path("users", id, "permissions"), nil)
}

// Objects returns, by their ids, what grants were made on. It leaves out those on anything but the SecurableTypes.
func (c Permissions) Objects(ctx context.Context, grants []Held) (map[string]Securable, error) {
	objects, unnamed := map[string]Securable{}, map[string]bool{}
	for _, grant := range grants {
		if object := grant.namedObject(); object.ID != "" {
			objects[grant.ID] = object
		} else {
			unnamed[grant.ID] = true
		}
	}
	// An object also lists what it inherits, so each type comes after those above it.
	for _, objectType := range []string{SystemType, "network", "vnic_profile", "disk_profile", "quota"} {
		if len(unnamed) == 0 {
			break
		}
		ids, err := c.idsOf(ctx, objectType)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			found, err := c.grants(ctx, Securable{objectType, id})
			if client.UnlessGone(err) != nil {
				return nil, err
			}
			for _, grant := range found {
				if unnamed[grant.ID] {
					objects[grant.ID] = Securable{objectType, id}
					delete(unnamed, grant.ID)
				}
			}
		}
	}
	return objects, nil
}

func (p Permission) namedObject() Securable {
	for objectType, ref := range map[string]*client.Ref{
		"datacenter": p.DataCenter, "cluster": p.Cluster, "host": p.Host, "storage_domain": p.Domain,
		"vm_pool": p.Pool, "vm": p.VM, "template": p.Template, "disk": p.Disk,
	} {
		if ref != nil {
			return Securable{objectType, ref.ID}
		}
	}
	return Securable{}
}

func (c Permissions) idsOf(ctx context.Context, objectType string) (ids []string, err error) {
	var objects []client.Ref
	switch objectType {
	case SystemType:
		return []string{SystemID}, nil
	case "network":
		objects, err = client.List[client.Ref](ctx, c, "/networks", nil)
	case "vnic_profile":
		objects, err = client.List[client.Ref](ctx, c, "/vnicprofiles", nil)
	case "disk_profile":
		objects, err = client.List[client.Ref](ctx, c, "/diskprofiles", nil)
	case "quota":
		var quotas []Quota
		quotas, err = Quotas(c).List(ctx)
		for _, quota := range quotas {
			ids = append(ids, quota.ID)
		}
	}
	for _, object := range objects {
		ids = append(ids, object.ID)
	}
	return ids, err
}
