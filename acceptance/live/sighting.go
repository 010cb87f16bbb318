package live

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/core"
)

// sighting is a resource at one time.
type sighting struct {
	value cty.Value
	// state holds the attributes by paths such as "nic.nic1.mac", the elements of a list or set joined by commas.
	state cases.View
	// vm is what the engine showed, for a VM.
	vm cases.View
}

func isVM(address string) bool { return strings.HasPrefix(address, "zvirt_vm.") }

// states reads the state alone.
func (s *scenario) states() map[string]sighting {
	s.Helper()
	all := map[string]sighting{}
	for address, instance := range s.State() {
		var attributes ctyjson.SimpleJSONValue
		s.must(json.Unmarshal(instance.Attributes, &attributes))
		all[address] = sighting{value: attributes.Value, state: cases.View{}}
		flatten(all[address].state, "", attributes.Value)
	}
	return all
}

// observe reads the state, and each of its VMs from the engine.
func (s *scenario) observe() {
	s.Helper()
	s.seen = s.states()
	for address, seen := range s.seen {
		if isVM(address) {
			var err error
			seen.vm, err = s.site.api.VM(seen.state["id"], s.site.administrator)
			s.must(err)
			s.seen[address] = seen
		}
	}
}

func flatten(into cases.View, path string, value cty.Value) {
	var text string
	switch kind := value.Type(); {
	case value.IsNull():
		return
	case kind.IsObjectType():
		for name, attribute := range value.AsValueMap() {
			flatten(into, strings.TrimPrefix(path+"."+name, "."), attribute)
		}
		return
	case kind.IsTupleType():
		for _, element := range value.AsValueSlice() {
			flatten(into, path, element)
		}
		return
	case kind == cty.Number:
		text = value.AsBigFloat().Text('f', -1)
	case kind == cty.Bool:
		text = fmt.Sprint(value.True())
	default:
		text = value.AsString()
	}
	if into[path] != "" {
		text = into[path] + "," + text
	}
	into[path] = text
}

// scope has the locals, and the resources by their addresses.
func (s *scenario) scope() cases.Scope {
	scope := s.locals.Scope()
	for address, seen := range s.seen {
		core.Scope(scope).Set(seen.value, strings.Split(address, ".")...)
	}
	return scope
}
