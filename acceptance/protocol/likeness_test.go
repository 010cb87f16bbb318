package protocol

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"
)

// likeness describes the objects that a case has made or changed, without what differs from run to run.
type likeness []string

var (
	// incidental lines tell when and where something happened.
	incidental = regexp.MustCompile(`(?m)^(\w+_time|date|stop_reason|host[/@ ]|display/).*\n?`)
	// inventoryID matches the ids that are the same in every run.
	inventoryID = regexp.MustCompile(`-0000-(0000|4000-8000)-`)
	macPattern  = regexp.MustCompile(`([0-9a-f]{2}:){5}[0-9a-f]{2}`)
	// binName matches the time in a name of the recycle bin and, for the disk of a key, what comes from the VM's id.
	binName = regexp.MustCompile(`(\.[0-9a-f]{8}-[0-9a-f-]+\.recycled\.\w+\.)?\d{8}T\d{6}\.\d{3}`)
)

// likeness leaves out the objects whose path has one of the ids.
func (r *rig) likeness(ignoredIDs ...string) likeness {
	var objects likeness
	for at, description := range r.settled() {
		isIgnored := slices.ContainsFunc(ignoredIDs, func(id string) bool { return strings.Contains(at, id) })
		if description != r.baseline[at] && !isIgnored {
			description = incidental.ReplaceAllString(at+"\n"+description, "")
			description = uuidPattern.ReplaceAllStringFunc(description, func(id string) string {
				if inventoryID.MatchString(id) {
					return id
				}
				return "ID"
			})
			objects = append(objects, binName.ReplaceAllString(macPattern.ReplaceAllString(description, "MAC"), "TIME"))
		}
	}
	slices.Sort(objects)
	return objects
}

func (l likeness) difference(other likeness) string {
	if slices.Equal(l, other) {
		return ""
	}
	return cmp.Diff(strings.Join(l, "\n\n"), strings.Join(other, "\n\n"))
}

// pathName names a member of a set by the strings that it holds.
func pathName(path cty.Path) (name string) {
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			name += "." + step.Name
		case cty.IndexStep:
			name += "[" + text(step.Key) + "]"
		}
	}
	return name
}

func text(value cty.Value) string {
	switch {
	case !value.IsKnown() || value.IsNull():
		return ""
	case value.Type() == cty.String:
		return value.AsString()
	case value.Type() == cty.Bool:
		return strconv.FormatBool(value.True())
	case value.Type() == cty.Number:
		number, _ := value.AsBigFloat().Float64()
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	var parts []string
	for _, element := range value.Elements() {
		if element.Type() == cty.String {
			parts = append(parts, text(element))
		}
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}
