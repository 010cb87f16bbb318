package client

import (
	"cmp"
	"context"
	"encoding/xml"
	"strings"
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
	Email     string     `xml:"email,omitempty"`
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
	if directory := Value(p.Directory).Name; directory != "" {
		return p.ShortName() + "@" + directory
	}
	return p.ShortName()
}

// Principals lists the registered users or groups.
func (c *Client) Principals(ctx context.Context, kind PrincipalKind) ([]Principal, error) {
	return listCached[Principal](ctx, c, kind.collection())
}

// Principal finds a registered user or group in the list, since only administrators may read a group by its id.
func (c *Client) Principal(ctx context.Context, kind PrincipalKind, id string) (*Principal, error) {
	principals, err := c.Principals(ctx, kind)
	return first(principals, err, func(p Principal) bool { return p.ID == id })
}

// PrincipalNamed finds a registered user or group by its exact full name.
func (c *Client) PrincipalNamed(ctx context.Context, kind PrincipalKind, fullName string) (*Principal, error) {
	principals, err := c.Principals(ctx, kind)
	return first(principals, err, func(p Principal) bool { return p.FullName() == fullName })
}

// Register makes an entry of a directory known to the engine. It creates no account, and is harmless to repeat.
func (c *Client) Register(ctx context.Context, kind PrincipalKind, name, directory string) (*Principal, error) {
	entry := Principal{XMLName: xml.Name{Local: string(kind)}, Directory: &Directory{directory}}
	switch {
	case kind == User:
		entry.Login, entry.UserName = name, name+"@"+directory
	case strings.Contains(name, " "): // the engine pastes a group's name into a search
		entry.Name = `"` + name + `"`
	default:
		entry.Name = name
	}
	return create(ctx, c, kind.collection(), nil, &entry, func(context.Context) (*Principal, error) { return nil, ErrNotFound })
}

// Role is a set of rights.
type Role struct {
	ID             string `xml:"id,attr"`
	Name           string `xml:"name"`
	Description    string `xml:"description"`
	Administrative bool   `xml:"administrative"`
}

// Roles lists every role.
func (c *Client) Roles(ctx context.Context) ([]Role, error) {
	return listCached[Role](ctx, c, "/roles")
}
