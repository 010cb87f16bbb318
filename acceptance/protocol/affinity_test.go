package protocol

func init() {
	register("zvirt_affinity_group", Case{
		Name:   "given hosts",
		Common: `cluster_id = local.cluster`,
		Steps: []string{`
			name     = "apart"
			vms_rule = { affinity = "negative" }`, `
			name       = "near"
			vms_rule   = { affinity = "positive", enforcing = true }
			hosts_rule = { affinity = "positive" }
			host_ids   = [local.host1]`,
		},
	})
}
