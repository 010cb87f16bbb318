package migrate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// childKind is a block of the 1.x router that is now a resource.
type childKind struct {
	block, resource string
	// identity lists the attributes that follow the router's id in an import id.
	identity []string
}

var childKinds = []childKind{
	{"interface", "zvirt_router_interface", []string{"subnet_id"}},
	{"nat_rule", "zvirt_router_nat", []string{"type", "external_ip", "logical_ip"}},
}

func childKindOf(block string) (childKind, bool) {
	i := slices.IndexFunc(childKinds, func(k childKind) bool { return k.block == block })
	if i < 0 {
		return childKind{}, false
	}
	return childKinds[i], true
}

func (k childKind) idPattern() string {
	return strings.ToUpper("router_id/" + strings.Join(k.identity, "/"))
}

// example is the outline of a resource and its import, for the user to fill in.
func (k childKind) example(name string, inRoot bool) string {
	target := k.resource + "." + name
	if !inRoot {
		target = `module.NAME["KEY"].` + target
	}
	return fmt.Sprintf("resource %q %q {\nrouter_id = VALUE\n%s = VALUE\n}\n\n"+
		"# In the root module, for each instance:\nimport {\nto = %s\nid = %q\n}",
		k.resource, name, strings.Join(k.identity, " = VALUE\n"), target, k.idPattern())
}

// splitRouter moves a router's interfaces and NAT rules to resources of their own. A block moves only together with
// its import, since an apply would otherwise try to create what exists.
func (m *module) splitRouter(f *file, router *hclsyntax.Block) {
	var added []string
	for _, kind := range childKinds {
		if attr := router.Body.Attributes[kind.block]; attr != nil {
			f.report(attr.SrcRange, kind.example("NAME", m.isRoot),
				"%s is no longer part of the router. Delete it, and for each element write", kind.block)
		}
		parts := partsOf(router, kind.block)
		for i, p := range parts {
			name := m.childName(kind, router.Labels[1], i, len(parts))
			c := child{mover: mover{file: f, resource: router}, kind: kind, part: p, name: name}
			around := f.withComments(spanOf(p.block.Range()))
			var resource, ids string
			if m.movable(&c) {
				resource, ids = c.declaration(around), c.importIDs()
			}
			if c.obstacle != "" {
				f.report(c.at, kind.example(c.name, m.isRoot),
					"this %s was not converted, because %s. Delete the block and write", kind.block, c.obstacle)
				continue
			}
			e := export{kind: kind, name: c.name, repeated: p.forEach != nil || repetition(router) != nil}
			if m.isRoot {
				added = append(added, resource, e.importBlock("", ids))
			} else {
				added = append(added, resource, e.outputBlock(ids))
				m.export(e)
			}
			f.edits = append(f.edits, f.cut(around))
		}
	}
	f.appendAfter(router, added)
}

// childName names a new resource after its router. A .tofu file and its .tf twin get the same names.
func (m *module) childName(kind childKind, router string, i, of int) string {
	origin := fmt.Sprint(router, " ", i)
	for n := i + 1; ; n++ {
		name := fmt.Sprintf("%s_%d", router, n)
		if of == 1 && n == 1 {
			name = router
		}
		address := kind.resource + "." + name
		if owner := m.claimed[address]; m.declared[address] == nil && (owner == "" || owner == origin) {
			m.claimed[address] = origin
			return name
		}
	}
}

func (m *module) movable(c *child) bool {
	if !c.wellFormed(c.part) {
		return false
	}
	at := c.part.block.Range()
	switch {
	case m.hidden:
		c.refuse(at, "its module is nested or has count or for_each, so that an import block cannot read the router's id")
	case slices.ContainsFunc(m.declared[c.router()], func(d declaration) bool { return d.file.isOverride() }):
		c.refuse(at, "an override file changes the router")
	case c.part.forEach != nil && repetition(c.resource) != nil:
		c.refuse(at, "it is dynamic in a router with count or for_each, so that its resource needs a for_each over both")
	}
	for _, name := range c.kind.identity {
		if c.part.content.Body.Attributes[name] == nil {
			c.refuse(at, "it has no %s to be imported by", name)
		}
	}
	return c.obstacle == ""
}

