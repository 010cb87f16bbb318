package schema

import (
	"slices"
	"strconv"
	"strings"
)

// Path leads to an attribute, as in nic["nic1"].mac. The nil Path is the whole object.
type Path []step

type step struct {
	name string
	kind stepKind
}

type stepKind uint8

const (
	attributeStep stepKind = iota
	keyStep
	// memberStep names an element of a set or a list. Core cannot point at one by name.
	memberStep
)

// Location is what a diagnostic points at: a Path, an attribute as a Field names it, or nil for the whole object.
type Location interface{ location() Path }

func (p Path) location() Path       { return p }
func (a *Attribute) location() Path { return Path{{a.Name, attributeStep}} }
func (v Value[T]) location() Path   { return v.fields()[0].location() }

// At returns the path of an attribute, or of one nested in single objects.
func At(locations ...Location) Path { return Path(nil).At(locations...) }

// At returns the path of an attribute of the object at p.
func (p Path) At(locations ...Location) Path {
	for _, l := range locations {
		if l != nil {
			p = append(slices.Clip(p), l.location()...)
		}
	}
	return p
}

// Key returns the path of an element of the map at p.
func (p Path) Key(key string) Path { return p.then(step{key, keyStep}) }

// Member returns the path of an element of the keyed set at p.
func (p Path) Member(key string) Path { return p.then(step{key, memberStep}) }

func (p Path) then(next step) Path { return append(slices.Clip(p), next) }

func (p Path) String() string {
	var text strings.Builder
	for i, s := range p {
		switch {
		case s.kind == attributeStep && i > 0:
			text.WriteString("." + s.name)
		case s.kind == attributeStep:
			text.WriteString(s.name)
		case s.name != "" || s.kind == keyStep:
			text.WriteString("[" + strconv.Quote(s.name) + "]")
		}
	}
	return text.String()
}
