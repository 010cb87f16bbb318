package protocol

func init() {
	register("zvirt_disk_attachment", Case{
		Name:  "on a running VM",
		Given: givenVM + givenDisk,
		Common: `
			vm_id   = zvirt_vm.web.id
			disk_id = zvirt_disk.data.id`,
		Steps: []string{``, `
			active    = false
			interface = "virtio_scsi"
			read_only = true`,
		},
	})
}

const givenDisk = `
	resource "zvirt_disk" "data" {
		alias             = "data"
		storage_domain_id = local.data
		size              = local.GiB
	}
`
