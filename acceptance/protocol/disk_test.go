package protocol

func init() {
	register("zvirt_disk", Case{
		Name:   "grown, moved and replaced",
		Common: `alias = "data"`,
		Steps: []string{`
			storage_domain_id = local.data
			size              = local.GiB
			description       = "Данные"`, `
			storage_domain_id = local.data2
			size              = 2 * local.GiB
			backup            = "incremental"`, `
			storage_domain_id = local.data2
			size              = 2 * local.GiB
			format            = "raw"`,
		},
	}, Case{
		Name: "recycled and restored",
		Common: `
			alias             = "data"
			storage_domain_id = local.data`,
		Steps: []string{`
			size        = local.GiB
			permanently = false`,
			removed,
			`size = 2 * local.GiB`,
		},
	})
}
