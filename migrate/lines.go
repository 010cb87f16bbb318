package migrate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func (f *file) lineStart(at int) int { return strings.LastIndexByte(f.src[:at], '\n') + 1 }

// lineEnd returns the start of the next line.
func (f *file) lineEnd(at int) int {
	if i := strings.IndexByte(f.src[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(f.src)
}

func (f *file) startsLine(at int) bool { return isBlank(f.src[f.lineStart(at):at]) }

func (f *file) indentAt(at int) string {
	line := f.src[f.lineStart(at):at]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// commentFrom returns the index of the first comment that starts at or after at.
func (f *file) commentFrom(at int) int {
	i, _ := slices.BinarySearchFunc(f.comments, at, func(c span, at int) int { return cmp.Compare(c.start, at) })
	return i
}

// commentsIn returns the comments of s that lie outside the spans to skip.
func (f *file) commentsIn(s span, skip ...span) []string {
	var texts []string
	for _, c := range f.comments[f.commentFrom(s.start):f.commentFrom(s.end)] {
		if !slices.ContainsFunc(skip, func(k span) bool { return k.start <= c.start && c.start < k.end }) {
			texts = append(texts, f.text(c))
		}
	}
	return texts
}

// withComments widens s to the comments that belong to it: those right above it, and those that end its last line.
func (f *file) withComments(s span) span {
	for _, c := range slices.Backward(f.comments[:f.commentFrom(s.start)]) {
		if gap := f.src[c.end:s.start]; !isBlank(gap) || strings.Count(gap, "\n") > 1 || !f.startsLine(c.start) {
			break
		}
		s.start = c.start
	}
	for _, c := range f.comments[f.commentFrom(s.end):] {
		if strings.Trim(f.src[s.end:c.start], " \t") != "" {
			break
		}
		s.end = c.end
	}
	return s
}

// cut deletes s, with its lines if it has them to itself, and with the empty line that set it apart.
func (f *file) cut(s span) edit {
	start, end := f.lineStart(s.start), f.lineEnd(s.end)
	if start == 0 || !f.startsLine(s.start) || !isBlank(f.src[s.end:end]) {
		return edit{span: s}
	}
	above := f.lineStart(start - 1)
	switch previous := strings.TrimSpace(f.src[above:start]); {
	case previous == "":
		start = above
	case strings.HasSuffix(previous, "{") && isBlank(f.src[end:f.lineEnd(end)]):
		end = f.lineEnd(end)
	}
	return edit{span: span{start, end}}
}

// tidy lays out new text that continues a line indented by base, in the file's line ends and with step for each level.
func (f *file) tidy(text, base, step string) string {
	text = format(strings.ReplaceAll(text, "\r\n", "\n"))
	step = cmp.Or(step, "  ")
	var out strings.Builder
	at, heredocs := 0, 0
	for _, t := range lex(text) {
		gap := text[at:t.Range.Start.Byte]
		if at > 0 && text[at-1] == '\n' && heredocs == 0 && t.Type != hclsyntax.TokenNewline {
			gap = base + strings.Repeat(step, len(gap)/2)
		}
		switch t.Type {
		case hclsyntax.TokenOHeredoc:
			heredocs++
		case hclsyntax.TokenCHeredoc:
			heredocs--
		default:
		}
		out.WriteString(gap + string(t.Bytes))
		at = t.Range.End.Byte
	}
	return strings.ReplaceAll(out.String(), "\n", f.eol)
}

// appendAfter adds top-level blocks after b.
func (f *file) appendAfter(b *hclsyntax.Block, blocks []string) {
	if len(blocks) == 0 {
		return
	}
	step := ""
	if inner := f.tokensIn(inside(b)); len(inner) > 0 {
		step = f.indentAt(inner[0].Range.Start.Byte)
	}
	text := f.tidy("\n\n"+strings.Join(blocks, "\n\n"), "", step)
	f.edits = append(f.edits, insert(f.withComments(spanOf(b.Range())).end, text))
}

// inside is what lies between a block's braces.
func inside(b *hclsyntax.Block) span {
	return span{b.OpenBraceRange.End.Byte, b.CloseBraceRange.Start.Byte}
}
