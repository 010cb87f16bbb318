package protocol

func init() {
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
}
