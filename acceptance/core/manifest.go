package core

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Scope is what the expressions of a manifest can refer to.
type Scope map[string]cty.Value

// Set gives a value to a reference, such as "local", "cluster".
func (s Scope) Set(value cty.Value, reference ...string) {
	if len(reference) > 1 {
		inner := Scope{}
		if present, ok := s[reference[0]]; ok {
			inner = present.AsValueMap()
		}
		inner.Set(value, reference[1:]...)
		value = cty.ObjectVal(inner)
	}
	s[reference[0]] = value
}

// Parse reads HCL.
func (c *Core) Parse(text string) *hclsyntax.Body {
	c.Helper()
	file, problems := hclsyntax.ParseConfig([]byte(text), "manifest", hcl.InitialPos)
	if problems.HasErrors() {
		c.Fatalf("%v in:\n%s", problems, text)
	}
	return file.Body.(*hclsyntax.Body)
}

// Evaluate turns the body of a block into its configuration.
func (c *Core) Evaluate(block *Block, body hcl.Body, scope Scope) cty.Value {
	c.Helper()
	if block == nil {
		c.Fatalf("the provider has no such type")
	}
	config, problems := hcldec.Decode(body, block.spec(), &hcl.EvalContext{Variables: scope})
	if problems.HasErrors() {
		c.Fatalf("%v", problems.Errs())
	}
	return config
}

func (b *Block) spec() hcldec.Spec {
	spec := hcldec.ObjectSpec{}
	for _, a := range b.attributes {
		switch {
		case !a.isBlock:
			spec[a.Name] = &hcldec.AttrSpec{Name: a.Name, Type: a.constraint(), Required: a.Required}
		case a.valueType.IsSetType():
			spec[a.Name] = &hcldec.BlockSetSpec{TypeName: a.Name, Nested: a.nested.spec()}
		default:
			spec[a.Name] = &hcldec.BlockSpec{TypeName: a.Name, Nested: a.nested.spec()}
		}
	}
	return spec
}

// constraint is the attribute's type, in which objects may leave out what is not required.
func (a attribute) constraint() cty.Type {
	if a.nested == nil {
		return a.valueType
	}
	types, optional := map[string]cty.Type{}, []string(nil)
	for _, child := range a.nested.attributes {
		if types[child.Name] = child.constraint(); !child.Required {
			optional = append(optional, child.Name)
		}
	}
	switch object := cty.ObjectWithOptionalAttrs(types, optional); {
	case a.valueType.IsListType():
		return cty.List(object)
	case a.valueType.IsSetType():
		return cty.Set(object)
	case a.valueType.IsMapType():
		return cty.Map(object)
	default:
		return object
	}
}
