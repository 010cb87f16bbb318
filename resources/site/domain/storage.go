package domain

import (
	"path"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/schema"
)

// The engine's types of storage.
const (
	nfsType     = "nfs"
	glusterType = "glusterfs"
	localType   = "localfs"
	iscsiType   = "iscsi"
	fcType      = "fcp"
)

var storageTypes = []string{nfsType, glusterType, localType, iscsiType, fcType}

type (
	export       struct{ Address, Path schema.String }
	directory    struct{ Path schema.String }
	fibreChannel struct{ LUNs schema.Set[string] }
	iscsi        struct {
		Address, Target, Username, Password schema.String
		Port                                schema.Int
		LUNs                                schema.Set[string]
	}
)

func addressAttribute(field *schema.String) *schema.Attribute {
	return schema.Attr(field, "address", "The server's DNS name or IP address.", schema.Required,
		schema.Matches(`[^\s/]+`, "must be a DNS name or an IP address, with no path"))
}

func pathAttribute(field *schema.String) *schema.Attribute {
	return schema.Attr(field, "path", "The path, such as `\"/exports/data\"`.", schema.Required,
		schema.Matches(`/\S*`, `must start with "/", and have no spaces`), schema.Canonical(path.Clean))
}

func lunsAttribute(field *schema.Set[string]) *schema.Attribute {
	return schema.Attr(field, "lun_ids", "The LUNs' ids, as `multipath -l` shows them. More are added in place, and none can be "+
		"taken away. A LUN that holds anything is refused.", schema.Required, schema.Matches(`\S+`, "must be the id of a LUN"))
}

var (
	exportSchema = schema.Declare("", func(x *export) schema.Fields {
		return schema.Fields{addressAttribute(&x.Address), pathAttribute(&x.Path)}
	})
	directorySchema    = schema.Declare("", func(d *directory) schema.Fields { return schema.Fields{pathAttribute(&d.Path)} })
	fibreChannelSchema = schema.Declare("", func(f *fibreChannel) schema.Fields { return schema.Fields{lunsAttribute(&f.LUNs)} })
	iscsiSchema        = schema.Declare("", func(i *iscsi) schema.Fields {
		return schema.Fields{
			addressAttribute(&i.Address), lunsAttribute(&i.LUNs),
			schema.Attr(&i.Port, "port", "The server's port.", schema.Default[int64](3260), schema.Between(1, 65535)),
			schema.Attr(&i.Target, "target", "The target's name. With `address`, `port` and the CHAP user, it is how LUNs are "+
				"reached when they are added. A change does not touch those that the domain has.", schema.Required, schema.Text),
			schema.Attr(&i.Username, "chap_username", "The user, if the target asks for CHAP.", schema.Text),
			schema.Attr(&i.Password, "chap_password_wo", "That user's password.", schema.WriteOnly, schema.Sensitive),
		}
	})
)

// luns returns the ids of a domain's LUNs, and the attribute that has them.
func (m model) luns() (schema.Set[string], *schema.Attribute) {
	if m.FC.IsKnown() {
		return m.FC.Get().LUNs, schema.FieldsOf(attr.FC)[0]
	}
	return m.ISCSI.Get().LUNs, schema.FieldsOf(attr.ISCSI)[0]
}

// isShared reports whether a domain is known to be on storage that all hosts see alike, as a local path is not.
func (m model) isShared() bool {
	return m.NFS.IsKnown() || m.Gluster.IsKnown() || m.ISCSI.IsKnown() || m.FC.IsKnown()
}

// target is nil but for iSCSI. Only a configuration has the password.
func (m model) target() *site.Target {
	if !m.ISCSI.IsKnown() {
		return nil
	}
	i := m.ISCSI.Get()
	return &site.Target{
		Address: i.Address.Get(), Port: i.Port.Or(3260), Name: i.Target.Get(), Username: i.Username.Get(), Password: i.Password.Get(),
	}
}

func (m model) mount() site.Mount {
	return site.Mount{NFSVersion: m.NFSVersion.Ptr(), Options: m.MountOptions.Ptr()}
}

// storage returns what a configuration puts the domain on, with only some of its LUNs.
func (m model) storage(lunIDs []string) site.Storage {
	switch nfs, gluster := m.NFS.Get(), m.Gluster.Get(); {
	case m.NFS.IsKnown():
		return site.Storage{Type: nfsType, Address: nfs.Address.Get(), Path: nfs.Path.Get(), Mount: m.mount()}
	case m.Gluster.IsKnown():
		return site.Storage{Type: glusterType, VFSType: glusterType, Address: gluster.Address.Get(), Path: gluster.Path.Get(),
			Mount: m.mount()}
	case m.Local.IsKnown():
		return site.Storage{Type: localType, Path: m.Local.Get().Path.Get()}
	}
	storage := site.Storage{Type: fcType}
	if m.ISCSI.IsKnown() {
		storage.Type = iscsiType
	}
	for _, id := range lunIDs {
		storage.LUNs = &site.LUNs{Items: append(client.Value(storage.LUNs).Items, site.LUN{ID: id, Target: client.Value(m.target())})}
	}
	return storage
}

// setStorage keeps the way to an iSCSI target from prior, since the engine may know several.
func (m *model) setStorage(s site.Storage, prior model) {
	m.NFSVersion, m.MountOptions = schema.FromPtr(s.NFSVersion), schema.NonZero(client.Value(s.Options))
	luns := client.Value(s.Group).LUNs
	var ids []string
	for _, lun := range luns {
		ids = append(ids, lun.ID)
	}
	slices.Sort(ids)
	ids = slices.Compact(ids) // a LUN is listed once for each path to it
	switch at := (export{schema.Known(s.Address), schema.Known(s.Path)}); s.Type {
	case nfsType:
		m.NFS = schema.Known(at)
	case glusterType:
		m.Gluster = schema.Known(at)
	case localType:
		m.Local = schema.Known(directory{at.Path})
	case fcType:
		m.FC = schema.Known(fibreChannel{schema.SetOf(ids)})
	case iscsiType:
		i := prior.ISCSI.Get()
		if !prior.ISCSI.IsKnown() && len(luns) > 0 {
			way := luns[0].Target
			i = iscsi{Address: schema.Known(way.Address), Port: schema.Known(way.Port), Target: schema.Known(way.Name)}
		}
		i.LUNs = schema.SetOf(ids)
		m.ISCSI = schema.Known(i)
	}
}
