package migrate

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Attributes lists what the provider accepts, by resource type. A type that is not listed is not checked.
type Attributes map[string][]Path

// Path names an attribute or block through its parents, such as "gateway.network_id". A "*" stands for any key of a
// map of objects, as in "nic.*.interface"; lists and sets add no step. Parents need not be listed by themselves.
type Path string

var metaArguments = []string{"count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"}

// field is a setting in either syntax: an attribute, an item of an object, or a block.
type field struct {
	name  string
	at    hcl.Range
	value hclsyntax.Expression // nil for a block
	block *hclsyntax.Block
}

func blockFields(b *hclsyntax.Block) []field {
	var fields []field
	for name, attr := range b.Body.Attributes {
		fields = append(fields, field{name: name, at: attr.SrcRange, value: attr.Expr})
	}
	for _, nested := range b.Body.Blocks {
		if p := partOf(nested); p.content != nil {
			fields = append(fields, field{name: p.name, at: nested.Range(), block: p.content})
		}
	}
	return fields
}

// objectFields returns the items of an object that is written out. A computed key has no name.
func objectFields(expr hclsyntax.Expression) []field {
	var fields []field
	if object, ok := expr.(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range object.Items {
			name, _ := literal(item.KeyExpr)
			fields = append(fields, field{name: name, at: item.KeyExpr.Range(), value: item.ValueExpr})
		}
	}
	return fields
}

func hasField(fields []field, name string) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return f.name == name })
}

// objects returns the fields of each object that the field is seen to hold, in every form that this package writes.
func (f field) objects() [][]field {
	var within []hclsyntax.Expression
	switch expr := f.value.(type) {
	case nil:
		return [][]field{blockFields(f.block)}
	case *hclsyntax.ObjectConsExpr:
		return [][]field{objectFields(expr)}
	case *hclsyntax.TupleConsExpr:
		within = expr.Exprs
	case *hclsyntax.ForExpr:
		if expr.KeyExpr != nil {
			return [][]field{{{value: expr.ValExpr}}}
		}
		within = append(within, expr.ValExpr)
	case *hclsyntax.FunctionCallExpr:
		if slices.Contains([]string{"one", "merge", "concat"}, expr.Name) {
			within = expr.Args
		}
	}
	var objects [][]field
	for _, expr := range within {
		objects = append(objects, field{value: expr}.objects()...)
	}
	return objects
}

// check reports what 2.0 would not accept. It reads both syntaxes, so that a finding outlives the rewrite.
func check(f *file, b *hclsyntax.Block, known Attributes) {
	if b.Type == "variable" && len(b.Labels) == 1 {
		checkVariable(f, b)
	}
	kind := resourceType(b)
	if kind == "" {
		return
	}
	for _, field := range blockFields(b) {
		child, moved := childKindOf(field.name)
		switch {
		case field.name == "lifecycle" && field.block != nil:
			checkIgnoredChanges(f, kind, field.block)
		case slices.Contains(metaArguments, field.name):
		case kind == routerType && moved:
			if field.block != nil {
				for _, setting := range blockFields(field.block) {
					known.check(f, child.resource, "", setting)
				}
			}
		default:
			known.check(f, kind, "", field)
		}
		if kind == routerType && field.name == "gateway" {
			checkGateway(f, field)
		}
	}
}

func (a Attributes) check(f *file, kind, parent string, setting field) {
	paths, listed := a[kind]
	if !listed || setting.name == "" {
		return
	}
	path := parent + setting.name
	under := func(prefix string) bool {
		return slices.ContainsFunc(paths, func(p Path) bool { return strings.HasPrefix(string(p), prefix) })
	}
	if !under(path + ".") {
		if !slices.Contains(paths, Path(path)) {
			f.report(setting.at, "", "%s has no %s in this provider. Delete it, or write what the reference of %[1]s has in its place",
				kind, strings.ReplaceAll(path, ".*", ""))
		}
		return
	}
	isMap := under(path + ".*.")
	for _, inner := range slices.Concat(setting.objects()...) {
		_, isList := setting.value.(*hclsyntax.TupleConsExpr)
		switch {
		case !isMap:
			a.check(f, kind, path+".", inner)
		case setting.block == nil && !isList:
			inner.name = "*"
			a.check(f, kind, path+".", inner)
		case inner.name != "name":
			a.check(f, kind, path+".*.", inner)
		}
	}
}

func checkGateway(f *file, gateway field) {
	if _, isList := gateway.value.(*hclsyntax.TupleConsExpr); isList {
		f.report(gateway.at, gatewayLayout.example,
			"gateway is given a list, but is now one object. Leave it out if the router has none, or write")
		return
	}
	if call, ok := gateway.value.(*hclsyntax.FunctionCallExpr); ok && call.Name == "merge" {
		return
	}
	for _, fields := range gateway.objects() {
		required := []string{"network_id", "external_fixed_ips", "gateway_chassis"}
		missing := slices.DeleteFunc(required, func(name string) bool { return hasField(fields, name) })
		if len(missing) > 0 && !hasField(fields, "") {
			f.report(gateway.at, gatewayLayout.example, "gateway now requires %s. "+
				"Give the values that the router has (gateway_chassis may be []), "+
				"or leave gateway out if it has none", strings.Join(missing, " and "))
		}
	}
}

func checkIgnoredChanges(f *file, kind string, lifecycle *hclsyntax.Block) {
	attr := lifecycle.Body.Attributes["ignore_changes"]
	if attr == nil {
		return
	}
	entries, _ := hcl.ExprList(attr.Expr) // "all" is no list, and needs no change
	for _, entry := range entries {
		text := f.text(spanOf(entry.Range()))
		child, moved := childKindOf(strings.Trim(text[:strings.IndexAny(text+".", ".[")], `"`))
		switch {
		case kind == routerType && moved:
			f.report(entry.Range(), "", "ignore_changes names %s, which is now the resource %s. Delete the entry", text, child.resource)
		case kind == routerType && strings.HasPrefix(text, "gateway[0]"):
			f.report(entry.Range(), "", "gateway is now one object. "+
				"In ignore_changes, write gateway for gateway[0], and likewise for external_fixed_ips")
		case kind == vmType && strings.HasPrefix(text, "nic[") && !strings.HasPrefix(text, `nic["`):
			f.report(entry.Range(), "", `nic is now a map. In ignore_changes, write nic["NAME"] for a position`)
		}
	}
}
