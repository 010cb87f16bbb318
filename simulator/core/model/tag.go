package model

import (
	"slices"

	"terraform-provider-zvirt/simulator/wire"
)

type Tag struct {
	Object
	Parent *Tag
}

func (t *Tag) Render(*Caller) *wire.Element {
	e := t.Element("tag").Remove("comment")
	return e.Add(RefTo("parent", t.Parent))
}

func WithAncestors(tags []*Tag) (all []*Tag) {
	for _, t := range tags {
		for ; t != nil; t = t.Parent {
			all = append(all, t)
		}
	}
	return all
}

func (t *Tag) Under(ancestor *Tag) bool { return slices.Contains(WithAncestors([]*Tag{t}), ancestor) }
