package cases

import (
	"errors"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// Life is that of one resource: created, changed step by step, and destroyed.
type Life struct {
	Type, Name string
	// Given holds resource and data blocks, which are applied first, in order. Optional.
	Given string
	// Touches lists the addresses in Given whose objects the resource changes, as a snapshot does its VM.
	Touches []string
	// Common is in the body of every step.
	Common string
	Steps  []Step
	// Path is the object's in the API. Like the facts, it can refer to Given, and to the resource as self.
	Path string
	// ImportID is a template too. It is self.id if empty.
	ImportID string
	// Related are the paths of more to look at, by the first name that their facts have.
	Related map[string]string
	// Administrator marks a life that takes more than the rights to make VMs and disks.
	Administrator bool
	// Recycles marks one in which a step puts a part of the object into the recycle bin, and the last takes it out.
	Recycles bool
}

// Step is one body of the resource's block, which must plan a change, and what the engine then shows.
type Step struct {
	Body  string
	Shows Facts
}

// Removed is the body of a step without the block, for a resource that goes to the recycle bin.
const Removed = "# removed"

// Lives returns those of all resources that are not SDN.
func Lives() []Life {
	return slices.Concat(computeLives, storageLives, siteLives, policyLives, provisionLives)
}

// Bodies returns those of the steps.
func (l Life) Bodies() []string {
	var bodies []string
	for _, step := range l.Steps {
		bodies = append(bodies, step.Body)
	}
	return bodies
}

// Text is all of the life's HCL.
func (l Life) Text() string { return Lines(l.Given, l.Common, Lines(l.Bodies()...)) }

// With returns a scope in which self is the resource's state.
func (s Scope) With(self cty.Value) Scope {
	scope := maps.Clone(s)
	scope["self"] = self
	return scope
}

// Look reads the object, and those that are related. It gives ErrAbsent only for the object itself.
func (l Life) Look(api API, scope Scope, administrator bool) (View, error) {
	path, err := scope.Expand(l.Path)
	if err != nil {
		return nil, err
	}
	if l.Type == "zvirt_vm" {
		return api.VM(scope["self"].GetAttr("id").AsString(), administrator)
	}
	view, err := api.View(path)
	if err != nil {
		return nil, err
	}
	for name, template := range l.Related {
		if path, err = scope.Expand(template); err != nil {
			return nil, err
		}
		related, err := api.Get(path)
		switch {
		case errors.Is(err, ErrAbsent):
		case err != nil:
			return nil, err
		case related.ID == "":
			view.addEach(name+"/", related.Children, "name")
		default:
			view.add(name+"/", related)
		}
	}
	return view, nil
}
