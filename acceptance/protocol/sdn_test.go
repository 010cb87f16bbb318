package protocol

const (
	givenSDNNetwork = `
		resource "zvirt_sdn_network" "app" {
			name        = "app"
			cluster_ids = [local.cluster]
		}`
	givenSubnet = givenSDNNetwork + `
		resource "zvirt_subnet" "app" {
			network_id = zvirt_sdn_network.app.id
			cidr       = "10.0.0.0/24"
			gateway_ip = "10.0.0.1"
		}`
	givenRouter = `
		resource "zvirt_router" "edge" { name = "edge" }`
	givenSecurityGroup = `
		resource "zvirt_security_group" "web" { name = "web" }`
)

func init() {
	register("zvirt_sdn_network", Case{Name: "renamed and moved", Steps: []string{`
		name        = "app"
		cluster_ids = [local.cluster]`, `
		name        = "сеть"
		cluster_ids = [local.secondary]
		mtu         = 1400`,
	}})
	register("zvirt_subnet", Case{
		Name: "given a DNS server", Given: givenSDNNetwork,
		Common: `
			network_id = zvirt_sdn_network.app.id
			cidr       = "10.0.0.0/24"`,
		Steps: []string{`gateway_ip = "10.0.0.1"`, `dns_server = "10.0.0.53"`},
	})
	register("zvirt_security_group", Case{Name: "closed", Steps: []string{`name = "web"`, `
		name             = "веб"
		description      = "a & b"
		allow_all_egress = false`,
	}})
	register("zvirt_security_group_rule", Case{
		Name: "for a port", Given: givenSecurityGroup, Touches: []string{"zvirt_security_group.web"},
		Steps: []string{`
			security_group_id = zvirt_security_group.web.id
			direction         = "ingress"
			protocol          = "tcp"
			port_range_min    = 443
			port_range_max    = 443`,
		},
	})
	register("zvirt_router", Case{
		Name: "with a gateway that moves", Given: givenSubnet, Touches: []string{"zvirt_sdn_network.app"},
		Common: `name = "edge"`,
		Steps: []string{`
			gateway = {
				network_id         = zvirt_sdn_network.app.id
				external_fixed_ips = { subnet_id = zvirt_subnet.app.id, ip_address = "10.0.0.200" }
				gateway_chassis    = [{ chassis_name = "host-01.example.com", priority = 0 }]
			}`, `
			routes  = [{ destination = "172.20.0.0/16", nexthop = "10.0.0.9" }]
			gateway = {
				network_id         = zvirt_sdn_network.app.id
				external_fixed_ips = { subnet_id = zvirt_subnet.app.id, ip_address = "10.0.0.201" }
				gateway_chassis    = [{ chassis_name = "host-01.example.com", priority = 0 }]
			}`, ``,
		},
	})
	register("zvirt_router_interface", Case{
		Name: "on a subnet", Given: givenSubnet + givenRouter,
		Steps: []string{`
			router_id = zvirt_router.edge.id
			subnet_id = zvirt_subnet.app.id`,
		},
	})
	register("zvirt_router_nat", Case{
		Name: "changed and replaced", Given: givenRouter, Touches: []string{"zvirt_router.edge"},
		Common: `
			router_id   = zvirt_router.edge.id
			external_ip = "192.168.0.201"
			logical_ip  = "10.0.0.100"`,
		Steps: []string{`type = "dnat"`, `
			type = "nat"
			name = "web"`, `
			type          = "pat"
			protocol      = "tcp"
			external_port = 2222
			logical_port  = 22`,
		},
	})
	register("zvirt_vm", Case{
		Name: "with an SDN port", Given: givenSubnet + givenSecurityGroup,
		Common: `
			name        = "web"
			cluster_id  = local.cluster
			template_id = local.linux`,
		Steps: []string{`
			nic = { nic1 = {
				vnic_profile_id = zvirt_sdn_network.app.vnic_profile_id
				sdn_port        = { fixed_ip = { subnet_id = zvirt_subnet.app.id, ip_address = "10.0.0.100" } }
			} }`, `
			nic = { nic1 = {
				vnic_profile_id = zvirt_sdn_network.app.vnic_profile_id
				sdn_port        = { security_group_ids = [zvirt_security_group.web.id], mac_learning = true }
			} }`,
		},
	})
}
