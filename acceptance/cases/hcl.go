package cases

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
)

// Block writes a block, given all that comes before its brace.
func Block(header string, lines ...string) string {
	return header + " {\n" + Lines(lines...) + "\n}"
}

// Lines joins parts of a body.
func Lines(lines ...string) string { return strings.Join(lines, "\n") }

// Overlay returns the usual arguments and blocks, but for those that edit also has, and then edit.
func Overlay(edit string, usual ...string) string {
	return Without(Lines(usual...), namesIn(edit)...) + edit
}

// namesIn lists the arguments and blocks of a body.
func namesIn(text string) []string {
	body := parse(text).Body()
	var names []string
	for name := range body.Attributes() {
		names = append(names, name)
	}
	for _, block := range body.Blocks() {
		names = append(names, block.Type())
	}
	return names
}

// Without drops arguments and blocks from a body.
func Without(body string, names ...string) string {
	file := parse(body)
	for _, name := range names {
		file.Body().RemoveAttribute(name)
	}
	for _, block := range file.Body().Blocks() {
		if slices.Contains(names, block.Type()) {
			file.Body().RemoveBlock(block)
		}
	}
	return string(file.Bytes())
}

// parse panics at a mistake in a case, which any test of it then shows.
func parse(body string) *hclwrite.File {
	file, problems := hclwrite.ParseConfig([]byte(body+"\n"), "case", hcl.InitialPos)
	if problems.HasErrors() {
		panic(problems.Error() + " in:\n" + body)
	}
	return file
}
