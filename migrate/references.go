package migrate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// rewriteReferences updates the expressions in b that read a VM's nic or a router's gateway. It adds and removes no
// line, so that the next pass still reports the user's line numbers.
func (m *module) rewriteReferences(f *file, b *hclsyntax.Block) {
	tokens := f.tokensIn(inside(b))
	followed := 0
	for i := range tokens {
		r := reference{file: f, tokens: tokens, from: i, to: i + 1}
		switch word := r.word(i); {
		case r.word(i-1) == ".":
			if word == "nic" && i >= followed && (r.isIndex(i+1) || r.word(i+1) == ")" && r.isIndex(i+2)) {
				f.advise(tokens[i].Range, "", `if this nic is a zvirt_vm's, it is now a map: write nic["NAME"] for a position, without tolist`)
			}
			continue
		case word == "self" && resourceType(b) != "":
			r.follow(m, b.Labels[0], b.Labels[1])
		case (word == vmType || word == routerType) && r.word(i+1) == ".":
			r.to += 2
			r.follow(m, word, r.word(i+2))
		default:
			continue
		}
		followed = max(followed, r.to)
	}
}

// reference is the expression tokens[from:to]. It grows outwards, over the steps and calls applied to it.
type reference struct {
	*file
	tokens   hclsyntax.Tokens
	from, to int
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
	if r.word(r.from-1) != "(" || r.word(r.to) != ")" && r.word(r.to) != "," {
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

func (r *reference) follow(m *module, kind, name string) {
	if r.isSplat(r.to) {
		return
	}
	if r.word(r.to) == "[" {
		r.to = r.closing(r.to+1) + 1
	} else if r.isIndex(r.to) {
		r.to += 2
	}
	switch {
	case kind == vmType && r.step("nic"):
		if r.selectNIC(m.soleNIC(name)) && r.step("sdn_port") && r.selectObject() && r.step("fixed_ip") {
			r.selectObject()
		}
	case kind == routerType && r.step("gateway"):
		if r.selectObject() && r.step("external_fixed_ips") {
			r.selectObject()
		}
	case kind == routerType:
		for _, child := range childKinds {
			if r.step(child.block) {
				r.leave("%s no longer exists. Refer to the %s resources", r.source(), child.resource)
			}
		}
	}
}

// selectObject handles what was a collection of at most one object and is now that object. It reports whether the
// reference then stands for the object.
func (r *reference) selectObject() bool {
	function, alone := r.caller()
	if function == "one" && alone {
		r.unwrap()
		return true
	}
	if _, ok := r.afterZero(r.to + 1); ok && function == "tolist" && alone {
		r.unwrap()
		function = ""
	}
	if end, ok := r.afterZero(r.to); ok {
		r.replace(r.to, end, "")
		r.to = end
		return true
	}
	looped := r.word(r.from-1) == "in" && r.word(r.to) != "." && r.word(r.to) != "["
	if r.isIndex(r.to) || looped || slices.Contains([]string{"tolist", "toset", "one", "length", "element"}, function) {
		r.leave("%s is now one object or null, not a collection. Use it directly, or add [*] to it for a list of none or one", r.source())
		return false
	}
	return true
}

// selectNIC handles what was a set of NICs and is now a map. It reports whether the reference then stands for one NIC.
func (r *reference) selectNIC(sole soleNIC) bool {
	function, alone := r.caller()
	listed := function == "tolist" && alone
	next := r.to
	if listed {
		next++
	}
	end, first := r.afterZero(next)
	named := func(i int) bool { return r.word(i) == "." && r.word(i+1) == "name" && r.plain(i-1, i+2) }
	afterSplat := next + 2
	if r.word(next) == "[" {
		afterSplat++
	}

	switch {
	case function == "one" && alone && named(r.to+1):
		r.wrap("keys", false)
		r.replace(r.to+1, r.to+3, "")
	case function == "one" && alone:
		r.wrap("values", false)
		r.from, r.to = r.from-2, r.to+1
		return true
	case first && sole.exists && named(end):
		r.wrap("keys", listed)
		r.replace(end, end+2, "")
	case first && sole.key != "":
		if listed {
			r.unwrap()
		}
		r.replace(next, end, "["+sole.key+"]")
		r.to = end
		return true
	case first && sole.exists:
		r.wrap("values", listed)
		r.to = end
		return true
	case r.isSplat(next) && sole.exists && r.word(afterSplat+1) != "name" && r.word(afterSplat+1) != "sdn_port":
		r.wrap("values", listed)
	case r.isIndex(next) || r.isSplat(next) || slices.Contains([]string{"tolist", "toset", "one", "element"}, function):
		// A set is ordered by all the values of its elements, which only the state has.
		r.leave(`%[1]s is now a map, and the manifest does not tell in which order 1.x listed its NICs. `+
			`Write %[1]s["NAME"] for one NIC, values(%[1]s) for all in order of name, or keys(%[1]s) for their names`, r.source())
	case r.word(r.to) == "[":
		r.to = r.closing(r.to+1) + 1
		return true
	case r.word(r.from-1) == "in" && r.loopReadsName():
		r.leave("the elements of %[1]s no longer have a name. Write: for name, %[2]s in %[1]s", r.source(), r.word(r.from-2))
	}
	return false
}

// loopReadsName reports whether the for expression over the reference reads the name of an element.
func (r *reference) loopReadsName() bool {
	for i, end := r.to, r.closing(r.to); i < end; i++ {
		if r.word(i) == r.word(r.from-2) && r.word(i-1) != "." && r.word(i+1) == "." && r.word(i+2) == "name" {
			return true
		}
	}
	return false
}
