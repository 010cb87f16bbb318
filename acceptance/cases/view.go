package cases

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/wire"
)

// View is what the API shows of an object, by paths such as "cpu/topology/cores" or "cluster/@id".
// The values of a repeated element are joined by commas. What is empty is left out.
type View map[string]string

// Facts are what a View must hold. Paths and values are HCL templates, and "" means absent or empty.
type Facts map[string]string

// Mismatches says which facts do not hold.
func (v View) Mismatches(facts Facts, scope Scope) []string {
	var wrong []string
	for _, template := range slices.Sorted(maps.Keys(facts)) {
		path, badPath := scope.Expand(template)
		want, badValue := scope.Expand(facts[template])
		if strings.HasSuffix(path, "@id") {
			want = sortedList(want)
		}
		if err := errors.Join(badPath, badValue); err != nil {
			wrong = append(wrong, err.Error())
		} else if v[path] != want {
			wrong = append(wrong, fmt.Sprintf("the engine shows %s as %q, want %q", path, v[path], want))
		}
	}
	return wrong
}

// Differences lists the paths at which two views differ.
func (v View) Differences(other View) []string {
	both := maps.Clone(v)
	maps.Copy(both, other)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(path string) bool { return v[path] == other[path] })
}

func (v View) put(path, value string) {
	if value == "" {
		return
	}
	if v[path] != "" {
		value = v[path] + "," + value
	}
	if v[path] = value; strings.HasSuffix(path, "@id") {
		v[path] = sortedList(value)
	}
}

func sortedList(list string) string {
	return strings.Join(slices.Sorted(strings.SplitSeq(list, ",")), ",")
}

// add puts in an element's contents. Named items go in order of name, since the engine keeps no order among them.
func (v View) add(prefix string, e *wire.Element) {
	v.put(prefix+"@id", e.ID)
	byName := func(a, b *wire.Element) int { return cmp.Compare(a.Get("name"), b.Get("name")) }
	for _, child := range slices.SortedStableFunc(slices.Values(e.Children), byName) {
		if child.Name == "link" || child.Name == "actions" {
			continue
		}
		if len(child.Children) == 0 && strings.TrimSpace(child.Text) != "" {
			v.put(prefix+child.Name, child.Text)
		}
		v.add(prefix+child.Name+"/", child)
	}
}

// addEach puts in the items of a collection, each under the text at its key if it has one.
func (v View) addEach(prefix string, items []*wire.Element, key string) {
	for _, item := range items {
		v.add(strings.TrimSuffix(prefix+item.Get(key), "/")+"/", item)
	}
}

// View reads an object.
func (api API) View(path string) (View, error) {
	object, err := api.Get(path)
	if err != nil {
		return nil, err
	}
	view := View{}
	view.add("", object)
	return view, nil
}

// VM reads a whole VM. Beside its own settings there are "nics/NAME/", "disks/ALIAS/", the list of names "nics",
// "numa_nodes/INDEX/", "cdroms/", "watchdogs/", "graphics_consoles/" and, while it runs, "current_cd".
// Only an administrator can read "tags/", "host_devices/", "affinity_labels/" and "affinity_groups/@id".
func (api API) VM(id string, administrator bool) (View, error) {
	path := "/vms/" + id + "?all_content=true&follow=nics.network_filter_parameters," +
		"disk_attachments.disk,cdroms,watchdogs,graphics_consoles"
	if administrator {
		path += ",tags,host_devices,affinity_labels"
	}
	vm, err := api.Get(path)
	if err != nil {
		return nil, err
	}
	nodes, err := api.Get("/vms/" + id + "/numanodes") // the engine cannot follow this link
	if err != nil {
		return nil, err
	}
	view := View{}
	view.addEach("numa_nodes/", nodes.Children, "index")
	for _, nic := range vm.All("nics/nic") {
		view.put("nics", nic.Get("name"))
	}
	view["nics"] = sortedList(view["nics"])
	view.addEach("nics/", vm.All("nics/nic"), "name")
	view.addEach("disks/", vm.All("disk_attachments/disk_attachment"), "disk/alias")
	// The configuration is the OVF, which repeats the rest.
	view.add("", vm.Remove("nics", "disk_attachments", "initialization/configuration"))
	if view["initialization/regenerate_ssh_keys"] == "false" { // as it is without an initialization
		delete(view, "initialization/regenerate_ssh_keys")
	}
	if view["status"] == "up" {
		drive, err := api.Get("/vms/" + id + "/cdroms/" + view["cdroms/cdrom/@id"] + "?current=true")
		if err != nil {
			return nil, err
		}
		view.put("current_cd", drive.Get("file/@id"))
	}
	if administrator {
		groups, err := api.Get("/clusters/" + view["cluster/@id"] + "/affinitygroups")
		if err != nil {
			return nil, err
		}
		for _, group := range groups.Children {
			if slices.ContainsFunc(group.All("vms/vm"), func(member *wire.Element) bool { return member.ID == id }) {
				view.put("affinity_groups/@id", group.ID)
			}
		}
	}
	return view, nil
}

// And returns both sets of facts.
func (f Facts) And(more Facts) Facts {
	both := Facts{}
	maps.Copy(both, f)
	maps.Copy(both, more)
	return both
}
