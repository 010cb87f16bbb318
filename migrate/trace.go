package migrate

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

var resourceRoles = map[string]role{vmType: vmRole, routerType: routerRole}

// tracer follows the names in an expression to the VMs and routers that they stand for.
type tracer struct {
	*module
	self, eachValue referent
	loops           []loopVariable
}

// loopVariable is visible up to the token at end.
type loopVariable struct {
	name string
	end  int
	referent
}

// rewriteReferences updates the expressions in b that read a VM's nic or a router's gateway. It adds and removes no
// line, so that the next pass still reports the user's line numbers.
func (m *module) rewriteReferences(f *file, b *hclsyntax.Block) {
	s := tracer{module: m}
	if kind := resourceType(b); kind != "" {
		s.self = referent{resourceRoles[kind], b.Labels[1]}
	}
	if attr := b.Body.Attributes["for_each"]; attr != nil {
		s.eachValue = m.trace(f, attr).element()
	}
	s.rewriteTokens(f, f.tokensIn(inside(b)))
}

// trace returns what an attribute stands for, and leaves the file as it is.
func (m *module) trace(f *file, attr *hclsyntax.Attribute) referent {
	scratch := *f
	scratch.edits, scratch.findings = nil, nil
	s := tracer{module: m}
	return s.rewriteTokens(&scratch, f.tokensIn(spanOf(attr.Expr.Range())))
}

// local returns what a local value stands for, if all its declarations agree.
func (m *module) local(name string) referent {
	if t, traced := m.locals[name]; traced || m.tracing == MaxDepth {
		return t
	}
	m.tracing++
	defer func() { m.tracing-- }()
	m.locals[name] = referent{} // ends a cycle
	var found []referent
	for _, d := range m.declared["locals."] {
		if attr := d.block.Body.Attributes[name]; attr != nil {
			found = append(found, m.trace(d.file, attr))
		}
	}
	if found = slices.Compact(found); len(found) == 1 {
		m.locals[name] = found[0]
	}
	return m.locals[name]
}

// rewriteTokens returns what the tokens stand for, if they are one reference.
func (s *tracer) rewriteTokens(f *file, tokens hclsyntax.Tokens) (whole referent) {
	followed := 0
	for i := range tokens {
		r := reference{file: f, tokens: tokens, from: i, to: i + 1}
		s.loops = slices.DeleteFunc(s.loops, func(v loopVariable) bool { return v.end < i })
		switch {
		case r.word(i-1) == ".":
			if i >= followed && (!s.isRoot || r.root(i) != "var") { // nothing passes a resource to the root
				r.adviseOnStray(i)
			}
		case r.word(i) == "for":
			s.declare(&r, i+1)
			if r.word(i+2) == "," {
				s.declare(&r, i+3)
			}
		default:
			t := s.resolve(&r)
			if t.role == unrelated {
				continue
			}
			t = r.follow(s.module, t)
			switch followed = max(followed, r.to); {
			case r.splatted:
			case r.from == 0 && r.to == len(tokens):
				whole = t
			case r.word(r.from-1) == "in" && r.word(r.to) == ":" && len(s.loops) > 0:
				s.loops[len(s.loops)-1].referent = t.element()
			}
		}
	}
	return whole
}

// declare adds the loop variable at i, which hides any other of its name.
func (s *tracer) declare(r *reference, i int) {
	s.loops = append(s.loops, loopVariable{name: r.word(i), end: r.closing(i)})
}

// resolve extends a reference of one word over the name that it starts.
func (s *tracer) resolve(r *reference) referent {
	word := r.word(r.from)
	for _, v := range slices.Backward(s.loops) {
		if v.name == word {
			return v.referent
		}
	}
	name := r.word(r.to + 1)
	switch {
	case word == "self":
		return s.self
	case word == "each" && r.step("value"):
		return s.eachValue
	case word == "local" && r.step(name):
		return s.local(name)
	case resourceRoles[word] != unrelated && r.step(name):
		return referent{resourceRoles[word], name}
	default:
		return referent{}
	}
}
