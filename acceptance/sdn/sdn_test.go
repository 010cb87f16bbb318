package sdn

import (
	"net/http"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

func TestTwoTierNetworkExample(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		harness.Equal(t, "warnings, beside that of the development override",
			w.Apply(harness.Example(t, "two-tier-network")).Count("Warning:"), 1)
		router := w.Router("edge")
		harness.Equal(t, "translations", translations(router), []string{
			"snat 192.168.0.200 10.0.1.0/24 web-outbound", "snat 192.168.0.200 10.0.2.0/24 db-outbound",
			"tcp map[192.168.0.201:443:10.0.1.10:8443,10.0.1.11:8443] https", "tcp map[192.168.0.202:2222:10.0.1.10:22] ssh"})
		harness.Equal(t, "chassis", len(router.Chassis), 2)
		for name, ip := range map[string]string{"web": "10.0.1.10", "web2": "10.0.1.11", "db": "10.0.2.10"} {
			port := w.Port(name, "nic1")
			harness.Equal(t, "port of "+name, []any{port.IP, port.Dynamic, port.Groups, w.VM(name).NICs[0].Addresses[0]},
				[]any{ip, false, []string{w.ID(`zvirt_security_group.tier["` + strings.TrimSuffix(name, "2") + `"]`)}, ip})
		}
		harness.Equal(t, "error of the engine's sync", w.Sim.SyncSDN(), nil)
		w.PlansNothing()
		w.Destroy()
	})
}

func TestSDNObjectsChangeInPlaceAndImport(t *testing.T) {
	w := harness.New(t)
	objects := func(network, subnet, group string) string {
		return tf.Resource("zvirt_sdn_network", "app", network) +
			tf.Resource("zvirt_subnet", "app", "network_id = zvirt_sdn_network.app.id", `cidr = "10.0.0.0/24"`, subnet) +
			tf.Resource("zvirt_security_group", "web", group) +
			tf.Resource("zvirt_security_group_rule", "ping", "security_group_id = zvirt_security_group.web.id", `direction = "ingress"`,
				`protocol = "ICMP"`, "port_range_min = 8", "port_range_max = 0", `remote_ip_prefix = "10.0.0.0/8"`)
	}
	w.Apply(objects(`name = "app"`+"\ncluster_ids = [local.cluster]", "", `name = "web"`))
	ids := func() []string {
		return []string{
			w.ID("zvirt_sdn_network.app"), w.ID("zvirt_subnet.app"),
			w.ID("zvirt_security_group.web"), w.ID("zvirt_security_group_rule.ping"),
		}
	}
	before, profile := ids(), w.Attr("zvirt_sdn_network.app", "vnic_profile_id")

	changed := objects(`name = "сеть"`+"\ncluster_ids = [local.secondary]\nmtu = 1400", `name = "app"`+"\n"+`dns_server = "10.0.0.53"`,
		`name = "веб <1>"`+"\n"+`description = "a & b"`+"\nallow_all_egress = false")
	w.Apply(changed + `
		data "zvirt_sdn_network" "app" { name = zvirt_sdn_network.app.name }
		data "zvirt_subnet" "app" { network_id = zvirt_subnet.app.network_id }
		data "zvirt_security_group" "web" { name = zvirt_security_group.web.name }`)
	now := w.SDN()
	harness.Equal(t, "ids", ids(), before)
	harness.Equal(t, "SDN",
		[]any{now.Networks[0].Name, now.Networks[0].MTU, now.Subnets[0].DNSServer, now.Groups[0].Name, len(now.Groups[0].Rules)},
		[]any{"сеть", 1400, "10.0.0.53", "веб <1>", 3})
	harness.Equal(t, "data sources", []string{
		w.Attr("data.zvirt_sdn_network.app", "vnic_profile_id"), w.ID("data.zvirt_subnet.app"), w.ID("data.zvirt_security_group.web"),
	},
		[]string{profile, before[1], before[2]})

	w.PlanFails(changed+
		tf.Resource("zvirt_security_group_rule", "reversed", "security_group_id = zvirt_security_group.web.id",
			`direction = "ingress"`, `protocol = "tcp"`, "port_range_min = 90", "port_range_max = 80")+
		tf.Resource("zvirt_security_group_rule", "bare", "security_group_id = zvirt_security_group.web.id",
			`direction = "ingress"`, "port_range_min = 80", "port_range_max = 80")+
		tf.Resource("zvirt_subnet", "outside", "network_id = zvirt_sdn_network.app.id", `cidr = "10.0.1.0/24"`, `gateway_ip = "10.0.2.1"`)).
		Says("90 is above port_range_max 80", "would allow every port", "10.0.2.1 is outside the subnet")
	w.ApplyFails(changed+tf.Resource("zvirt_sdn_network", "twin", `name = "сеть"`)+
		tf.Resource("zvirt_sdn_network", "clash", `name = "ovirtmgmt"`, "cluster_ids = [local.cluster]")).
		Says("it already exists as "+before[0], "already has that name")
	harness.Equal(t, "SDN after the refusals", w.SDN(), now)

	w.ByHand(http.MethodDelete, "/networks/"+w.Attr("zvirt_sdn_network.app", "engine_network_id"), "")
	w.Apply(changed).Says("zvirt_sdn_network.app will be updated in-place")
	newProfile := w.Attr("zvirt_sdn_network.app", "vnic_profile_id")
	harness.Equal(t, "has a new profile", len(newProfile) == 36 && newProfile != profile, true)

	w.Must("state", "rm", "zvirt_sdn_network.app", "zvirt_subnet.app", "zvirt_security_group.web", "zvirt_security_group_rule.ping")
	w.Plan(tf.Import("zvirt_sdn_network.app", "сеть")+tf.Import("zvirt_subnet.app", "app")+tf.Import("zvirt_security_group.web", "веб <1>")+
		tf.Import("zvirt_security_group_rule.ping", before[3]), "-generate-config-out=generated.tf").
		Says("4 to import, 0 to add, 0 to change")
	w.Must("apply", "-auto-approve")
	harness.Equal(t, "imported clusters", w.Attr("zvirt_sdn_network.app", "cluster_ids"), `["`+w.Sim.IDs.SecondaryCluster+`"]`)
	w.Write("")
	w.Destroy()
}

