package simulator_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
	"terraform-provider-zvirt/simulator/wire"
)

// furnish makes one object of each kind, and returns their paths in order.
func (s site) furnish() (made []string) {
	add := func(collection, body string, values ...any) (id string) {
		s.t.Helper()
		id = s.do("POST", collection, body, values...).ID
		made = append(made, collection+"/"+id)
		return id
	}
	dc, cluster := "/datacenters/"+s.IDs.DataCenter, "/clusters/"+s.IDs.Cluster
	user := add("/users", `<user><user_name>operator@internal-authz</user_name></user>`)
	add("/groups", `<group><name>operators</name><domain><name>internal-authz</name></domain></group>`)
	quota := add(dc+"/quotas", `<quota><name>team</name></quota>`)
	add(dc+"/quotas/"+quota+"/quotastoragelimits", `<quota_storage_limit><limit>5</limit></quota_storage_limit>`)
	add(dc+"/quotas/"+quota+"/permissions", `<permission><role><name>QuotaConsumer</name></role><user id="%s"/></permission>`, user)
	qos := add(dc+"/qoss", `<qos><name>slow</name><type>storage</type></qos>`)
	add("/diskprofiles", `<disk_profile><name>slow</name><qos id="%s"/><storage_domain id="%s"/></disk_profile>`, qos, s.IDs.Data)
	network := add("/networks", `<network><name>lab</name><data_center id="%s"/></network>`, s.IDs.DataCenter)
	add(cluster+"/networks", `<network id="%s"/>`, network)
	profile := add("/vnicprofiles", `<vnic_profile><name>second</name><network id="%s"/></vnic_profile>`, network)
	tag := add("/tags", `<tag><name>prod</name></tag>`)
	group := add(cluster+"/affinitygroups", `<affinity_group><name>apart</name></affinity_group>`)
	vm := add("/vms", newVM)
	add("/vms/"+vm+"/nics", `<nic><name>nic2</name><vnic_profile id="%s"/></nic>`, profile)
	add("/vms/"+vm+"/tags", `<tag id="%s"/>`, tag)
	add("/vms/"+vm+"/snapshots", `<snapshot><description>s</description></snapshot>`)
	add(cluster+"/affinitygroups/"+group+"/vms", `<vm id="%s"/>`, vm)
	add("/templates", `<template><name>gold</name><vm id="%s"/></template>`, vm)
	return made
}

func TestWhatIsMadeAndRemovedLeavesNoTrace(t *testing.T) {
	s := site{start(t, simulator.Options{}), t}
	before := s.State()
	for _, path := range slices.Backward(s.furnish()) {
		last := s.State()
		s.do("DELETE", path, "")
		if cmp.Equal(last, s.State()) {
			t.Errorf("removing %s does not show in the state", path)
		}
	}
	if diff := cmp.Diff(before, s.State()); diff != "" {
		t.Error(diff)
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	s := site{start(t, simulator.Options{}), t}
	s.furnish()
	s.beginUpload("")
	s.add("network", map[string]any{"name": "inner"})
	check(t, s.SyncSDN())
	seen := map[string]bool{}
	var visit func(e *wire.Element)
	visit = func(e *wire.Element) {
		if path := strings.TrimPrefix(e.Href, engine.APIPath); path != "" && !seen[path] {
			seen[path] = true
			if reply := s.Do("GET", path, ""); reply.Err() != nil {
				t.Errorf("%s: %v", path, reply.Err())
			} else {
				visit(reply.Element)
			}
		}
		for _, child := range e.Children {
			if child.Name != "actions" {
				visit(child)
			}
		}
	}
	visit(s.do("GET", "/", "").Element)
	if len(seen) < 200 {
		t.Errorf("only %d paths were reached", len(seen))
	}
}
