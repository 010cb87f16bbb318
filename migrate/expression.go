package migrate

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// reference is the expression tokens[from:to]. It grows outwards, over the steps and calls applied to it.
type reference struct {
	*file
	tokens   hclsyntax.Tokens
	from, to int
	// splatted means that steps apply to each element of a list, while a call applies to the list.
	splatted bool
}

// word returns the text of token i, unless that is part of a string.
func (r *reference) word(i int) string {
	if i < 0 || i >= len(r.tokens) || r.tokens[i].Type == hclsyntax.TokenQuotedLit || r.tokens[i].Type == hclsyntax.TokenStringLit {
		return ""
	}
	return string(r.tokens[i].Bytes)
}

func (r *reference) cover(from, to int) span {
	return span{r.tokens[from].Range.Start.Byte, r.tokens[to-1].Range.End.Byte}
}

func (r *reference) source() string { return r.text(r.cover(r.from, r.to)) }

// plain reports whether tokens[from:to] hold neither a line break nor a comment.
func (r *reference) plain(from, to int) bool {
	s := r.cover(from, to)
	return !strings.Contains(r.text(s), "\n") && len(r.commentsIn(s)) == 0
}

// closing returns the index of the first bracket from i on that closes one opened before i.
func (r *reference) closing(i int) int {
	for depth := 0; i < len(r.tokens); i++ {
		switch r.word(i) {
		case "[", "(", "{", "${", "${~", "%{", "%{~":
			depth++
		case "]", ")", "}", "~}":
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return i - 1
}

// opening returns the index of the parenthesis that the one at i closes.
func (r *reference) opening(i int) int {
	for depth := 0; i > 0; i-- {
		switch r.word(i) {
		case ")":
			depth++
		case "(":
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return 0
}

// root returns the first word of the names and indexes that end at i.
func (r *reference) root(i int) string {
	for {
		switch {
		case r.word(i-1) == ".":
			i -= 2
		case r.word(i) == "]" && r.word(i-2) == "[":
			i -= 3
		default:
			return r.word(i)
		}
	}
}

func (r *reference) isIndex(i int) bool {
	_, err := strconv.Atoi(r.word(i + 1))
	return err == nil && (r.word(i) == "." || r.word(i) == "[" && r.word(i+2) == "]")
}

func (r *reference) isSplat(i int) bool {
	return (r.word(i) == "[" || r.word(i) == ".") && r.word(i+1) == "*"
}

// afterZero returns the index after a "[0]" or ".0" at i.
func (r *reference) afterZero(i int) (int, bool) {
	end := i + 2
	if r.word(i) == "[" {
		end++
	}
	return end, r.isIndex(i) && r.word(i+1) == "0" && r.plain(i, end)
}

// caller returns the function of which the reference is the first argument, and whether it is the only one.
func (r *reference) caller() (name string, alone bool) {
	if r.splatted || r.word(r.from-1) != "(" || r.word(r.to) != ")" && r.word(r.to) != "," {
		return "", false
	}
	return r.word(r.from - 2), r.word(r.to) == ")"
}

func (r *reference) step(name string) bool {
	if r.word(r.to) != "." || r.word(r.to+1) != name {
		return false
	}
	r.to += 2
	return true
}

// stepIntoEach takes a "[*]". The older ".*" is not taken, since an index after it applies to the whole list.
func (r *reference) stepIntoEach() {
	if r.word(r.to) == "[" && r.isSplat(r.to) {
		r.to, r.splatted = r.to+3, true
	}
}

func (r *reference) replace(from, to int, text string) {
	r.edits = append(r.edits, edit{r.cover(from, to), text})
}

// unwrap removes the call around the reference. Across lines, its parentheses have to stay.
func (r *reference) unwrap() {
	if r.plain(r.from-2, r.to+1) {
		r.replace(r.from-2, r.from, "")
		r.replace(r.to, r.to+1, "")
	} else {
		r.replace(r.from-2, r.from-1, "")
	}
	r.from, r.to = r.from-2, r.to+1
}

// wrap passes the reference to a function, in place of tolist if it is passed to that.
func (r *reference) wrap(function string, listed bool) {
	if listed {
		r.replace(r.from-2, r.from-1, function)
		r.from, r.to = r.from-2, r.to+1
		return
	}
	s := r.cover(r.from, r.to)
	r.edits = append(r.edits, insert(s.start, function+"("), insert(s.end, ")"))
}

func (r *reference) leave(message string, args ...any) {
	r.report(r.tokens[r.from].Range, "", message, args...)
}
