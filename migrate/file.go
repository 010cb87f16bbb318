package migrate

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
)

const bom = "\ufeff"

// file is a manifest and the edits that wait to be made to it.
type file struct {
	path     string
	info     fs.FileInfo
	original string
	eol      string

	src      string // the current text, without a byte order mark
	body     *hclsyntax.Body
	tokens   hclsyntax.Tokens // all but comments and newlines
	comments []span           // without their line ends

	edits    []edit
	findings []Finding
}

// span is a range of bytes in a file's current text.
type span struct{ start, end int }

func spanOf(r hcl.Range) span { return span{r.Start.Byte, r.End.Byte} }

type edit struct {
	span
	text string
}

func insert(at int, text string) edit { return edit{span{at, at}, text} }

func newFile(path, text string, info fs.FileInfo) (*file, error) {
	f := &file{path: path, info: info, original: text, eol: "\n"}
	if strings.Count(text, "\r")-strings.Count(text, "\r\n") > strings.Count(text, "\n") { // a first comment would swallow the rest
		return nil, fmt.Errorf("%s ends its lines with CR alone, which Terraform does not take for a line end: "+
			"save it with LF or CRLF", path)
	}
	if 2*strings.Count(text, "\r\n") > strings.Count(text, "\n") {
		f.eol = "\r\n"
	}
	return f, f.parse(strings.TrimPrefix(text, bom))
}

func (f *file) parse(src string) error {
	var tokens hclsyntax.Tokens
	var comments []span
	for _, t := range lex(src) {
		switch t.Type {
		case hclsyntax.TokenComment:
			start := t.Range.Start.Byte
			comments = append(comments, span{start, start + len(strings.TrimRight(string(t.Bytes), "\r\n"))})
		case hclsyntax.TokenNewline:
		default:
			tokens = append(tokens, t)
		}
	}
	if err := checkDepth(f.path, tokens); err != nil {
		return err
	}
	parsed, diags := hclsyntax.ParseConfig([]byte(src), f.path, hcl.InitialPos)
	if diags.HasErrors() {
		return diags[0]
	}
	f.src, f.body, f.tokens, f.comments = src, parsed.Body.(*hclsyntax.Body), tokens, comments
	return nil
}

func lex(src string) hclsyntax.Tokens {
	tokens, _ := hclsyntax.LexConfig([]byte(src), "", hcl.InitialPos) // parsing reports the same faults
	return tokens
}

// commit applies the edits.
func (f *file) commit() error {
	if len(f.edits) == 0 {
		return nil
	}
	src := f.splice(span{0, len(f.src)}, f.edits)
	f.edits = nil
	// A file that passed "terraform fmt" still has to.
	if format(f.src) == f.src {
		src = format(src)
	}
	if err := f.parse(src); err != nil {
		return fmt.Errorf("the rewritten text of %s would not be valid, so convert this place by hand: %w", f.path, err)
	}
	return nil
}

func format(src string) string { return string(hclwrite.Format([]byte(src))) }

func (f *file) output() string {
	if strings.HasPrefix(f.original, bom) {
		return bom + f.src
	}
	return f.src
}

func (f *file) text(s span) string { return f.src[s.start:s.end] }

// splice returns the text of s with the edits made. Only deletions may overlap.
func (f *file) splice(s span, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
	})
	var out strings.Builder
	at := s.start
	for _, e := range edits {
		out.WriteString(f.src[at:max(at, e.start)])
		out.WriteString(e.text)
		at = min(max(at, e.end), s.end)
	}
	return out.String() + f.src[at:s.end]
}

// tokensIn returns the tokens that start within s.
func (f *file) tokensIn(s span) hclsyntax.Tokens {
	byStart := func(t hclsyntax.Token, at int) int { return cmp.Compare(t.Range.Start.Byte, at) }
	from, _ := slices.BinarySearchFunc(f.tokens, s.start, byStart)
	to, _ := slices.BinarySearchFunc(f.tokens, s.end, byStart)
	return f.tokens[from:to]
}

func (f *file) isOverride() bool {
	name := strings.TrimSuffix(filepath.Base(f.path), filepath.Ext(f.path))
	return name == "override" || strings.HasSuffix(name, "_override")
}

// report records work that the user has to do, and the HCL to write.
func (f *file) report(at hcl.Range, write, message string, args ...any) {
	finding := Finding{Path: f.path, Line: at.Start.Line, Message: fmt.Sprintf(message, args...), Write: format(write)}
	f.findings = append(f.findings, finding)
}

// advise is report for something that may work as it is.
func (f *file) advise(at hcl.Range, write, message string, args ...any) {
	f.report(at, write, message, args...)
	f.findings[len(f.findings)-1].Optional = true
}
