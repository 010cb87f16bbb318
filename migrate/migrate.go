package migrate

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Result is what a migration would do.
type Result struct {
	Changes  []Change
	Findings []Finding
}

// Change is the new text of one file.
type Change struct {
	Path          string
	Before, After string
}

// Finding is something that is left to the user.
type Finding struct {
	Path string
	// Line counts in the file as it was read, before any change.
	Line    int
	Message string
	// Write is the HCL to put there, if the message does not say it all.
	Write string
	// Optional marks advice: the manifest may well work as it is.
	Optional bool
}

func (f Finding) String() string {
	level := "to do"
	if f.Optional {
		level = "note"
	}
	text := fmt.Sprintf("%s:%d: %s: %s\n", f.Path, f.Line, level, f.Message)
	for line := range strings.Lines(f.Write) {
		text += strings.TrimRight("    "+line, " \r\n") + "\n"
	}
	return text
}

// Plan works out the migration of the root module in dir and of the local modules that it calls. It writes nothing.
func Plan(dir string, known Attributes) (*Result, error) {
	var l loader
	root, err := l.load(dir)
	if err != nil {
		return nil, err
	}
	root.locate()

	for _, m := range l.modules {
		if err := m.rewrite(m.rewriteReferences); err != nil {
			return nil, err
		}
	}
	// The root comes last, because it imports what the others export.
	for _, m := range slices.Backward(l.modules) {
		err := m.rewrite(func(f *file, b *hclsyntax.Block) {
			check(f, b, known)
			m.rewriteBlock(f, b)
		})
		if err != nil {
			return nil, err
		}
	}
	return collect(l.modules, l.findings)
}

func (m *module) rewriteBlock(f *file, b *hclsyntax.Block) {
	if b.Type == "module" && m.isRoot {
		m.importFromModule(f, b)
	}
	kind := resourceType(b)
	if !strings.HasPrefix(kind, "zvirt_") {
		return
	}
	convertBlocks(f, b, "timeouts", layout{})
	switch kind {
	case vmType:
		convertBlocks(f, b, "nic", nicLayout)
		m.convertNICList(f, b)
	case routerType:
		convertBlocks(f, b, "gateway", gatewayLayout)
		m.splitRouter(f, b)
	}
}

func collect(modules []*module, findings []Finding) (*Result, error) {
	result := &Result{Findings: findings}
	var seen []*file
	for _, m := range modules {
		for _, f := range m.files {
			result.Findings = append(result.Findings, f.findings...)
			after := f.output()
			if i := slices.IndexFunc(seen, func(s *file) bool { return s.path != f.path && os.SameFile(s.info, f.info) }); i >= 0 {
				if seen[i].output() != after {
					return nil, fmt.Errorf("%s and %s are one file, which their modules need rewritten differently: "+
						"replace the link with a copy", seen[i].path, f.path)
				}
				continue
			}
			seen = append(seen, f)
			if after != f.original {
				result.Changes = append(result.Changes, Change{Path: f.path, Before: f.original, After: after})
			}
		}
	}
	slices.SortStableFunc(result.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	result.Findings = slices.Compact(result.Findings)
	return result, nil
}

// Diff returns the changes as a unified diff.
func (r *Result) Diff() string {
	var diff strings.Builder
	for _, c := range r.Changes {
		diff.WriteString(udiff.Unified(c.Path, c.Path, c.Before, c.After))
	}
	return diff.String()
}
