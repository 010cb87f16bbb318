package engine

import (
	"cmp"
	"regexp"
	"slices"

	"terraform-provider-zvirt/simulator/wire"
)

type tag struct {
	object
	parent *tag
}

var (
	tagNameSyntax  = regexp.MustCompile(`^[\p{L}0-9._-]{1,50}$`)
	errReadOnlyTag = conflict("Cannot edit readonly tag")
)

func (t *tag) render(*call) *wire.Element {
	e := t.element("tag").Remove("comment")
	return e.Add(refTo("parent", t.parent))
}

func withAncestors(tags []*tag) (all []*tag) {
	for _, t := range tags {
		for ; t != nil; t = t.parent {
			all = append(all, t)
		}
	}
	return all
}

func (t *tag) under(ancestor *tag) bool { return slices.Contains(withAncestors([]*tag{t}), ancestor) }

func (c *call) mergeTag(old *tag) (t tag, err error) {
	t = *old
	if c.body.Has("parent") {
		if t.parent, err = c.tags.referenced(c.body.Find("parent")); err != nil {
			return t, err
		}
	}
	if err := merge(c.body, &t); err != nil {
		return t, err
	}
	return t, cmp.Or(
		when(!tagNameSyntax.MatchString(t.Name),
			invalid("Invalid tag name. Only letters, numbers, '-', and '_' are valid characters., Attribute: "+
				"_tag.name")),
		when(t.Name != old.Name && c.tags.named(t.Name) != nil, conflict("The specified Tag name already exists.")),
		when(old.id == zeroID, errReadOnlyTag),
		when(t.parent.under(old), conflict("Operation canceled, recursive Tag hierarchy cannot be defined.")),
	)
}

func (c *call) addTag() error {
	t, err := c.mergeTag(&tag{newObject("tags", "", ""), c.tags[zeroID]})
	if err := cmp.Or(c.mandatory("tag", "name"), c.need(tagManagement, system), err); err != nil {
		return err
	}
	return c.created(c.tags.add(&t).render(c))
}

// removeTag takes its children too, assigned or not.
func (c *call) removeTag(top *tag) error {
	if top.id == zeroID {
		return errReadOnlyTag
	}
	for _, t := range c.tags.where(func(t *tag) bool { return t.under(top) }) {
		delete(c.tags, t.id)
		for _, v := range c.vms {
			v.tags = without(v.tags, t)
		}
	}
	return c.complete()
}

func tagsOf(v *vm) []*tag { return v.tags }

func (c *call) renderAssignedTag(v *vm, t *tag) *wire.Element {
	e := t.render(c).Add(v.ref("vm"))
	e.Href = v.href() + "/" + t.path()
	return e
}

func (c *call) listAssignedTags(v *vm) error {
	return showEach(c, "tags", v.tags, func(t *tag) *wire.Element { return c.renderAssignedTag(v, t) })
}

func (c *call) assignTag(v *vm) error {
	t, err := c.tags.referenced(c.body)
	if err := cmp.Or(c.require("Tag", "id|name"), err); err != nil {
		return err
	}
	v.tags = distinct(append(v.tags, t))
	return c.created(c.renderAssignedTag(v, t))
}

func (c *call) unassignTag(v *vm, t *tag) error {
	v.tags = without(v.tags, t)
	return c.complete()
}
