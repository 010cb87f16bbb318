package migrate

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// layout is the attribute that blocks of one name turn into.
type layout struct {
	shape    shape
	children map[string]layout
	// example is shown when the blocks have to be converted by hand.
	example string
}

type shape int

const (
	oneObject shape = iota
	listOfObjects
	mapByName
)

var (
	nicLayout = layout{
		shape:    mapByName,
		children: map[string]layout{"sdn_port": {children: map[string]layout{"fixed_ip": {}}}},
		example: "nic = {\nNAME = {\ninterface = VALUE\nvnic_profile_id = VALUE\n" +
			"sdn_port = { fixed_ip = { subnet_id = VALUE, ip_address = VALUE } }\n}\n}",
	}
	gatewayLayout = layout{
		children: map[string]layout{"external_fixed_ips": {}, "gateway_chassis": {shape: listOfObjects}},
		example: "gateway = {\nnetwork_id = VALUE\nexternal_fixed_ips = { ip_address = VALUE, subnet_id = VALUE }\n" +
			"gateway_chassis = [{ chassis_name = VALUE, priority = VALUE }]\n}",
	}
)

// convertBlocks turns all of a resource's blocks of one name into an attribute, or none of them.
func convertBlocks(f *file, resource *hclsyntax.Block, name string, l layout) {
	m := mover{file: f, resource: resource}
	edits := m.attribute(resource, name, l, nil)
	if m.obstacle != "" {
		f.report(m.at, l.example, "%s was not converted, because %s. Write it as an attribute, with =", name, m.obstacle)
	} else if len(edits) > 0 {
		indent := f.indentAt(edits[0].start)
		edits[0].text = f.tidy(edits[0].text, indent, indent)
		f.edits = append(f.edits, edits...)
	}
}

// attribute returns the edits that put an attribute in place of the first block of that name and delete the others.
func (m *mover) attribute(parent *hclsyntax.Block, name string, l layout, s scope) []edit {
	parts := partsOf(parent, name)
	if len(parts) == 0 || slices.ContainsFunc(parts, func(p part) bool { return !m.wellFormed(p) }) {
		return nil
	}
	if attr := parent.Body.Attributes[name]; attr != nil {
		m.refuse(attr.SrcRange, "%s is given both as an attribute and as a block", name)
	}
	m.refuseRepeats(parts, l)

	var edits []edit
	var items []item
	for _, p := range parts {
		// The comments around a lone block describe the attribute just as well, and stay.
		around := spanOf(p.block.Range())
		if len(parts) > 1 {
			around = m.withComments(around)
		}
		it := item{dynamic: p.forEach != nil, text: m.loop(p, s, func(s scope) string { return m.element(p, l, s) })}
		it.before, it.after = m.remarks(p, around)
		items = append(items, it)
		if edits == nil {
			edits = append(edits, edit{span: around})
		} else {
			edits = append(edits, m.cut(around))
		}
	}
	if len(items) == 1 {
		edits[0].text, items[0].before = items[0].before, ""
	}
	edits[0].text += name + " = " + l.shape.join(items)
	return edits
}

// refuseRepeats refuses blocks of which the attribute could keep only one.
func (m *mover) refuseRepeats(parts []part, l layout) {
	seen := map[string]bool{}
	for _, p := range parts {
		if p.forEach != nil || l.shape == listOfObjects {
			continue
		}
		identity := "there is more than one " + p.name + " block"
		if name := p.content.Body.Attributes["name"]; l.shape == mapByName && name != nil {
			identity += " named " + m.text(spanOf(name.Expr.Range()))
		}
		if seen[identity] {
			m.refuse(p.block.Range(), "%s", identity)
		}
		seen[identity] = true
	}
}

// element returns one block as an object, after its key if it belongs in a map.
func (m *mover) element(p part, l layout, s scope) string {
	if l.shape != mapByName {
		return m.object(p.content, l, s, nil)
	}
	name := p.content.Body.Attributes["name"]
	if name == nil {
		m.refuse(p.block.Range(), "this block has no name to be its key")
		return ""
	}
	key, object := m.expression(name.Expr, s), m.object(p.content, l, s, name)
	if p.forEach != nil {
		return key + " => " + object
	}
	switch name.Expr.(type) {
	case *hclsyntax.TemplateExpr:
		word := strings.Trim(key, `"`)
		if hclsyntax.ValidIdentifier(word) && !slices.Contains([]string{"for", "null", "true", "false"}, word) {
			key = word
		}
	case *hclsyntax.ParenthesesExpr:
	default:
		key = "(" + key + ")"
	}
	return key + " = " + object
}

// object returns the content of a block, in braces, without the attribute to omit.
func (m *mover) object(b *hclsyntax.Block, l layout, s scope, omit *hclsyntax.Attribute) string {
	var edits []edit
	for _, name := range slices.Sorted(maps.Keys(b.Body.Attributes)) {
		attr := b.Body.Attributes[name]
		if attr != omit {
			edits = append(edits, m.rename(attr.Expr, s)...)
		} else if comments := m.commentsIn(spanOf(attr.SrcRange), spanOf(attr.Expr.Range())); len(comments) > 0 {
			edits = append(edits, edit{spanOf(attr.SrcRange), strings.Join(comments, " ")})
		} else {
			edits = append(edits, m.cut(spanOf(attr.SrcRange)))
		}
	}
	for _, nested := range b.Body.Blocks {
		name := partOf(nested).name
		if _, ok := l.children[name]; !ok {
			m.refuse(nested.Range(), "2.0 has nothing for its %s block", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.children)) {
		edits = append(edits, m.attribute(b, name, l.children[name], s)...)
	}
	return "{" + m.splice(inside(b), edits) + "}"
}

// item is the text of one block within the new attribute, and the comments around it.
type item struct {
	before, text, after string
	dynamic             bool
}

// join returns the value made of the items.
func (s shape) join(items []item) string {
	lone := len(items) == 1 && !items[0].dynamic
	switch {
	case s == mapByName:
		return collection(items, "{", "", "}", "merge")
	case s == listOfObjects && lone:
		return "[" + items[0].text + "]"
	case s == listOfObjects:
		return collection(items, "[", ",", "]", "concat")
	case lone:
		return items[0].text
	default:
		return "one(" + collection(items, "[", ",", "]", "concat") + ")"
	}
}

// collection gives each for expression, and each run of other items, its own brackets, and combines them.
func collection(items []item, opening, separator, closing, combine string) string {
	var groups []string
	for i, it := range items {
		if i == 0 || it.dynamic || items[i-1].dynamic {
			groups = append(groups, opening+"\n")
		}
		if !it.dynamic {
			it.text += separator
		}
		groups[len(groups)-1] += it.before + it.text + it.after + "\n"
	}
	if len(groups) == 1 {
		return groups[0] + closing
	}
	return combine + "(\n" + strings.Join(groups, closing+",\n") + closing + ",\n)"
}
