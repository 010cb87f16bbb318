package protocol

func init() {
	register("zvirt_subnet", Case{
		Name:    "given a name server",
		Given:   givenNetwork,
		Touches: []string{"zvirt_sdn_network.app"},
		Common: `
			network_id = zvirt_sdn_network.app.id
			cidr       = "10.0.0.0/24"`,
		Steps: []string{`gateway_ip = "10.0.0.1"`, `
			name       = "app"
			dns_server = "192.0.2.53"`,
		},
	}, Case{
		Name: "of IPv6", Given: givenNetwork, Touches: []string{"zvirt_sdn_network.app"},
		Common: `
			network_id = zvirt_sdn_network.app.id
			cidr       = "fd00::/64"`,
		Steps: []string{`name = "app"`, `name = "renamed"`},
	})
}

const (
	givenNetwork = `
		resource "zvirt_sdn_network" "app" {
			name        = "app"
			cluster_ids = [local.cluster]
		}
	`
	givenSubnet = givenNetwork + `
		resource "zvirt_subnet" "app" {
			network_id = zvirt_sdn_network.app.id
			cidr       = "10.0.0.0/24"
			gateway_ip = "10.0.0.1"
		}
	`
)
