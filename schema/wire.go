package schema

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Wire returns the schema as core wants it. With managed, each description ends
// by saying how a change to the attribute is made.
func (o *Object) Wire(managed bool) *tfprotov6.SchemaBlock { return o.wire(managed, InPlace) }

// wire describes an attribute that declares no way of changing by that of the one around it.
func (o *Object) wire(managed bool, around Change) *tfprotov6.SchemaBlock {
	block := &tfprotov6.SchemaBlock{Description: o.doc, DescriptionKind: tfprotov6.StringKindMarkdown}
	for _, a := range o.attributes {
		change := cmp.Or(a.DescribedChange(), around)
		if a.block {
			block.BlockTypes = append(block.BlockTypes, a.wireBlock(managed, change))
		} else {
			block.Attributes = append(block.Attributes, a.wireAttribute(managed, change))
		}
	}
	return block
}

func (a *Attribute) wireBlock(managed bool, change Change) *tfprotov6.SchemaNestedBlock {
	block := &tfprotov6.SchemaNestedBlock{
		TypeName: a.Name, Block: a.nested.wire(managed, change), Nesting: tfprotov6.SchemaNestedBlockNestingModeSingle,
	}
	if a.shape == setShape {
		block.Nesting = tfprotov6.SchemaNestedBlockNestingModeSet
	}
	block.Block.Description = a.description(managed, change)
	return block
}

var nestingModes = map[shape]tfprotov6.SchemaObjectNestingMode{
	singleShape: tfprotov6.SchemaObjectNestingModeSingle,
	listShape:   tfprotov6.SchemaObjectNestingModeList,
	setShape:    tfprotov6.SchemaObjectNestingModeSet,
	mapShape:    tfprotov6.SchemaObjectNestingModeMap,
}

func (a *Attribute) wireAttribute(managed bool, change Change) *tfprotov6.SchemaAttribute {
	attribute := &tfprotov6.SchemaAttribute{
		Name: a.Name, Description: a.description(managed, change), DescriptionKind: tfprotov6.StringKindMarkdown,
		Required:  a.Unset == Required,
		Optional:  a.Unset != Required && a.Unset != Computed,
		Computed:  a.Unset != Required && a.Unset != Optional,
		Sensitive: a.sensitive, WriteOnly: a.writeOnly,
	}
	if a.nested == nil {
		attribute.Type = a.wireType()
	} else {
		attribute.NestedType = &tfprotov6.SchemaObject{Attributes: a.nested.wire(managed, change).Attributes,
			Nesting: nestingModes[a.shape]}
	}
	return attribute
}

func (a *Attribute) description(managed bool, change Change) string {
	sentences := []string{a.doc}
	if fallback, ok := a.DefaultText(); ok {
		sentences = append(sentences, "Default: `"+fallback+"`.")
	}
	if managed && a.Unset != Computed {
		if removal := a.removal(); removal != "" {
			sentences = append(sentences, removal)
		}
		sentences = append(sentences, cmp.Or(string(change), "Changes in place."))
	}
	return strings.TrimSpace(strings.Join(sentences, " "))
}

// removal says what removing the attribute's line does, unless its own text speaks of "removing the line".
func (a *Attribute) removal() string {
	switch doc := strings.ToLower(a.doc); {
	case strings.Contains(doc, "removing the line"):
		return ""
	case a.Unset == Inherited:
		return "Removing the line keeps the value."
	case a.Unset != Unmanaged:
		return ""
	case strings.Contains(doc, "if unset"): // the text has said to what
		return "Removing the line resets it."
	case a.shape == singleShape && a.element.Kind() == reflect.Bool:
		return fmt.Sprintf("Removing the line sets it to `%v`.", a.clearedValue().scalar)
	default:
		return "Removing the line clears it."
	}
}

func (a *Attribute) wireType() tftypes.Type {
	switch element := a.elementType(); a.shape {
	case listShape:
		return tftypes.List{ElementType: element}
	case setShape:
		return tftypes.Set{ElementType: element}
	case mapShape:
		return tftypes.Map{ElementType: element}
	default:
		return element
	}
}

func (a *Attribute) elementType() tftypes.Type {
	switch a.element.Kind() {
	case reflect.Struct:
		return a.nested.wireType
	case reflect.String:
		return tftypes.String
	case reflect.Bool:
		return tftypes.Bool
	default:
		return tftypes.Number
	}
}

// Wire returns the path as far as core can follow it, or nil for the whole object.
func (p Path) Wire() *tftypes.AttributePath {
	var wire *tftypes.AttributePath
	for _, s := range p {
		switch s.kind {
		case attributeStep:
			wire = wire.WithAttributeName(s.name)
		case keyStep:
			if _, err := strconv.ParseFloat(s.name, 64); err == nil { // the CLI crashes in looking for a key that is written as a number
				return wire
			}
			wire = wire.WithElementKeyString(s.name)
		case memberStep:
			return wire
		}
	}
	return wire
}
