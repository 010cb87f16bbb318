package protocol

func init() {
	register("zvirt_router", Case{
		Name:    "with a gateway that moves",
		Given:   givenSubnet,
		Touches: []string{"zvirt_sdn_network.app", "zvirt_subnet.app"},
		Steps: []string{`
			name = "edge"
			gateway = {
				network_id         = zvirt_sdn_network.app.id
				external_fixed_ips = { subnet_id = zvirt_subnet.app.id, ip_address = "10.0.0.200" }
				gateway_chassis    = [{ chassis_name = "host-01.example.com", priority = 0 }]
			}`, `
			name = "border"
			gateway = {
				network_id         = zvirt_sdn_network.app.id
				external_fixed_ips = { subnet_id = zvirt_subnet.app.id, ip_address = "10.0.0.201" }
				gateway_chassis    = []
			}
			routes = [{ destination = "172.20.0.0/16", nexthop = "10.0.0.9" }]`, `
			name = "border"`,
		},
	})
}

const givenRouter = `
	resource "zvirt_router" "edge" { name = "edge" }
`
