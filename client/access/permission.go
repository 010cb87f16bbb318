// Package access speaks to the engine about users, roles, grants, quotas and tags.
package access

import (
	"cmp"
	"context"
	"encoding/xml"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
)

// The whole engine, as the object of a grant.
const (
	SystemType = "system"
	SystemID   = "aaa00000-0000-0000-0000-123456789aaa"
)

// securables maps the types of object that take grants to their collections.
var securables = map[string]string{
	SystemType: "", "datacenter": "datacenters", "cluster": "clusters", "host": "hosts", "storage_domain": "storagedomains",
	"vm": "vms", "vm_pool": "vmpools", "template": "templates", "disk": "disks", "disk_profile": "diskprofiles",
	"network": "networks", "vnic_profile": "vnicprofiles", "quota": "quotas",
}

// SecurableTypes lists the types of object that take grants.
func SecurableTypes() []string { return slices.Sorted(maps.Keys(securables)) }

// Securable is an object that takes grants.
type Securable struct{ Type, ID string }

// Permission grants a role to a user or a group, on an object and all that it contains.
type Permission struct {
	XMLName xml.Name    `xml:"permission"`
	ID      string      `xml:"id,attr,omitempty"`
	Role    *client.Ref `xml:"role"`
	User    *client.Ref `xml:"user"`
	Group   *client.Ref `xml:"group"`

	// The engine names the object only if it is of one of these types.
	DataCenter *client.Ref `xml:"data_center"`
	Cluster    *client.Ref `xml:"cluster"`
	Host       *client.Ref `xml:"host"`
	Domain     *client.Ref `xml:"storage_domain"`
	Pool       *client.Ref `xml:"vm_pool"`
	VM         *client.Ref `xml:"vm"`
	Template   *client.Ref `xml:"template"`
	Disk       *client.Ref `xml:"disk"`
}

// HolderID returns the id of the user or group.
func (p Permission) HolderID() string { return cmp.Or(p.User, p.Group).RefID() }

func (p Permission) objectID() string {
	return cmp.Or(p.DataCenter, p.Cluster, p.Host, p.Domain, p.Pool, p.VM, p.Template, p.Disk).RefID()
}

// Permissions is the part of the client for grants.
type Permissions struct{ *client.Client }

// Get reads a grant, whatever object it is on.
func (c Permissions) Get(ctx context.Context, id string) (*Permission, error) {
	return client.Get[Permission](ctx, c, client.Path("permissions", id), nil)
}

func (c Permissions) grantsPath(ctx context.Context, object Securable) (string, error) {
	switch object.Type {
	case SystemType:
		return "/permissions", nil
	case "quota":
		quotas, err := Quotas(c).List(ctx)
		quota, err := client.First(quotas, err, func(quota Quota) bool { return quota.ID == object.ID })
		return quotaPath(client.Value(quota).DataCenter.RefID(), object.ID, "permissions"), err
	default:
		return client.Path(securables[object.Type], object.ID, "permissions"), nil
	}
}

// grants lists what holds on an object. Inherited grants look there just like its own.
func (c Permissions) grants(ctx context.Context, object Securable) ([]Permission, error) {
	path, err := c.grantsPath(ctx, object)
	if err != nil {
		return nil, err
	}
	return client.List[Permission](ctx, c, path, nil)
}

// userRoleID is that of UserRole, which the engine grants on the VM that a user takes from a pool.
const userRoleID = "00000000-0000-0000-0001-000000000001"

// IsTaken reports whether a user holds a VM of a pool.
func (c Permissions) IsTaken(ctx context.Context, vmID string) (bool, error) {
	_, err := c.OwnGrant(ctx, Securable{"vm", vmID}, func(p Permission) bool { return p.Role.RefID() == userRoleID })
	return client.Exists(err)
}

// OwnGrant finds a wanted grant that was made on the object itself, as opposed to one that it inherits.
func (c Permissions) OwnGrant(ctx context.Context, object Securable, wanted func(Permission) bool) (*Permission, error) {
	grants, err := c.grants(ctx, object)
	if err != nil {
		return nil, err
	}
	for _, grant := range slices.DeleteFunc(grants, func(p Permission) bool { return !wanted(p) }) {
		if own, err := c.isOwn(ctx, object, grant.ID); own || err != nil {
			return &grant, err
		}
	}
	return nil, client.ErrNotFound
}

func (c Permissions) isOwn(ctx context.Context, object Securable, id string) (bool, error) {
	if object.Type == SystemType {
		return true, nil
	}
	grant, err := c.Get(ctx, id)
	if there, err := client.Exists(err); !there {
		return false, err
	}
	if named := grant.objectID(); named != "" {
		return named == object.ID, nil
	}
	// It is on an object that the engine does not name: this one, unless the next such one above has it too.
	above := Securable{Type: SystemType}
	if object.Type == "vnic_profile" {
		profile, err := network.VNICProfiles(c).Get(ctx, object.ID)
		if err != nil {
			return false, err
		}
		above = Securable{"network", profile.Network.RefID()}
	}
	inherited, err := c.grants(ctx, above)
	return err == nil && !slices.ContainsFunc(inherited, func(p Permission) bool { return p.ID == id }), err
}

// SameGrant finds the object's own grant of the same role to the same holder.
func (c Permissions) SameGrant(ctx context.Context, object Securable, grant Permission) (*Permission, error) {
	return c.OwnGrant(ctx, object, func(p Permission) bool {
		return p.Role.RefID() == grant.Role.RefID() && p.HolderID() == grant.HolderID()
	})
}

// Grant adds a permission. If the object has the same one already, the engine answers with that as if it were new.
func (c Permissions) Grant(ctx context.Context, object Securable, grant Permission) (*Permission, error) {
	path, err := c.grantsPath(ctx, object)
	if err != nil {
		return nil, err
	}
	return client.Create(ctx, c, path, nil, &grant,
		func(ctx context.Context) (*Permission, error) { return c.SameGrant(ctx, object, grant) })
}

// Revoke removes a grant.
func (c Permissions) Revoke(ctx context.Context, id string) error {
	return client.Remove(ctx, c, client.Path("permissions", id))
}
