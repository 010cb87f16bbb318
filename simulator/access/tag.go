package access

import (
	"cmp"
	"regexp"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

var (
	tagNameSyntax  = regexp.MustCompile(`^[\p{L}0-9._-]{1,50}$`)
	errReadOnlyTag = fault.Conflict("Cannot edit readonly tag")
)

func mergeTag(c *rest.Call, old *model.Tag) (t model.Tag, err error) {
	t = *old
	if c.Body.Has("parent") {
		if t.Parent, err = c.Tags.Referenced(c.Body.Find("parent")); err != nil {
			return t, err
		}
	}
	if err := rest.Merge(c.Body, &t); err != nil {
		return t, err
	}
	return t, cmp.Or(
		fault.When(!tagNameSyntax.MatchString(t.Name),
			fault.Invalid("Invalid tag name. Only letters, numbers, '-', and '_' are valid characters., Attribute: "+
				"_tag.name")),
		fault.When(t.Name != old.Name && c.Tags.Named(t.Name) != nil, fault.Conflict("The specified Tag name already exists.")),
		fault.When(old.ID == model.ZeroID, errReadOnlyTag),
		fault.When(t.Parent.Under(old), fault.Conflict("Operation canceled, recursive Tag hierarchy cannot be defined.")),
	)
}

func addTag(c *rest.Call) error {
	t, err := mergeTag(c, &model.Tag{Object: model.NewObject("tags", "", ""), Parent: c.Tags[model.ZeroID]})
	if err := cmp.Or(c.Mandatory("tag", "name"), c.Need(model.TagManagement, model.System), err); err != nil {
		return err
	}
	return c.Created(c.Tags.Add(&t).Render(c.Caller))
}

// removeTag takes its children too, assigned or not.
func removeTag(c *rest.Call, top *model.Tag) error {
	if top.ID == model.ZeroID {
		return errReadOnlyTag
	}
	for _, t := range c.Tags.Where(func(t *model.Tag) bool { return t.Under(top) }) {
		delete(c.Tags, t.ID)
		for _, v := range c.VMs {
			v.Tags = pick.Without(v.Tags, t)
		}
	}
	return c.Complete()
}

func tagsOf(v *model.VM) []*model.Tag { return v.Tags }

func renderAssignedTag(c *rest.Call, v *model.VM, t *model.Tag) *wire.Element {
	e := t.Render(c.Caller).Add(v.Ref("vm"))
	e.Href = v.Href() + "/" + t.Path()
	return e
}

func listAssignedTags(c *rest.Call, v *model.VM) error {
	return rest.ShowEach(c, "tags", v.Tags, func(t *model.Tag) *wire.Element { return renderAssignedTag(c, v, t) })
}

func assignTag(c *rest.Call, v *model.VM) error {
	t, err := c.Tags.Referenced(c.Body)
	if err := cmp.Or(c.Require("Tag", "id|name"), err); err != nil {
		return err
	}
	v.Tags = pick.Distinct(append(v.Tags, t))
	return c.Created(renderAssignedTag(c, v, t))
}

func unassignTag(c *rest.Call, v *model.VM, t *model.Tag) error {
	v.Tags = pick.Without(v.Tags, t)
	return c.Complete()
}
