package engine

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"terraform-provider-zvirt/simulator/wire"
)

const (
	mib = int64(1) << 20
	gib = int64(1) << 30

	zeroID = "00000000-0000-0000-0000-000000000000"
)

// object is what every entity has.
type object struct {
	id          string
	collection  string // its path below the API
	Name        string `api:"name,omitempty"`
	Description string `api:"description"`
	Comment     string `api:"comment"`
}

// newObject makes up an id if there is none.
func newObject(collection, id, name string) object {
	if id == "" {
		id = uuid.NewString()
	}
	return object{id: id, collection: collection, Name: name}
}

func (o *object) base() *object { return o }
func (o *object) path() string  { return o.collection + "/" + o.id }
func (o *object) href() string  { return APIPath + "/" + o.path() }

// parents are the entities whose permissions an entity inherits.
func (o *object) parents() []entity { return nil }

// ref returns a link to the object.
func (o *object) ref(name string) *wire.Element {
	return &wire.Element{Name: name, ID: o.id, Href: o.href()}
}

// element starts the object's body, with links to its sub-collections.
func (o *object) element(name string, links ...string) *wire.Element {
	e := o.ref(name).Fill(o)
	for _, rel := range links {
		e.Add(&wire.Element{Name: "link", Href: e.Href + "/" + rel, Rel: rel})
	}
	return e
}

func (o *object) actions(names ...string) *wire.Element {
	actions, href := wire.New("actions"), o.href()
	for _, rel := range names {
		actions.Add(&wire.Element{Name: "link", Href: href + "/" + rel, Rel: rel})
	}
	return actions
}

type entity interface {
	base() *object
	parents() []entity
	render(*call) *wire.Element
}

// member is an entity that can be compared with others and with nil.
type member interface {
	comparable
	entity
}

// refTo returns a link to an entity, or nil if there is none.
func refTo[T member](name string, target T) *wire.Element {
	var none T
	if target == none {
		return nil
	}
	return target.base().ref(name)
}

func refsTo[T member](list, name string, targets []T) *wire.Element {
	e := wire.New(list)
	for _, target := range targets {
		e.Add(refTo(name, target))
	}
	return e
}

func namesOf[T member](items []T) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.base().Name
	}
	return names
}

func idsOf[T member](items []T) (ids []string) {
	for _, item := range items {
		ids = append(ids, item.base().id)
	}
	return ids
}

func byID[T member](items []T, id string) (found T) {
	return first(items, func(item T) bool { return item.base().id == id })
}

func byName[T member](items []T, name string) (found T) {
	return first(items, func(item T) bool { return item.base().Name == name })
}

func first[T any](items []T, wanted func(T) bool) (found T) {
	if i := slices.IndexFunc(items, wanted); i >= 0 {
		found = items[i]
	}
	return found
}

func filter[T any](items []T, wanted func(T) bool) (found []T) {
	for _, item := range items {
		if wanted(item) {
			found = append(found, item)
		}
	}
	return found
}

// distinct keeps the first of equal items.
func distinct[T comparable](items []T) (found []T) {
	for _, item := range items {
		if !slices.Contains(found, item) {
			found = append(found, item)
		}
	}
	return found
}

// without returns a new slice, so that a loop over the old one can go on.
func without[T comparable](items []T, unwanted T) []T {
	return filter(items, func(item T) bool { return item != unwanted })
}

// table holds the entities of one kind by id.
type table[T member] map[string]T

func (t *table[T]) add(item T) T {
	if *t == nil {
		*t = table[T]{}
	}
	(*t)[item.base().id] = item
	return item
}

// where returns the wanted entities in order of name.
func (t table[T]) where(wanted func(T) bool) []T {
	var items []T
	for _, item := range t {
		if wanted(item) {
			items = append(items, item)
		}
	}
	slices.SortFunc(items, func(a, b T) int {
		return cmp.Or(strings.Compare(a.base().Name, b.base().Name), strings.Compare(a.base().id, b.base().id))
	})
	return items
}

// only returns a table of the wanted entities.
func (t table[T]) only(wanted func(T) bool) (found table[T]) {
	for _, item := range t {
		if wanted(item) {
			found.add(item)
		}
	}
	return found
}

func (t table[T]) all() []T { return t.where(func(T) bool { return true }) }

func (t table[T]) named(name string) T {
	return byName(t.where(func(item T) bool { return item.base().Name == name }), name)
}

// referenced returns the entity that a request body names by id or by name.
func (t table[T]) referenced(ref *wire.Element) (T, error) {
	var none T
	id, name := ref.Get("@id"), ref.Get("name")
	found := t[id]
	if id == "" {
		found = t.named(name)
	}
	return found, when(found == none, entityNotFound(cmp.Or(id, name)))
}

var idSyntax = regexp.MustCompile(`^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$`)

// normaliseIDs lowers the case of the UUIDs in a body and refuses malformed ones.
func normaliseIDs(e *wire.Element) error {
	notUUID := slices.Contains([]string{"file", "method", "vlan", "permit", "domain", "logical_unit"}, e.Name)
	if idSyntax.MatchString(e.ID) {
		e.ID = strings.ToLower(e.ID)
	} else if e.ID != "" && !notUUID {
		return &fault{status: http.StatusBadRequest, reason: "Operation failed", detail: "Invalid UUID string: " + e.ID}
	}
	for _, child := range e.Children {
		if err := normaliseIDs(child); err != nil {
			return err
		}
	}
	return nil
}

var (
	nameSyntax        = regexp.MustCompile(`^[\p{L}0-9._-]*$`)
	descriptionSyntax = regexp.MustCompile(`^[\p{L}\x00-\x7f]*$`)
)

func timestamp(t time.Time) string { return t.Format("2006-01-02T15:04:05.000-07:00") }
