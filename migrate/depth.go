package migrate

import (
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// MaxDepth bounds how deeply an expression nests, and how far a chain of local values is followed.
// The parser recurses for each level, and no program can recover from a full stack.
const MaxDepth = 10_000

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOParen: hclsyntax.TokenCParen, hclsyntax.TokenOBrack: hclsyntax.TokenCBrack,
	hclsyntax.TokenOBrace: hclsyntax.TokenCBrace, hclsyntax.TokenOQuote: hclsyntax.TokenCQuote,
	hclsyntax.TokenOHeredoc:       hclsyntax.TokenCHeredoc,
	hclsyntax.TokenTemplateInterp: hclsyntax.TokenTemplateSeqEnd, hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

// level is an open bracket.
type level struct {
	closer hclsyntax.TokenType
	// depth is start plus what nests with no bracket in the present item: operators, indexes and template directives.
	start, depth int
}

// checkDepth refuses tokens, without comments and newlines, whose syntax tree could be deeper than MaxDepth.
func checkDepth(path string, tokens hclsyntax.Tokens) error {
	open := []level{{closer: hclsyntax.TokenNewline}} // which never comes
	for i, t := range tokens {
		top := &open[len(open)-1]
		switch t.Type {
		case top.closer:
			open = open[:len(open)-1]
		case hclsyntax.TokenComma, hclsyntax.TokenEqual:
			top.depth = top.start
		case hclsyntax.TokenTemplateControl:
			top.depth = max(top.start, top.depth+directives[string(tokens[i+1].Bytes)]) // the last token is the end of the file
		case hclsyntax.TokenOBrack, hclsyntax.TokenQuestion, hclsyntax.TokenBang, hclsyntax.TokenAnd, hclsyntax.TokenOr,
			hclsyntax.TokenPlus, hclsyntax.TokenMinus, hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent,
			hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq,
			hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq:
			top.depth++
		default:
		}
		if closer, opens := closers[t.Type]; opens {
			open = append(open, level{closer, top.depth + 1, top.depth + 1})
		}
		if open[len(open)-1].depth > MaxDepth {
			return fmt.Errorf("%s:%d: brackets and operators nest deeper than the limit of %d: split the expression",
				path, t.Range.Start.Line, MaxDepth)
		}
	}
	return nil
}

var directives = map[string]int{"if": 1, "for": 1, "endif": -1, "endfor": -1}
