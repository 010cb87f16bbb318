package host

import (
	"slices"
	"testing"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/schema"
)

func TestAgentsKeepTheOrderOfTheManifest(t *testing.T) {
	declared := func(address string, version int64) fenceAgent {
		return fenceAgent{Type: schema.Known("apc"), Address: schema.Known(address), PasswordVersion: schema.Known(version)}
	}
	found := []site.FenceAgent{{Type: "apc", Address: "added"}, {Type: "apc", Address: "a"}, {Type: "apc", Address: "b"}}

	var addresses []string
	var versions []int64
	for _, f := range agentsFromEngine(found, []fenceAgent{declared("b", 7), declared("a", 8)}).Items() {
		addresses, versions = append(addresses, f.Address.Get()), append(versions, f.PasswordVersion.Get())
	}
	if !slices.Equal(addresses, []string{"b", "a", "added"}) || !slices.Equal(versions, []int64{7, 8, 0}) {
		t.Errorf("got %v with the versions %v", addresses, versions)
	}
}
