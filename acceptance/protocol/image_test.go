package protocol

import "bytes"

func init() {
	register("zvirt_image", Case{
		Name:    "uploaded, renamed and moved",
		Prepare: func(w *world) { w.Local("file", w.File("base.raw", bytes.Repeat([]byte("zvirt"), 8<<10)[:32<<10])) },
		Common:  `source_file = local.file`,
		Steps: []string{`
			alias             = "base"
			storage_domain_id = local.data`, `
			alias             = "golden"
			description       = "Образ"
			storage_domain_id = local.data2`,
		},
	})
}
