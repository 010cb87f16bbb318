package model

import (
	"regexp"
	"time"

	"github.com/google/uuid"

	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/wire"
)

const (
	MiB = int64(1) << 20
	GiB = int64(1) << 30

	ZeroID = "00000000-0000-0000-0000-000000000000"
)

// Object is what every entity has.
type Object struct {
	ID          string
	Collection  string // its path below the API
	Name        string `api:"name,omitempty"`
	Description string `api:"description"`
	Comment     string `api:"comment"`
}

// NewObject makes up an id if there is none.
func NewObject(collection, id, name string) Object {
	if id == "" {
		id = uuid.NewString()
	}
	return Object{ID: id, Collection: collection, Name: name}
}

func (o *Object) Base() *Object { return o }

func (o *Object) Path() string { return o.Collection + "/" + o.ID }

func (o *Object) Href() string { return APIPath + "/" + o.Path() }

// Parents are the entities whose permissions an entity inherits.
func (o *Object) Parents() []Entity { return nil }

// Ref returns a link to the object.
func (o *Object) Ref(name string) *wire.Element {
	return &wire.Element{Name: name, ID: o.ID, Href: o.Href()}
}

// Element starts the object's body, with links to its sub-collections.
func (o *Object) Element(name string, links ...string) *wire.Element {
	e := o.Ref(name).Fill(o)
	for _, rel := range links {
		e.Add(&wire.Element{Name: "link", Href: e.Href + "/" + rel, Rel: rel})
	}
	return e
}

func (o *Object) Actions(names ...string) *wire.Element {
	actions, href := wire.New("actions"), o.Href()
	for _, rel := range names {
		actions.Add(&wire.Element{Name: "link", Href: href + "/" + rel, Rel: rel})
	}
	return actions
}

// Entity is what the API shows under an id. Each embeds an Object, and adds Render.
type Entity interface {
	Base() *Object
	Parents() []Entity
	Render(*Caller) *wire.Element
}

// Member is an entity that can be compared with others and with nil.
type Member interface {
	comparable
	Entity
}

// RefTo returns a link to an entity, or nil if there is none.
func RefTo[T Member](name string, target T) *wire.Element {
	var none T
	if target == none {
		return nil
	}
	return target.Base().Ref(name)
}

func RefsTo[T Member](list, name string, targets []T) *wire.Element {
	e := wire.New(list)
	for _, target := range targets {
		e.Add(RefTo(name, target))
	}
	return e
}

func NamesOf[T Member](items []T) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.Base().Name
	}
	return names
}

func IDsOf[T Member](items []T) (ids []string) {
	for _, item := range items {
		ids = append(ids, item.Base().ID)
	}
	return ids
}

func ByID[T Member](items []T, id string) (found T) {
	return pick.First(items, func(item T) bool { return item.Base().ID == id })
}

func ByName[T Member](items []T, name string) (found T) {
	return pick.First(items, func(item T) bool { return item.Base().Name == name })
}

var (
	NameSyntax        = regexp.MustCompile(`^[\p{L}0-9._-]*$`)
	DescriptionSyntax = regexp.MustCompile(`^[\p{L}\x00-\x7f]*$`)
)

func Timestamp(t time.Time) string { return t.Format("2006-01-02T15:04:05.000-07:00") }

func texts(name string, values []string) []*wire.Element {
	elements := make([]*wire.Element, len(values))
	for i, value := range values {
		elements[i] = &wire.Element{Name: name, Text: value}
	}
	return elements
}

func IDOf[T Member](item T) string { return RefTo("", item).Get("@id") }

// The statuses of disks, templates and snapshots.
const (
	Ready   = "ok"
	Locked  = "locked"
	Illegal = "illegal"
)
