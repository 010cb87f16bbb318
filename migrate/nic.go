package migrate

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// soleNIC says whether a VM has exactly one NIC, so that position 0 can only mean that one.
type soleNIC struct {
	exists bool
	// key is its name, if that can be written anywhere in the module.
	key string
}

func (m *module) soleNIC(vm string) soleNIC {
	var sole soleNIC
	for i, d := range m.declared[vmType+"."+vm] {
		if own := soleNICOf(d); i == 0 {
			sole = own
		} else if own != sole {
			sole = soleNIC{exists: sole.exists && own.exists}
		}
	}
	return sole
}

func soleNICOf(d declaration) soleNIC {
	var name hclsyntax.Expression
	parts, attr := partsOf(d.block, "nic"), d.block.Body.Attributes["nic"]
	if attr == nil && len(parts) == 1 && parts[0].content == parts[0].block {
		if attr := parts[0].block.Body.Attributes["name"]; attr != nil {
			name = attr.Expr
		}
	} else if attr != nil && len(parts) == 0 {
		if object, ok := attr.Expr.(*hclsyntax.ObjectConsExpr); ok && len(object.Items) == 1 {
			name = object.Items[0].KeyExpr
		}
	}
	if name == nil {
		return soleNIC{}
	}
	if text, ok := literal(name); ok {
		return soleNIC{true, string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes())}
	}
	text := d.file.text(spanOf(name.Range()))
	local := func(t hcl.Traversal) bool { return t.RootName() != "var" && t.RootName() != "local" }
	if strings.Contains(text, "\n") || slices.ContainsFunc(name.Variables(), local) {
		return soleNIC{exists: true}
	}
	return soleNIC{true, text}
}

// convertNICList handles a nic attribute that is a list, which 1.x took in place of blocks.
func (m *module) convertNICList(f *file, vm *hclsyntax.Block) {
	attr := vm.Body.Attributes["nic"]
	if attr == nil {
		return
	}
	isList := false
	switch expr := attr.Expr.(type) {
	case *hclsyntax.TupleConsExpr:
		if s := spanOf(expr.Range()); len(expr.Exprs) == 0 && len(partsOf(vm, "nic")) == 0 {
			f.edits = append(f.edits, edit{span{s.start, s.start + 1}, "{"}, edit{span{s.end - 1, s.end}, "}"})
			return
		}
		isList = true
	case *hclsyntax.ForExpr:
		isList = expr.KeyExpr == nil
	case *hclsyntax.FunctionCallExpr:
		isList = slices.Contains([]string{"tolist", "toset", "concat", "flatten"}, expr.Name)
	case *hclsyntax.ScopeTraversalExpr:
		if name, ok := strings.CutPrefix(f.text(spanOf(expr.Range())), "var."); ok {
			isList = slices.ContainsFunc(m.declared["variable."+name], func(d declaration) bool { return listElement(d.block) != nil })
		}
	}
	if isList {
		f.report(attr.SrcRange, nicLayout.example,
			"nic is given a list, but is now a map. Make each name a key, here or where the value comes from")
	}
}

// listElement returns the element type of a variable that is a list or a set.
func listElement(variable *hclsyntax.Block) hclsyntax.Expression {
	if attr := variable.Body.Attributes["type"]; attr != nil {
		return argumentOf(attr.Expr, "list", "set")
	}
	return nil
}

// argumentOf returns x if expr is a call of one of the functions with just x.
func argumentOf(expr hclsyntax.Expression, functions ...string) hclsyntax.Expression {
	if call, ok := expr.(*hclsyntax.FunctionCallExpr); ok && slices.Contains(functions, call.Name) && len(call.Args) == 1 {
		return call.Args[0]
	}
	return nil
}

// checkVariable points out a list of NICs. Its callers and .tfvars files are out of sight, so it is never changed.
func checkVariable(f *file, variable *hclsyntax.Block) {
	fields := objectFields(argumentOf(listElement(variable), "object"))
	if !hasField(fields, "name") || !hasField(fields, "vnic_profile_id") {
		return
	}
	write := "type = map(object({\n"
	for _, field := range fields {
		if field.name != "name" {
			write += field.name + " = " + f.text(spanOf(field.value.Range())) + "\n"
		}
	}
	f.advise(variable.Body.Attributes["type"].SrcRange, write+"}))",
		"variable %[1]q is a list of NICs, and was left so: a converted dynamic block still takes it. "+
			"To write nic = var.%[1]s, key its values by name in every caller and .tfvars file, and declare", variable.Labels[0])
}
