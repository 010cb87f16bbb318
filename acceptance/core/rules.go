package core

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

func differs(path string, want, got cty.Value) error {
	return fmt.Errorf("%s is %s, not %s", path, Show(got), Show(want))
}

// Show writes a value briefly, without its null attributes.
func Show(value cty.Value) string {
	switch {
	case !value.IsKnown():
		return "(unknown)"
	case value.IsNull() || value.Type().IsPrimitiveType():
		return string(hclwrite.TokensForValue(value).Bytes())
	}
	var parts []string
	for key, element := range value.Elements() {
		if !value.Type().IsObjectType() && !value.Type().IsMapType() {
			parts = append(parts, Show(element))
		} else if !element.IsNull() {
			parts = append(parts, key.AsString()+" = "+Show(element))
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// fulfils checks that actual keeps every known value of promised.
func fulfils(promised, actual cty.Value, path string) error {
	switch {
	case !promised.IsKnown():
		return nil
	case !actual.IsKnown() || promised.IsNull() || actual.IsNull() || promised.Type().IsPrimitiveType():
		return identical(promised, actual, path)
	default:
		return correlate(promised, actual, path,
			func(_, promised, actual cty.Value, path string) error { return fulfils(promised, actual, path) })
	}
}

func identical(want, got cty.Value, path string) error {
	areNumbers := want.IsKnown() && got.IsKnown() && want.Type() == cty.Number && !want.IsNull() && !got.IsNull()
	if areNumbers && want.AsBigFloat().Cmp(got.AsBigFloat()) == 0 {
		return nil // RawEquals would print both numbers in full
	}
	if !want.RawEquals(got) {
		return differs(path, want, got)
	}
	return nil
}

// correlate pairs the elements of two objects or collections, and checks each pair.
func correlate(want, got cty.Value, path string, check func(key, want, got cty.Value, path string) error) error {
	if want.LengthInt() != got.LengthInt() {
		return differs(path, want, got)
	}
	if want.Type().IsSetType() {
		fits := func(want, got cty.Value) bool { return check(want, want, got, path) == nil }
		if !pairable(want.AsValueSlice(), got.AsValueSlice(), fits) {
			return differs(path, want, got)
		}
		return nil
	}
	for wanted, found := want.ElementIterator(), got.ElementIterator(); wanted.Next() && found.Next(); {
		key, wantElement := wanted.Element()
		gotKey, gotElement := found.Element()
		step := "[]"
		if key.Type() == cty.String {
			if step = "." + key.AsString(); key.AsString() != gotKey.AsString() {
				return differs(path, want, got)
			}
		}
		if err := check(key, wantElement, gotElement, path+step); err != nil {
			return err
		}
	}
	return nil
}

// pairable reports whether each wanted element can have a fitting one to itself.
func pairable(wanted, found []cty.Value, fits func(want, got cty.Value) bool) bool {
	for i, candidate := range found {
		if fits(wanted[0], candidate) && pairable(wanted[1:], slices.Delete(slices.Clone(found), i, i+1), fits) {
			return true
		}
	}
	return len(wanted) == 0
}

// agrees checks a planned object, or a collection of them, against its configuration.
func (b *Block) agrees(config, prior, planned cty.Value, path string) error {
	switch {
	case config.IsNull() || planned.IsNull() || !config.IsKnown() || !planned.IsKnown():
		return identical(config, planned, path)
	case config.Type().IsCollectionType():
		return correlate(config, planned, path, func(key, config, planned cty.Value, path string) error {
			var err error
			for _, prior := range counterparts(prior, key) {
				if err = b.agrees(config, prior, planned, path); err == nil {
					break
				}
			}
			return err
		})
	}
	for _, a := range b.attributes {
		before := cty.NullVal(a.valueType)
		if !prior.IsNull() {
			before = prior.GetAttr(a.Name)
		}
		if err := a.agrees(config.GetAttr(a.Name), before, planned.GetAttr(a.Name), path+"."+a.Name); err != nil {
			return err
		}
	}
	return nil
}

// counterparts lists what an element may have been before: in a set, any.
func counterparts(prior, key cty.Value) []cty.Value {
	none := cty.NullVal(prior.Type().ElementType())
	switch {
	case prior.IsNull():
		return []cty.Value{none}
	case prior.Type().IsSetType():
		return append(prior.AsValueSlice(), none)
	case prior.HasIndex(key).True():
		return []cty.Value{prior.Index(key)}
	default:
		return []cty.Value{none}
	}
}

func (a attribute) agrees(config, prior, planned cty.Value, path string) error {
	switch {
	case a.WriteOnly:
		return identical(cty.NullVal(a.valueType), planned, path)
	case a.Computed && config.IsNull():
		return nil
	case a.nested != nil:
		return a.nested.agrees(config, prior, planned, path)
	case config.IsWhollyKnown() && !config.IsNull() && !prior.IsNull() && identical(prior, planned, path) == nil:
		return nil // the provider may take the two for equivalent
	default:
		return identical(config, planned, path)
	}
}

// storable checks an object, or a collection of them, that is about to go into the state file.
func (b *Block) storable(value cty.Value, path string) error {
	switch {
	case !value.IsKnown():
		return fmt.Errorf("%s is unknown", path)
	case value.IsNull():
		return nil
	case value.Type().IsCollectionType():
		for _, element := range value.AsValueSlice() {
			if err := b.storable(element, path+"[]"); err != nil {
				return err
			}
		}
		return nil
	}
	for _, a := range b.attributes {
		if err := a.storable(value.GetAttr(a.Name), path+"."+a.Name); err != nil {
			return err
		}
	}
	return nil
}

func (a attribute) storable(value cty.Value, path string) error {
	switch {
	case a.WriteOnly && !value.IsNull():
		return fmt.Errorf("%s is write-only", path)
	case a.isBlock && a.valueType.IsCollectionType() && value.IsNull():
		return fmt.Errorf("%s is null, where no blocks must be an empty collection", path)
	case a.nested != nil:
		return a.nested.storable(value, path)
	case !value.IsWhollyKnown():
		return fmt.Errorf("%s is unknown", path)
	default:
		return nil
	}
}
