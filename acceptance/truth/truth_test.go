package truth

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
)

func TestClaimsAreWhatIsKnownByPath(t *testing.T) {
	type object = map[string]cty.Value
	claims := Claims(cty.ObjectVal(object{
		"memory":     cty.NumberIntVal(1 << 30),
		"comment":    cty.NullVal(cty.String),
		"host_id":    cty.UnknownVal(cty.String),
		"tags":       cty.SetVal([]cty.Value{cty.StringVal("prod")}),
		"boot_order": cty.ListVal([]cty.Value{cty.StringVal("hd")}),
		"nic":        cty.MapVal(object{"nic1": cty.ObjectVal(object{"mac": cty.StringVal("56:6F:00:00:0A:BC")})}),
		"disk_attachment": cty.SetVal([]cty.Value{
			cty.ObjectVal(object{"disk_id": cty.NullVal(cty.String), "alias": cty.StringVal("boot"), "active": cty.True}),
		}),
	}))
	harness.Equal(t, "claims", claims, Facts{
		"memory": "1073741824",
		"tags.#": "1", "tags.prod": "prod",
		"boot_order.#": "1", "boot_order.0": "hd",
		"nic.#": "1", "nic.nic1.mac": "56:6f:00:00:0a:bc",
		"disk_attachment.#": "1", "disk_attachment.boot.alias": "boot", "disk_attachment.boot.active": "true",
	})
}

func TestHeldComesFromTheSimulatorAndNotFromTheClaims(t *testing.T) {
	sim, err := simulator.Start(simulator.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sim.Close)
	id := sim.Do("POST", "/tags", "<tag><name>prod</name></tag>").Get("@id")

	held, exists := Held(t, sim, "zvirt_tag", Facts{"id": id, "name": "test", "colour": "red", "timeouts.create": "1m"})
	harness.Equal(t, "exists", exists, true)
	harness.Equal(t, "read, unread and trusted",
		[]string{held["name"], held["colour"], held["timeouts.create"]}, []string{"prod", "", "1m"})

	for typeName := range readers {
		const missing = "99999999-9999-4999-8999-999999999999"
		claims := Facts{"id": missing, "vm_id": missing, "disk_id": missing, "cluster_id": missing, "datacenter_id": missing}
		if _, exists := Held(t, sim, typeName, claims); exists {
			t.Errorf("the reader of %s finds what is not there", typeName)
		}
	}
}
