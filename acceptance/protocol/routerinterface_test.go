package protocol

func init() {
	register("zvirt_router_interface", Case{
		Name:    "on a subnet",
		Given:   givenSubnet + givenRouter,
		Touches: []string{"zvirt_router.edge", "zvirt_sdn_network.app", "zvirt_subnet.app"},
		Steps: []string{`
			router_id = zvirt_router.edge.id
			subnet_id = zvirt_subnet.app.id`,
		},
	})
}
