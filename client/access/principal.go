package access

import (
	"cmp"
	"context"
	"encoding/xml"
	"strings"

	"terraform-provider-zvirt/client"
)

// PrincipalKind tells users from groups.
type PrincipalKind string

// The kinds of principal.
const (
	User  PrincipalKind = "user"
	Group PrincipalKind = "group"
)

func (k PrincipalKind) collection() string { return "/" + string(k) + "s" }

// Principal is a user or a group of a directory that is registered with the engine.
type Principal struct {
	XMLName xml.Name
	ID      string `xml:"id,attr,omitempty"`
	// Name is a group's name, but a user's first name.
	Name      string     `xml:"name,omitempty"`
	Login     string     `xml:"principal,omitempty"`
	UserName  string     `xml:"user_name,omitempty"`
	Directory *Directory `xml:"domain"`
}

// Directory is an authorization provider, such as internal-authz.
type Directory struct {
	Name string `xml:"name"`
}

// ShortName is the name within the directory.
func (p Principal) ShortName() string { return cmp.Or(p.Login, p.Name) }

// FullName is NAME@DIRECTORY. The group Everyone is in no directory.
func (p Principal) FullName() string {
	if directory := client.Value(p.Directory).Name; directory != "" {
		return p.ShortName() + "@" + directory
	}
	return p.ShortName()
}

// Principals is the part of the client for users and groups.
type Principals struct{ *client.Client }

// List lists the registered users or groups.
func (c Principals) List(ctx context.Context, kind PrincipalKind) ([]Principal, error) {
	return client.ListCached[Principal](ctx, c, kind.collection())
}

// Get finds a registered user or group in the list, since only administrators may read a group by its id.
func (c Principals) Get(ctx context.Context, kind PrincipalKind, id string) (*Principal, error) {
	principals, err := c.List(ctx, kind)
	return client.First(principals, err, func(p Principal) bool { return p.ID == id })
}

// Named finds a registered user or group by its exact full name.
func (c Principals) Named(ctx context.Context, kind PrincipalKind, fullName string) (*Principal, error) {
	principals, err := c.List(ctx, kind)
	return client.First(principals, err, func(p Principal) bool { return p.FullName() == fullName })
}

// Register makes an entry of a directory known to the engine. It creates no account, and is harmless to repeat.
func (c Principals) Register(ctx context.Context, kind PrincipalKind, name, directory string) (*Principal, error) {
	entry := Principal{XMLName: xml.Name{Local: string(kind)}, Directory: &Directory{directory}}
	switch {
	case kind == User:
		entry.Login, entry.UserName = name, name+"@"+directory
	case strings.Contains(name, " "): // the engine pastes a group's name into a search
		entry.Name = `"` + name + `"`
	default:
		entry.Name = name
	}
	return client.Create(ctx, c, kind.collection(), nil, &entry,
		func(context.Context) (*Principal, error) { return nil, client.ErrNotFound })
}
