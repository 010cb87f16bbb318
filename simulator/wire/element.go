package wire

import (
	"slices"
	"strings"
)

// Element is an XML element with the attributes that the API uses. Its
// reading methods treat a nil element as an absent one.
//
// A path is a list of element names joined by "/". It may end in "@id".
type Element struct {
	Name, ID, Href, Rel string
	Text                string
	Children            []*Element
}

// New returns an element with the given children.
func New(name string, children ...*Element) *Element {
	return (&Element{Name: name}).Add(children...)
}

// Add appends the children that are not nil.
func (e *Element) Add(children ...*Element) *Element {
	for _, child := range children {
		if child != nil {
			e.Children = append(e.Children, child)
		}
	}
	return e
}

// Find returns the first element at path, or nil.
func (e *Element) Find(path string) *Element {
	if e == nil || path == "" {
		return e
	}
	name, rest, _ := strings.Cut(path, "/")
	if name == "@id" && e.ID != "" {
		return &Element{Text: e.ID}
	}
	for _, child := range e.Children {
		if child.Name == name {
			return child.Find(rest)
		}
	}
	return nil
}

// Has reports whether there is an element at path, even an empty one.
func (e *Element) Has(path string) bool { return e.Find(path) != nil }

// Get returns the text at path.
func (e *Element) Get(path string) string {
	if found := e.Find(path); found != nil {
		return found.Text
	}
	return ""
}

// All returns the repeated elements at path.
func (e *Element) All(path string) []*Element {
	dir, name := split(path)
	var all []*Element
	if parent := e.Find(dir); parent != nil {
		for _, child := range parent.Children {
			if child.Name == name {
				all = append(all, child)
			}
		}
	}
	return all
}

// At returns the element at path, creating what is missing.
func (e *Element) At(path string) *Element {
	if path == "" {
		return e
	}
	name, rest, _ := strings.Cut(path, "/")
	child := e.Find(name)
	if child == nil {
		child = New(name)
		e.Add(child)
	}
	return child.At(rest)
}

// Set writes text at path and returns e.
func (e *Element) Set(path, text string) *Element {
	if dir, name := split(path); name == "@id" {
		e.At(dir).ID = text
	} else {
		e.At(path).Text = text
	}
	return e
}

// Remove drops the elements at the paths and returns e.
func (e *Element) Remove(paths ...string) *Element {
	for _, path := range paths {
		dir, name := split(path)
		if parent := e.Find(dir); parent != nil {
			parent.Children = slices.DeleteFunc(parent.Children, func(c *Element) bool { return c.Name == name })
		}
	}
	return e
}

func split(path string) (dir, name string) {
	i := strings.LastIndexByte(path, '/')
	return path[:max(i, 0)], path[i+1:]
}

// Lines lists the texts and ids below e, each as "path=value".
func (e *Element) Lines() []string {
	var lines []string
	if e.ID != "" {
		lines = append(lines, "@id="+e.ID)
	}
	for _, child := range e.Children {
		if child.Text != "" && len(child.Children) == 0 {
			lines = append(lines, child.Name+"="+child.Text)
		}
		for _, line := range child.Lines() {
			lines = append(lines, child.Name+"/"+line)
		}
	}
	return lines
}

// Parent returns a path without its last name.
func Parent(path string) string {
	dir, _ := split(path)
	return dir
}
