package migrate

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/dynblock"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

var one = function.New(&function.Spec{
	Params: []function.Parameter{{Type: cty.DynamicPseudoType}},
	Type:   function.StaticReturnType(cty.DynamicPseudoType),
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		if args[0].LengthInt() == 0 {
			return cty.NullVal(cty.DynamicPseudoType), nil
		}
		return args[0].AsValueSlice()[0], nil
	},
})

// randomBlock returns a written-out or dynamic block. Its content may use any of the values that it is given.
func randomBlock(random *rand.Rand, name string, collections, values []string, content func(values []string) string) string {
	if random.IntN(3) == 0 {
		return name + " {\n" + content(values) + "}\n"
	}
	iterator := pick(random, []string{name, "nic", "it", "it_key"})
	values = append([]string{iterator + ".key", iterator + `["value"]`}, values...)
	return "dynamic \"" + name + "\" {\nfor_each = " + pick(random, collections) + "\niterator = " + iterator + "\n" +
		"content {\n" + content(values) + "}\n}\n"
}

func pick(random *rand.Rand, from []string) string { return from[random.IntN(len(from))] }

// HCL's own expansion of the old blocks says what the new attribute has to evaluate to.
func TestConvertedNICsMeanTheSame(t *testing.T) {
	text := func(name string) hcldec.Spec { return &hcldec.AttrSpec{Name: name, Type: cty.String} }
	spec := &hcldec.BlockListSpec{TypeName: "nic", Nested: hcldec.ObjectSpec{
		"name": text("name"), "mac": text("mac"),
		"sdn_port": &hcldec.BlockSpec{TypeName: "sdn_port", Nested: text("tag")},
	}}
	context := &hcl.EvalContext{Functions: map[string]function.Function{"merge": stdlib.MergeFunc, "one": one}}
	random, dir := rand.New(rand.NewPCG(3, 0)), t.TempDir()

	for range 100 {
		var nics strings.Builder
		for _, prefix := range []string{"a", "b", "c"}[:1+random.IntN(3)] {
			collections := []string{"[]", `["x", "y"]`, `{ k = "v", l = "w" }`}
			nics.WriteString(randomBlock(random, "nic", collections, []string{`"fixed"`}, func(values []string) string {
				noneOrOne := []string{"[]", "[" + pick(random, values) + "]"}
				port := randomBlock(random, "sdn_port", noneOrOne, values, func(values []string) string {
					return "tag = \"tag-${" + pick(random, values) + "}-${" + pick(random, values) + "}\"\n"
				})
				return "name = \"" + prefix + "${" + values[0] + "}\"\nmac = \"mac-${" + pick(random, values) + "}\"\n" + port
			}))
		}
		put(t, filepath.Join(dir, "main.tf"), "resource \"zvirt_vm\" \"v\" {\n"+nics.String()+"}\n")
		result, err := Plan(dir, nil)
		must(t, err)
		before, err := newFile("before", result.Changes[0].Before, nil)
		must(t, err)
		after, err := newFile("after", result.Changes[0].After, nil)
		must(t, err)

		want, wantDiags := hcldec.Decode(dynblock.Expand(before.body.Blocks[0].Body, context), spec, context)
		got, gotDiags := after.body.Blocks[0].Body.Attributes["nic"].Expr.Value(context)
		if diags := wantDiags.Extend(gotDiags); diags.HasErrors() || got.LengthInt() != want.LengthInt() {
			t.Fatalf("%v\n%s", diags, result.Diff())
		}
		for _, old := range want.AsValueSlice() {
			nic, tag := got.GetAttr(old.GetAttr("name").AsString()), cty.NullVal(cty.String)
			if port := nic.GetAttr("sdn_port"); !port.IsNull() {
				tag = port.GetAttr("tag")
			}
			if !nic.GetAttr("mac").RawEquals(old.GetAttr("mac")) || !tag.RawEquals(old.GetAttr("sdn_port")) {
				t.Fatalf("%#v became %#v:\n%s", old, nic, result.Diff())
			}
		}
	}
}
