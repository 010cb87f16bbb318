package migrate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// export is a new resource that has to be imported. Only the root module may hold import blocks, so any other module
// hands the ids up through an output. That output also tells a later run, for another root that shares the module,
// what to import there.
type export struct {
	kind     childKind
	name     string
	repeated bool
}

var instanceKeys = regexp.MustCompile(`\[[^\]]*\]+`)

func (e export) address() string { return e.kind.resource + "." + e.name }

func (e export) output() string { return "import_" + e.kind.resource + "_" + e.name }

func (e export) outputBlock(ids string) string {
	const description = "Read by an import block of the root module. Delete both once applied."
	return fmt.Sprintf("output %q {\ndescription = %q\nvalue = %s\n}", e.output(), description, ids)
}

func (e export) importBlock(prefix, ids string) string {
	if e.repeated {
		return fmt.Sprintf("import {\nfor_each = %s\n\nto = %s%s[each.key]\nid = each.value\n}", ids, prefix, e.address())
	}
	return fmt.Sprintf("import {\nto = %s%s\nid = %s\n}", prefix, e.address(), ids)
}

// exportIn recognizes the output that outputBlock writes.
func exportIn(b *hclsyntax.Block) (export, bool) {
	value := b.Body.Attributes["value"]
	if b.Type != "output" || len(b.Labels) != 1 || value == nil {
		return export{}, false
	}
	_, repeated := value.Expr.(*hclsyntax.ForExpr)
	for _, kind := range childKinds {
		if name, ok := strings.CutPrefix(b.Labels[0], export{kind: kind}.output()); ok {
			return export{kind, name, repeated}, true
		}
	}
	return export{}, false
}

func (m *module) export(e export) {
	if !slices.ContainsFunc(m.exports, func(other export) bool { return other.address() == e.address() }) {
		m.exports = append(m.exports, e)
	}
}

// importFromModule adds to the root the import blocks that the module called by b still lacks.
func (m *module) importFromModule(f *file, b *hclsyntax.Block) {
	if len(b.Labels) != 1 || f.isOverride() {
		return
	}
	var added []string
	seen := map[*module]bool{m: true}
	var visit func(c call, prefix string, reachable bool)
	visit = func(c call, prefix string, reachable bool) {
		if c.module == nil || seen[c.module] {
			return
		}
		seen[c.module] = true
		defer delete(seen, c.module)
		for _, e := range c.module.exports {
			switch {
			case m.imported[prefix+e.address()]:
			case reachable:
				added = append(added, e.importBlock(prefix, prefix+e.output()))
			default:
				f.report(b.Range(), export{kind: e.kind, name: e.name}.importBlock(prefix, `"`+e.kind.idPattern()+`"`),
					"%s%s has to be imported, but its module is nested or has count or for_each. "+
						"For each instance, with its keys in the address, write", prefix, e.address())
			}
		}
		for name, inner := range c.module.calls {
			visit(inner, prefix+"module."+name+".", false)
		}
	}
	c := m.calls[b.Labels[0]]
	visit(c, "module."+b.Labels[0]+".", !c.repeated)
	f.appendAfter(b, added)
}
