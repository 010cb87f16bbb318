package migrate

import (
	"io/fs"
	"iter"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

const (
	vmType     = "zvirt_vm"
	routerType = "zvirt_router"
)

// module is one directory of manifests.
type module struct {
	info   fs.FileInfo
	isRoot bool
	files  []*file
	calls  map[string]call
	// hidden is set if some instance is out of reach of the root's import blocks.
	hidden bool

	// declared holds the blocks by address, such as "zvirt_vm.web" or "variable.nics". Override files, and a .tofu
	// file beside its .tf twin, declare one address several times.
	declared map[string][]declaration
	// imported holds the targets of the import blocks, without instance keys.
	imported map[string]bool
	// claimed maps the address of each new resource to the block that it comes from.
	claimed map[string]string
	exports []export
	// locals holds the local values that have been traced.
	locals map[string]referent
	// tracing counts those whose trace is under way.
	tracing int
}

type call struct {
	module   *module // nil unless local
	repeated bool
}

type declaration struct {
	file  *file
	block *hclsyntax.Block
}

func (m *module) blocks() iter.Seq2[*file, *hclsyntax.Block] {
	return func(yield func(*file, *hclsyntax.Block) bool) {
		for _, f := range m.files {
			for _, b := range f.body.Blocks {
				if !yield(f, b) {
					return
				}
			}
		}
	}
}

// locate marks the modules under this root that it cannot import into. An import id may come from a module's output,
// but both CLIs see a cycle if that module has count or for_each, and a deeper module's outputs are not visible.
func (m *module) locate() {
	for _, c := range m.calls {
		if c.module != nil {
			c.module.hidden = c.module.hidden || c.repeated
			c.module.hideCalls(map[*module]bool{})
		}
	}
}

func (m *module) hideCalls(seen map[*module]bool) {
	for _, c := range m.calls {
		if c.module != nil && !seen[c.module] {
			seen[c.module], c.module.hidden = true, true
			c.module.hideCalls(seen)
		}
	}
}

func (m *module) index() {
	m.declared, m.imported, m.claimed, m.exports = map[string][]declaration{}, map[string]bool{}, map[string]string{}, nil
	m.locals = map[string]referent{}
	for f, b := range m.blocks() {
		address := strings.Join(b.Labels, ".")
		if b.Type != "resource" {
			address = b.Type + "." + address
		}
		m.declared[address] = append(m.declared[address], declaration{f, b})
		if to := b.Body.Attributes["to"]; b.Type == "import" && to != nil {
			m.imported[instanceKeys.ReplaceAllString(f.text(spanOf(to.Expr.Range())), "")] = true
		}
		if e, ok := exportIn(b); ok {
			m.export(e)
		}
	}
}

// rewrite lets visit edit every top-level block, and then applies the edits.
func (m *module) rewrite(visit func(*file, *hclsyntax.Block)) error {
	m.index()
	for f, b := range m.blocks() {
		visit(f, b)
	}
	for _, f := range m.files {
		if err := f.commit(); err != nil {
			return err
		}
	}
	return nil
}

// resourceType is empty for a block that is not a resource.
func resourceType(b *hclsyntax.Block) string {
	if b.Type != "resource" || len(b.Labels) != 2 {
		return ""
	}
	return b.Labels[0]
}

// repetition returns the block's count or for_each argument, if any.
func repetition(b *hclsyntax.Block) *hclsyntax.Attribute {
	if count := b.Body.Attributes["count"]; count != nil {
		return count
	}
	return b.Body.Attributes["for_each"]
}

// literal returns the value of an expression that is a constant string.
func literal(expr hclsyntax.Expression) (string, bool) {
	value, diags := expr.Value(nil)
	if diags.HasErrors() || !value.IsKnown() || value.IsNull() || value.Type() != cty.String {
		return "", false
	}
	return value.AsString(), true
}