// child is an interface or NAT rule on its way out of the router.
type child struct {
	mover
	kind childKind
	part part
	name string
}

func (c *child) router() string { return strings.Join(c.resource.Labels, ".") }

func (c *child) declaration(around span) string {
	var meta string
	if provider := c.resource.Body.Attributes["provider"]; provider != nil {
		meta = "provider = " + c.expression(provider.Expr, nil) + "\n"
	}
	router := c.router()
	if repeat := repetition(c.resource); repeat != nil {
		meta += repeat.Name + " = " + c.expression(repeat.Expr, nil) + "\n"
		router += map[string]string{"count": "[count.index]", "for_each": "[each.key]"}[repeat.Name]
	}

	settings := strings.TrimSpace(c.text(inside(c.part.content))) + "\n"
	if c.part.forEach != nil {
		// Keyed by identity and not by position, so that removing one element replaces no other.
		meta += "for_each = {\n" + c.loop(c.part, nil, func(s scope) string {
			return c.key(s) + " => " + c.object(c.part.content, layout{}, s, nil)
		}) + "\n}\n"
		settings = ""
		attributes := slices.SortedFunc(maps.Values(c.part.content.Body.Attributes), func(a, b *hclsyntax.Attribute) int {
			return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte
		})
		for _, attr := range attributes {
			settings += attr.Name + " = each.value." + attr.Name + "\n"
		}
	}
	if meta != "" {
		meta += "\n"
	}
	if own := c.part.content.Body.Attributes["router_id"]; own != nil {
		c.refuse(own.SrcRange, "it has a router_id of its own")
	}
	before, after := c.remarks(c.part, around)
	return fmt.Sprintf("%sresource %q %q {\n%srouter_id = %s.id\n%s}%s", before, c.kind.resource, c.name, meta, router, settings, after)
}

// importIDs returns an expression for the import id or, for a repeated resource, for its ids by instance key. That is
// a tuple or an object, because OpenTofu refuses a list in the for_each of an import block.
func (c *child) importIDs() string {
	id := func(instance string, s scope) string {
		return `"${` + c.router() + instance + ".id}/" + c.identity(s) + `"`
	}
	repeat := repetition(c.resource)
	switch {
	case c.part.forEach != nil:
		return "{\n" + c.loop(c.part, nil, func(s scope) string { return c.key(s) + " => " + id("", s) }) + "\n}"
	case repeat == nil:
		return id("", nil)
	case repeat.Name == "count":
		index := c.fresh("router_index")
		return fmt.Sprintf("[\nfor %s in range(%s) : %s\n]",
			index, c.expression(repeat.Expr, nil), id("["+index+"]", scope{"count": {"index": index}}))
	default:
		key, value := c.fresh("router_key"), c.fresh("router_value")
		return fmt.Sprintf("{\nfor %s, %s in %s : %[1]s => %[4]s\n}",
			key, value, c.expression(repeat.Expr, nil), id("["+key+"]", scope{"each": {"key": key, "value": value}}))
	}
}

// key returns the instance key of a dynamic block's element.
func (c *child) key(s scope) string {
	if len(c.kind.identity) == 1 {
		return c.expression(c.part.content.Body.Attributes[c.kind.identity[0]].Expr, s)
	}
	return `"` + c.identity(s) + `"`
}

// identity returns the import id after the router's, as the inside of a quoted template.
func (c *child) identity(s scope) string {
	var pieces []string
	for _, name := range c.kind.identity {
		expr := c.part.content.Body.Attributes[name].Expr
		text := c.expression(expr, s)
		switch expr.(type) {
		case *hclsyntax.TemplateExpr, *hclsyntax.TemplateWrapExpr:
			pieces = append(pieces, text[1:len(text)-1])
		default:
			pieces = append(pieces, "${"+text+"}")
		}
	}
	return strings.Join(pieces, "/")
}
