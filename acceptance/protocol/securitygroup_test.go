package protocol

func init() {
	register("zvirt_security_group", Case{
		Name: "closed to egress",
		Steps: []string{`name = "web"`, `
			name             = "front"
			description      = "Web servers"
			allow_all_egress = false`,
		},
	})
}

const givenSecurityGroup = `
	resource "zvirt_security_group" "web" { name = "web" }
`
