package core

import (
	"encoding/json"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// Block is the schema of a resource, a data source, the provider, or an object within one.
type Block struct {
	Type       cty.Type
	version    int64
	attributes []attribute
}

// attribute is an attribute or a nested block.
type attribute struct {
	proto.SchemaAttribute
	valueType cty.Type
	nested    *Block
	isBlock   bool
}

func (a attribute) isReadOnly() bool { return a.Computed && !a.Optional }

func newBlock(schema *proto.Schema) *Block {
	block := describe(schema.Block)
	block.version = schema.Version
	return block
}

func describe(wire *proto.SchemaBlock) *Block {
	block := new(Block)
	encoded, _ := json.Marshal(wire.ValueType()) // both libraries write types in one notation
	_ = json.Unmarshal(encoded, &block.Type)
	for _, each := range wire.Attributes {
		a := attribute{SchemaAttribute: *each, valueType: block.Type.AttributeType(each.Name)}
		if each.NestedType != nil {
			a.nested = describe(&proto.SchemaBlock{Attributes: each.NestedType.Attributes})
		}
		block.attributes = append(block.attributes, a)
	}
	for _, each := range wire.BlockTypes {
		block.attributes = append(block.attributes, attribute{
			SchemaAttribute: proto.SchemaAttribute{Name: each.TypeName, Optional: true},
			valueType:       block.Type.AttributeType(each.TypeName), nested: describe(each.Block), isBlock: true,
		})
	}
	return block
}

// Configurable returns value with null for all that a manifest cannot set.
func (b *Block) Configurable(value cty.Value) cty.Value {
	return b.without(value, attribute.isReadOnly)
}

// Generate returns the configuration that -generate-config-out writes for a state.
func (b *Block) Generate(state cty.Value) cty.Value {
	return b.without(state, func(a attribute) bool { return a.isReadOnly() || a.Sensitive })
}

// without nulls the unwanted attributes at every depth.
func (b *Block) without(value cty.Value, unwanted func(attribute) bool) cty.Value {
	switch {
	case value.IsNull() || !value.IsKnown() || value.LengthInt() == 0:
		return value
	case value.Type().IsCollectionType():
		return mapElements(value, func(element cty.Value) cty.Value { return b.without(element, unwanted) })
	}
	fields := value.AsValueMap()
	for _, a := range b.attributes {
		if unwanted(a) {
			fields[a.Name] = cty.NullVal(a.valueType)
		} else if a.nested != nil {
			fields[a.Name] = a.nested.without(fields[a.Name], unwanted)
		}
	}
	return cty.ObjectVal(fields)
}

// mapElements takes a collection that is not empty.
func mapElements(collection cty.Value, change func(cty.Value) cty.Value) cty.Value {
	if collection.Type().IsMapType() {
		elements := collection.AsValueMap()
		for key, element := range elements {
			elements[key] = change(element)
		}
		return cty.MapVal(elements)
	}
	elements := collection.AsValueSlice()
	for i, element := range elements {
		elements[i] = change(element)
	}
	if collection.Type().IsSetType() {
		return cty.SetVal(elements)
	}
	return cty.ListVal(elements)
}

// Schemas are what a provider says of itself. They are safe for concurrent use.
type Schemas struct {
	Provider               *Block
	Resources, DataSources map[string]*Block
	identities             map[string]*proto.ResourceIdentitySchema
}

// Describe asks a provider for its schemas.
func Describe(t Test, provider proto.ProviderServer) *Schemas {
	t.Helper()
	c := &Core{Test: t}
	wire := call(c, provider.GetProviderSchema, &proto.GetProviderSchemaRequest{})
	identities := call(c, provider.GetResourceIdentitySchemas, &proto.GetResourceIdentitySchemasRequest{})
	c.Must(append(wire.Diagnostics, identities.Diagnostics...))
	return &Schemas{newBlock(wire.Provider), newBlocks(wire.ResourceSchemas), newBlocks(wire.DataSourceSchemas), identities.IdentitySchemas}
}

func newBlocks(schemas map[string]*proto.Schema) map[string]*Block {
	blocks := map[string]*Block{}
	for name, schema := range schemas {
		blocks[name] = newBlock(schema)
	}
	return blocks
}
