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

// At returns the path of an attribute, or of one nested in single objects.
func At(names ...string) Path { return Path(nil).At(names...) }

// At returns the path of an attribute of the object at p.
func (p Path) At(names ...string) Path {
	for _, name := range names {
		p = p.then(step{name, attributeStep})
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
