package protocol

func init() {
	register("zvirt_load_balancer", Case{
		Name: "with members that change", Touches: []string{"zvirt_router.edge", "zvirt_sdn_network.app"},
		Given: givenSubnet + givenRouter + `
			resource "zvirt_router_interface" "app" {
				router_id = zvirt_router.edge.id
				subnet_id = zvirt_subnet.app.id
			}`,
		Common: `
			router_id  = zvirt_router.edge.id
			ip_address = "10.0.0.50"
			port       = 80`,
		Steps: []string{`
			members = [{ ip_address = "10.0.0.100", port = 8080 }]`, `
			name             = "web"
			members          = [{ ip_address = "10.0.0.101", port = 8080 }, { ip_address = "10.0.0.102", port = 80 }]
			health_check     = { interval = "10s", source_ips = ["10.0.0.9"] }
			session_affinity = true`, `
			protocol = "udp"
			members  = []`,
		},
	})
}
