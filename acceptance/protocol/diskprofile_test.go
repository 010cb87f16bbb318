package protocol

func init() {
	register("zvirt_disk_profile", Case{
		Name:   "limited and freed",
		Common: `storage_domain_id = local.data`,
		Steps: []string{`
			name   = "slow"
			iotune = { max_iops = 100 }`, `
			name   = "medium"
			iotune = { max_read_iops = 500, max_throughput = local.GiB }`, `
			name = "medium"`,
		},
	})
}
