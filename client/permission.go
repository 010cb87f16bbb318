package client

import (
	"cmp"
	"context"
	"encoding/xml"
	"maps"
	"slices"
)

// The whole engine, as the object of a grant.
const (
	SystemType = "system"
	SystemID   = "aaa00000-0000-0000-0000-123456789aaa"
)

// securables maps the types of object that take grants to their collections.
var securables = map[string]string{
	SystemType: "", "datacenter": "datacenters", "cluster": "clusters", "host": "hosts", "storage_domain": "storagedomains",
	"vm": "vms", "template": "templates", "disk": "disks", "disk_profile": "diskprofiles",
	"network": "networks", "vnic_profile": "vnicprofiles", "quota": "quotas",
}

// SecurableTypes lists the types of object that take grants.
func SecurableTypes() []string { return slices.Sorted(maps.Keys(securables)) }

// Securable is an object that takes grants.
type Securable struct{ Type, ID string }

// Permission grants a role to a user or a group, on an object and all that it contains.
type Permission struct {
	XMLName xml.Name `xml:"permission"`
	ID      string   `xml:"id,attr,omitempty"`
	Role    *Ref     `xml:"role"`
	User    *Ref     `xml:"user"`
	Group   *Ref     `xml:"group"`

	// The engine names the object only if it is of one of these types.
	DataCenter *Ref `xml:"data_center"`
	Cluster    *Ref `xml:"cluster"`
	Host       *Ref `xml:"host"`
	Domain     *Ref `xml:"storage_domain"`
	Pool       *Ref `xml:"vm_pool"`
	VM         *Ref `xml:"vm"`
	Template   *Ref `xml:"template"`
	Disk       *Ref `xml:"disk"`
}

// HolderID returns the id of the user or group.
func (p Permission) HolderID() string { return cmp.Or(p.User, p.Group).RefID() }

func (p Permission) objectID() string {
	return cmp.Or(p.DataCenter, p.Cluster, p.Host, p.Domain, p.Pool, p.VM, p.Template, p.Disk).RefID()
}

// Permission reads a grant, whatever object it is on.
func (c *Client) Permission(ctx context.Context, id string) (*Permission, error) {
	return get[Permission](ctx, c, path("permissions", id), nil)
}

func (c *Client) grantsPath(ctx context.Context, object Securable) (string, error) {
	switch object.Type {
	case SystemType:
		return "/permissions", nil
	case "quota":
		quotas, err := c.Quotas(ctx)
		quota, err := first(quotas, err, func(quota Quota) bool { return quota.ID == object.ID })
		return quotaPath(Value(quota).DataCenter.RefID(), object.ID, "permissions"), err
	default:
		return path(securables[object.Type], object.ID, "permissions"), nil
	}
}

// grants lists what holds on an object. Inherited grants look there just like its own.
func (c *Client) grants(ctx context.Context, object Securable) ([]Permission, error) {
	path, err := c.grantsPath(ctx, object)
	if err != nil {
		return nil, err
	}
	return list[Permission](ctx, c, path, nil)
}

// OwnGrant finds a wanted grant that was made on the object itself, as opposed to one that it inherits.
func (c *Client) OwnGrant(ctx context.Context, object Securable, wanted func(Permission) bool) (*Permission, error) {
	grants, err := c.grants(ctx, object)
	if err != nil {
		return nil, err
	}
	for _, grant := range slices.DeleteFunc(grants, func(p Permission) bool { return !wanted(p) }) {
		if own, err := c.isOwn(ctx, object, grant.ID); own || err != nil {
			return &grant, err
		}
	}
	return nil, ErrNotFound
}

func (c *Client) isOwn(ctx context.Context, object Securable, id string) (bool, error) {
	if object.Type == SystemType {
		return true, nil
	}
	grant, err := c.Permission(ctx, id)
	if there, err := exists(err); !there {
		return false, err
	}
	if named := grant.objectID(); named != "" {
		return named == object.ID, nil
	}
	// It is on an object that the engine does not name: this one, unless the next such one above has it too.
	above := Securable{Type: SystemType}
	if object.Type == "vnic_profile" {
		profile, err := c.VNICProfile(ctx, object.ID)
		if err != nil {
			return false, err
		}
		above = Securable{"network", profile.Network.RefID()}
	}
	inherited, err := c.grants(ctx, above)
	return err == nil && !slices.ContainsFunc(inherited, func(p Permission) bool { return p.ID == id }), err
}

// SameGrant finds the object's own grant of the same role to the same holder.
func (c *Client) SameGrant(ctx context.Context, object Securable, grant Permission) (*Permission, error) {
	return c.OwnGrant(ctx, object, func(p Permission) bool {
		return p.Role.RefID() == grant.Role.RefID() && p.HolderID() == grant.HolderID()
	})
}

// Grant adds a permission. If the object has the same one already, the engine answers with that as if it were new.
func (c *Client) Grant(ctx context.Context, object Securable, grant Permission) (*Permission, error) {
	path, err := c.grantsPath(ctx, object)
	if err != nil {
		return nil, err
	}
	return create(ctx, c, path, nil, &grant, func(ctx context.Context) (*Permission, error) { return c.SameGrant(ctx, object, grant) })
}

// Revoke removes a grant.
func (c *Client) Revoke(ctx context.Context, id string) error {
	return c.remove(ctx, path("permissions", id), nil)
}
