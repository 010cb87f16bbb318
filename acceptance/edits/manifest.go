package edits

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"terraform-provider-zvirt/acceptance/cases"
)

// args are HCL expressions by argument. That of disk_attachment is a list of disk ids, each of which gets a block.
type args map[string]string

// and returns the arguments with more laid over them. An empty expression takes its argument out.
func (a args) and(more args) args {
	both := args{}
	maps.Copy(both, a)
	maps.Copy(both, more)
	maps.DeleteFunc(both, func(_, expression string) bool { return expression == "" })
	return both
}

// object is one instance of a resource block that has for_each.
type object struct {
	kind, block, key string
	// name comes after local.prefix, for the kinds that have a name.
	name string
	args args
}

func (o object) resource() string { return o.kind + "." + o.block }

func (o object) address() string { return fmt.Sprintf("%s[%q]", o.resource(), o.key) }

// reference matches an attribute of another object, and gives its address and its name.
var reference = regexp.MustCompile(`(zvirt_\w+\.\w+\["\w+"])\.(\w+)`)

// referredTo lists the addresses in an expression.
func referredTo(expression string) (addresses []string) {
	for _, match := range reference.FindAllStringSubmatch(expression, -1) {
		addresses = append(addresses, match[1])
	}
	return addresses
}

func (o object) refersTo(address string) bool {
	return slices.Contains(referredTo(fmt.Sprint(o.args)), address)
}

// rewritten returns the object with each expression changed.
func (o object) rewritten(change func(string) string) object {
	o.args = maps.Clone(o.args)
	for name, expression := range o.args {
		o.args[name] = change(expression)
	}
	return o
}

// Manifest is a root module. Its methods return edited copies.
type Manifest struct {
	objects []object
	// emptied have lost their key, and left their block behind.
	emptied []object
	// moved has the new addresses by the old ones.
	moved map[string]string
}

// in returns the first object of a block.
func (m Manifest) in(block string) object {
	return m.objects[slices.IndexFunc(m.objects, func(o object) bool { return o.block == block })]
}

func (m Manifest) hasBlock(block string) bool {
	return slices.ContainsFunc(m.objects, func(o object) bool { return o.block == block })
}

func (m Manifest) has(address string) bool {
	return slices.ContainsFunc(m.objects, func(o object) bool { return o.address() == address })
}

// with puts next in the place of old, also in the references to it.
func (m Manifest) with(old, next object) Manifest {
	m.objects = slices.Clone(m.objects)
	for i, o := range m.objects {
		if o.address() == old.address() {
			o = next
		}
		m.objects[i] = o.rewritten(strings.NewReplacer(old.address(), next.address()).Replace)
	}
	return m
}

// without removes an object, and all that refer to it.
func (m Manifest) without(gone object) Manifest {
	m.objects = slices.DeleteFunc(slices.Clone(m.objects), func(o object) bool { return o.address() == gone.address() })
	for _, o := range m.objects {
		if o.refersTo(gone.address()) {
			m = m.without(o)
		}
	}
	return m
}

// beyond lists the objects that another manifest lacks.
func (m Manifest) beyond(other Manifest) []object {
	return slices.DeleteFunc(slices.Clone(m.objects), func(o object) bool { return other.has(o.address()) })
}

// text writes the manifest. Each VM also has vmLines.
func (m Manifest) text(vmLines string) string {
	var blocks, written []string
	for _, first := range slices.Concat(m.objects, m.emptied) {
		if slices.Contains(written, first.resource()) {
			continue
		}
		written = append(written, first.resource())
		body := m.body(first)
		if first.kind == vm {
			body += "\n" + cases.Without(vmLines, slices.Collect(maps.Keys(first.args))...)
		}
		blocks = append(blocks, cases.Block(fmt.Sprintf("resource %q %q", first.kind, first.block), strings.TrimSpace(body)))
	}
	for _, from := range slices.Sorted(maps.Keys(m.moved)) {
		blocks = append(blocks, cases.Block("moved", "from = "+from, "to = "+m.moved[from]))
	}
	return string(hclwrite.Format([]byte(cases.Lines(blocks...) + "\n")))
}

// body writes the block of an object, which it may share with others.
func (m Manifest) body(first object) string {
	var keys []string
	all, byKey := first.allArgs(), map[string]args{}
	for _, o := range m.objects {
		if o.resource() == first.resource() {
			keys, byKey[o.key] = append(keys, `"`+o.key+`"`), o.allArgs()
			all = o.allArgs().and(all)
		}
	}
	lines := []string{"for_each = toset(" + list(keys) + ")"}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		expression, choices, differs := all[name], "", false
		for _, key := range slices.Sorted(maps.Keys(byKey)) {
			choices += fmt.Sprintf("%s = %s\n", key, cmp.Or(byKey[key][name], "null"))
			differs = differs || byKey[key][name] != expression
		}
		if differs {
			expression = "{\n" + choices + "}[each.key]"
		}
		if name == "disk_attachment" {
			lines = append(lines, cases.Block(`dynamic "disk_attachment"`, "for_each = "+expression,
				"content { disk_id = disk_attachment.value }"))
		} else {
			lines = append(lines, name+" = "+expression)
		}
	}
	return cases.Lines(lines...)
}

// allArgs adds the object's name and the usual arguments of its kind.
func (o object) allArgs() args {
	all := kinds[o.kind].usual.and(o.args)
	if namedBy := kinds[o.kind].namedBy; namedBy != "" {
		all[namedBy] = `"${local.prefix}` + o.name + `"`
	}
	return all
}

func list(items []string) string { return "[" + strings.Join(items, ", ") + "]" }
