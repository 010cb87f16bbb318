package cases

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"terraform-provider-zvirt/simulator/engine"
)

// GiB is local.GiB.
const GiB = 1 << 30

// Locals are the values of local.NAME. [OfSimulator] has all that describe an engine, and [Locals.Provide] adds
// those of the objects that a case needs made.
type Locals map[string]string

// OfSimulator returns the locals for a simulator that a test has to itself.
func OfSimulator() Locals {
	ids := engine.IDs
	locals := Locals{
		"prefix": "", "password": "secret", "GiB": fmt.Sprint(GiB), "vlan": "10",
		"datacenter": ids.DataCenter, "cluster": ids.Cluster, "secondary": ids.SecondaryCluster,
		"host1": ids.Host1, "host2": ids.Host2, "host3": ids.SecondaryHost,
		"data": ids.Data, "data2": ids.Data2, "block": ids.Block, "network": ids.Network, "profile": ids.VNICProfile,
		"blank": ids.Blank, "linux": ids.Linux, "windows": ids.Windows, "boot": "boot", "boot_size": fmt.Sprint(10 * GiB),
		"user": ids.Admin, "group": "developers@internal-authz", "host_device": "usb_1_1",
		"small": ids.SmallInstanceType, "lun": ids.FreeLUN,
	}
	maps.Copy(locals, Spares(func(variable string) string { return SimulatedSpares[variable] }))
	return locals
}

var localReference = regexp.MustCompile(`\blocal\.(\w+)`)

// Mentioned lists the locals that a text refers to.
func Mentioned(text string) []string {
	var names []string
	for _, match := range localReference.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Block writes the locals as HCL.
func (l Locals) Block() string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(l)) {
		lines = append(lines, fmt.Sprintf("%s = %q", name, l[name]))
	}
	return Block("locals", lines...) + "\n"
}

// Scope is what the templates of a case can refer to.
type Scope map[string]cty.Value

// Scope returns a scope that has only the locals.
func (l Locals) Scope() Scope {
	values := map[string]cty.Value{}
	for name, value := range l {
		values[name] = cty.StringVal(value)
	}
	return Scope{"local": cty.ObjectVal(values)}
}

// Expand evaluates an HCL template.
func (s Scope) Expand(template string) (string, error) {
	if !strings.Contains(template, "${") {
		return template, nil
	}
	expression, problems := hclsyntax.ParseTemplate([]byte(template), template, hcl.InitialPos)
	if problems.HasErrors() {
		return "", problems
	}
	value, problems := expression.Value(&hcl.EvalContext{Variables: s})
	if problems.HasErrors() {
		return "", problems
	}
	value, err := convert.Convert(value, cty.String)
	if err != nil || value.IsNull() {
		return "", err
	}
	return value.AsString(), nil
}