func TestOpenEgressRulesInAClosedGroup(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.Resource("zvirt_security_group", "web", `name = "web"`, "allow_all_egress = false") +
		tf.Resource("zvirt_security_group_rule", "out",
			`for_each = toset(["IPv4", "IPv6"])`, "security_group_id = zvirt_security_group.web.id",
			`direction = "egress"`, "ethertype = each.key"))
	harness.Equal(t, "rules", len(w.SDN().Groups[0].Rules), 4)
}

func TestUnsoundSDNObjectsImport(t *testing.T) {
	w := harness.New(t)
	network := byhand.SDN(t, w.Sim, http.MethodPost, "networks", "network", `{"name": "app"}`)
	subnet := byhand.SDN(t, w.Sim, http.MethodPost, "subnets", "subnet",
		`{"network_id": %q, "name": "old", "ip_version": 4, "cidr": "10.0.0.0/24", "gateway_ip": "10.9.9.1"}`, network)
	group := byhand.SDN(t, w.Sim, http.MethodPost, "security-groups", "security_group", `{"name": "web"}`)
	imports := tf.Import("zvirt_subnet.app", subnet)
	for name, fields := range map[string]string{
		"from": `"protocol": "tcp", "port_range_min": 80`, "bare": `"port_range_min": 22, "port_range_max": 22`,
	} {
		imports += tf.Import("zvirt_security_group_rule."+name,
			byhand.SDN(t, w.Sim, http.MethodPost, "security-group-rules", "security_group_rule",
				`{"security_group_id": %q, "direction": "ingress", %s}`, group, fields))
	}
	w.Plan(imports, "-generate-config-out=generated.tf").Says("3 to import, 0 to add, 0 to change")
	generated := w.Log("generated.tf").Text

	w.WriteFile("generated.tf", strings.Replace(generated, `"old"`, `"new"`, 1))
	w.Must("apply", "-auto-approve")
	harness.Equal(t, "subnet's name", w.SDN().Subnets[0].Name, "new")

	byhand.SDN(t, w.Sim, http.MethodPost, "ports", "port", `{"network_id": %q, "port_security_enabled": true}`, network)
	w.WriteFile("generated.tf", strings.NewReplacer("10.9.9.1", "10.9.9.2", "= 80", "= 81").Replace(generated))
	w.PlanFails(tf.Import("zvirt_security_group.built_in", "Default")+tf.Resource("zvirt_security_group", "built_in", `name = "mine"`)).
		Says("10.9.9.2 is outside the subnet", "every port from 81 up", "The zvirt_security_group data source gives its id")
}

func TestImportedSDNNetworkKeepsItsClusters(t *testing.T) {
	w := harness.New(t)
	id := byhand.SDN(t, w.Sim, http.MethodPost, "networks", "network", `{"name": "app"}`)
	harness.Equal(t, "error of the engine's sync", w.Sim.SyncSDN(), nil)
	w.Forget()
	manifest := tf.Resource("zvirt_sdn_network", "app", `name = "app"`, "cluster_ids = [local.cluster]")
	w.Apply(manifest+tf.Import("zvirt_sdn_network.app", id)).Says("Network stays attached", w.Sim.IDs.SecondaryCluster)
	harness.Equal(t, "writes", w.Writes(), nil)

	harness.Equal(t, "error of the delete", w.Sim.SDN.Call(http.MethodDelete, "networks/"+id, nil, nil), nil)
	w.ApplyFails(manifest).Says("copy of an SDN network that was deleted", "wait for the periodic sync")
}

func TestRouterAndGroupNamesAreNotRepeated(t *testing.T) {
	w := harness.New(t)
	router := byhand.SDN(t, w.Sim, http.MethodPost, "routers", "router", `{"name": "edge"}`)
	group := byhand.SDN(t, w.Sim, http.MethodPost, "security-groups", "security_group", `{"name": "web"}`)
	for range 2 {
		byhand.SDN(t, w.Sim, http.MethodPost, "routers", "router", `{"name": "twin"}`)
	}
	before := w.SDN()
	manifest := edgeRouter() + tf.Resource("zvirt_security_group", "web", `name = "web"`)
	w.ApplyFails(manifest+tf.Resource("zvirt_router", "twin", `name = "twin"`)).
		Says("already exists as "+router, "already exists as "+group, `2 are named "twin"`)

	w.Env = append(w.Env, "ZVIRT_ADOPT_EXISTING=true")
	w.Apply(manifest).Says("already existed, and is now managed here")
	harness.Equal(t, "ids", []string{w.ID("zvirt_router.edge"), w.ID("zvirt_security_group.web")}, []string{router, group})
	harness.Equal(t, "SDN", w.SDN(), before)
}
