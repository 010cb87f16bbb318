package truth

import (
	"fmt"

	"terraform-provider-zvirt/simulator/wire"
)

// vmTuning gets from holder the view of the VM that has an attribute's value.
func vmTuning(r *reading, holder func(attribute string) *wire.Element) {
	pins := holder("cpu_pinning").All("cpu/cpu_tune/vcpu_pins/vcpu_pin")
	r.count("cpu_pinning", len(pins))
	for _, pin := range pins {
		r.put("cpu_pinning."+pin.Get("vcpu"), pin.Get("cpu_set"))
	}
	if r.Has("cpu_pinning_policy", "manual") && r.claims.Has("cpu_pinning_policy", "none") { // the two mean the same
		r.trust("cpu_pinning_policy")
	}
	r.put("hugepages", "0")
	for _, property := range holder("hugepages").All("custom_properties/custom_property") {
		if property.Get("name") == "hugepages" {
			r.put("hugepages", property.Get("value"))
			r.scale("hugepages", 1<<10)
		}
	}

	vm := "/vms/" + r.id
	r.copy("watchdog.", r.get(vm+"/watchdogs").Find("watchdog"), places{"action": "", "model": ""})
	r.set("graphics", each(r.get(vm+"/graphicsconsoles"), "graphics_console", "protocol"))
	r.set("host_devices", each(r.get(vm+"/hostdevices"), "host_device", "name"))
	nodes := r.get(vm + "/numanodes").All("vm_numa_node")
	r.count("numa_nodes", len(nodes))
	for _, node := range nodes {
		prefix := fmt.Sprint("numa_nodes.", node.Get("index"), ".")
		r.copy(prefix, node, places{"memory": "", "tune_mode": "numa_tune_mode"})
		r.scale(prefix+"memory", 1<<20)
		r.set(prefix+"cpus", each(node, "cpu/cores/core", "index"))
		r.set(prefix+"host_nodes", each(node, "numa_node_pins/numa_node_pin", "index"))
	}
}
