package migrate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// part is a nested block, written out or dynamic.
type part struct {
	name  string
	block *hclsyntax.Block
	// content holds the settings. It is block itself unless that is dynamic, and nil if the block is malformed.
	content  *hclsyntax.Block
	forEach  hclsyntax.Expression
	iterator string
}

func partOf(b *hclsyntax.Block) part {
	p := part{name: b.Type, block: b}
	if len(b.Labels) == 0 {
		p.content = b
	}
	if b.Type != "dynamic" || len(b.Labels) != 1 {
		return p
	}
	p.name, p.iterator = b.Labels[0], b.Labels[0]
	arguments := 1
	if iterator := b.Body.Attributes["iterator"]; iterator != nil {
		p.iterator = hcl.ExprAsKeyword(iterator.Expr)
		arguments++
	}
	forEach, inner := b.Body.Attributes["for_each"], b.Body.Blocks
	if forEach != nil && len(b.Body.Attributes) == arguments && p.iterator != "" && len(inner) == 1 && inner[0].Type == "content" {
		p.forEach, p.content = forEach.Expr, inner[0]
	}
	return p
}

func partsOf(b *hclsyntax.Block, name string) []part {
	var parts []part
	for _, nested := range b.Body.Blocks {
		if p := partOf(nested); p.name == name {
			parts = append(parts, p)
		}
	}
	return parts
}

// scope says what to write for each member of an iterator, such as "nic" for nic.value.
type scope map[string]map[string]string

// mover takes text out of one resource to be used in another form or place. It goes on after an obstacle, and its
// caller throws the text away.
type mover struct {
	*file
	resource *hclsyntax.Block
	obstacle string
	at       hcl.Range
}

func (m *mover) refuse(at hcl.Range, why string, args ...any) {
	if m.obstacle == "" {
		m.at, m.obstacle = at, fmt.Sprintf(why, args...)
	}
}

func (m *mover) wellFormed(p part) bool {
	if p.content == nil {
		m.refuse(p.block.Range(), "this is neither a plain block nor a dynamic one with for_each and content")
	}
	return p.content != nil
}

// fresh returns a variable name that hides nothing in the resource.
func (m *mover) fresh(name string) string {
	for strings.Contains(m.text(spanOf(m.resource.Range())), name) {
		name += "_"
	}
	return name
}

// rename returns the edits that make expr use the variables of s.
func (m *mover) rename(expr hclsyntax.Expression, s scope) []edit {
	var edits []edit
	for _, use := range expr.Variables() {
		members, bound := s[use.RootName()]
		if !bound {
			continue
		}
		name := ""
		if len(use) > 1 {
			name = members[strings.Trim(m.text(spanOf(use[1].SourceRange())), `.[]"`)]
		}
		if name == "" || len(m.commentsIn(spanOf(use[:2].SourceRange()))) > 0 {
			m.refuse(use.SourceRange(), "%s is used as a whole, not through its key or value", use.RootName())
			continue
		}
		edits = append(edits, edit{spanOf(use[:2].SourceRange()), name})
	}
	return edits
}

// expression returns the text of expr for use in the middle of a line.
func (m *mover) expression(expr hclsyntax.Expression, s scope) string {
	whole := spanOf(expr.Range())
	if slices.ContainsFunc(m.tokensIn(whole), func(t hclsyntax.Token) bool { return t.Type == hclsyntax.TokenOHeredoc }) {
		m.refuse(expr.Range(), "a heredoc cannot be moved into a line")
	}
	return m.splice(whole, m.rename(expr, s))
}

// loop returns "for ... in ... : result" for a dynamic block, and the bare result for any other.
func (m *mover) loop(p part, outer scope, result func(scope) string) string {
	if p.forEach == nil {
		return result(outer)
	}
	key := m.fresh(p.iterator + "_key")
	inner := scope{}
	maps.Copy(inner, outer)
	inner[p.iterator] = map[string]string{"key": key, "value": p.iterator}
	text, variables := result(inner), p.iterator
	if strings.Contains(text, key) {
		variables = key + ", " + variables
	}
	return fmt.Sprintf("for %s in %s : %s", variables, m.expression(p.forEach, outer), text)
}

// remarks returns the comments within around that the part's content and for_each do not carry: whole lines to put
// before the part's new text, and the rest of the line after it.
func (m *mover) remarks(p part, around span) (before, after string) {
	carried := []span{inside(p.content)}
	if p.forEach != nil {
		carried = append(carried, spanOf(p.forEach.Range()))
	}
	end := p.block.Range().End.Byte
	for _, comment := range m.commentsIn(span{around.start, end}, carried...) {
		before += comment + "\n"
	}
	for _, comment := range m.commentsIn(span{end, around.end}) {
		after += " " + comment
	}
	return before, after
}
