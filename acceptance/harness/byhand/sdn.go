package byhand

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"terraform-provider-zvirt/simulator"
)

// SDN calls the SDN service behind the provider's back, and returns the id of the object of that kind in the reply.
func SDN(t testing.TB, sim *simulator.Simulator, method, path, kind, fields string, args ...any) string {
	t.Helper()
	var reply map[string]struct{ ID string }
	if err := sim.SDN.Call(method, path, map[string]json.RawMessage{kind: fmt.Appendf(nil, fields, args...)}, &reply); err != nil {
		t.Fatalf("%s %s: %v", method, path, err)
	}
	return reply[kind].ID
}

// Subnet makes a network with the subnet PREFIX.0/24, whose gateway is PREFIX.1.
func Subnet(t testing.TB, sim *simulator.Simulator, name, prefix string) (networkID, subnetID string) {
	t.Helper()
	networkID = SDN(t, sim, http.MethodPost, "networks", "network", `{"name": %q}`, name)
	return networkID, SDN(t, sim, http.MethodPost, "subnets", "subnet",
		`{"network_id": %q, "ip_version": 4, "cidr": "%s.0/24", "gateway_ip": "%[2]s.1"}`, networkID, prefix)
}
