package protocol

func init() {
	register("zvirt_security_group_rule", Case{
		Name:    "for one port",
		Given:   givenSecurityGroup,
		Touches: []string{"zvirt_security_group.web"},
		Steps: []string{`
			security_group_id = zvirt_security_group.web.id
			direction         = "ingress"
			protocol          = "tcp"
			port_range_min    = 443
			port_range_max    = 443
			remote_ip_prefix  = "192.0.2.0/24"`,
		},
	})
}
