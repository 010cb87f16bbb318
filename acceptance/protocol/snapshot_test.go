package protocol

func init() {
	register("zvirt_snapshot", Case{
		Name:    "of a running VM",
		Given:   givenVM,
		Touches: []string{"zvirt_vm.web"},
		Steps: []string{`
			vm_id       = zvirt_vm.web.id
			description = "До обновления"`,
		},
	})
}
