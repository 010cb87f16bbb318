package protocol

func init() {
	register("zvirt_router_nat", Case{
		Name:    "readdressed",
		Given:   givenRouter,
		Touches: []string{"zvirt_router.edge"},
		Common: `
			router_id   = zvirt_router.edge.id
			name        = "outbound"
			type        = "snat"
			external_ip = "192.0.2.200"`,
		Steps: []string{`logical_ip = "10.0.0.0/24"`, `logical_ip = "10.0.1.0/24"`},
	})
}
