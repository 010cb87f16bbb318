package provider

import (
	"fmt"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
)

func TestAliasForAnotherEngineTakesNoAddressFromTheEnvironment(t *testing.T) {
	w := harness.New(t)
	other := harness.Open(t, w.CLI, simulator.Options{})
	w.Env = append(w.Env, "ZVIRT_SDN_URL="+w.Sim.SDN.URL, "ZVIRT_SDN_AUTH_URL="+w.Sim.SDN.AuthURL)
	providers := fmt.Sprintf("provider \"zvirt\" { url = %q }\n", w.Sim.URL) + tf.Block(`provider "zvirt"`, `alias = "other"`,
		fmt.Sprintf("url = %q\npassword = %q\nca_file = %q", other.Sim.URL, other.Sim.Password, other.Sim.CAFile)) + "\n"
	routers := providers + tf.Resource("zvirt_router", "edge", `name = "here"`) +
		tf.Resource("zvirt_router", "there", `name = "there"`, "provider = zvirt.other")
	w.Apply(routers).Says("Settings of another engine", "takes username from the environment")
	w.Router("here")
	other.Router("there")

	rule := func(lines ...string) string {
		return routers + tf.Resource("zvirt_router_nat", "out",
			append(lines, `type = "snat"`, `external_ip = "192.0.2.9"`, `logical_ip = "10.0.0.0/24"`)...)
	}
	w.PlanFails(rule("router_id = zvirt_router.there.id", "provider = zvirt.other")).Says("count only for the engine in ZVIRT_URL")
	w.Write(rule("router_id = zvirt_router.edge.id"))
	w.Run("plan").Omits("OVN access needed")
}
