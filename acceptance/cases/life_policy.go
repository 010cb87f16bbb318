package cases

const (
	qosPath  = "/datacenters/${local.datacenter}/qoss/${self.id}"
	givenQoS = `
	resource "zvirt_qos" "half" {
		name          = "${local.prefix}half"
		datacenter_id = local.datacenter
		type          = "cpu"
		cpu_limit     = 50
	}`
)

func qosLife(qosType string, steps ...Step) Life {
	return Life{
		Type: "zvirt_qos", Name: "of type " + qosType, Path: qosPath, Administrator: true, Steps: steps,
		Common: Lines(`name = "${local.prefix}limits"`, "datacenter_id = local.datacenter", `type = "`+qosType+`"`),
	}
}

// policyLives are those of what an administrator lays down for others: addresses, rights and limits.
var policyLives = []Life{{
	Type: "zvirt_mac_pool", Name: "renamed and given other ranges", Path: "/macpools/${self.id}", Administrator: true,
	Steps: []Step{{`
		name        = "${local.prefix}lab"
		description = "Стенд"
		ranges      = [{ from = "${local.macs}:00", to = "${local.macs}:0f" }]`,
		Facts{"name": "${local.prefix}lab", "description": "Стенд", "allow_duplicates": "false", "ranges/range/to": "${local.macs}:0f"},
	}, {`
		name             = "${local.prefix}test"
		allow_duplicates = true
		ranges = [
			{ from = "${local.macs}:00", to = "${local.macs}:1f" },
			{ from = "${local.macs}:A0", to = "${local.macs}:AF" },
		]`,
		Facts{"name": "${local.prefix}test", "description": "", "allow_duplicates": "true",
			"ranges/range/to": "${local.macs}:1f,${local.macs}:af"},
	}},
}, {
	Type: "zvirt_role", Name: "given other permits", Path: "/roles/${self.id}", Administrator: true,
	Related: map[string]string{"permits": "/roles/${self.id}/permits"},
	Steps: []Step{{`
		name        = "${local.prefix}starter"
		description = "Запуск"
		permits     = ["login", "run_vm"]`,
		Facts{"name": "${local.prefix}starter", "administrative": "false", "permits/run_vm/@id": "22"},
	}, {`
		name    = "${local.prefix}stopper"
		permits = ["login", "stop_vm"]`,
		Facts{"name": "${local.prefix}stopper", "description": "", "permits/run_vm/@id": "", "permits/stop_vm/@id": "18"},
	}, {`
		name           = "${local.prefix}stopper"
		administrative = true
		permits        = ["login", "tag_management"]`,
		Facts{"administrative": "true", "permits/tag_management/@id": "1301"},
	}},
}, {
	Type: "zvirt_cpu_profile", Name: "limited and freed", Path: "/cpuprofiles/${self.id}", Administrator: true,
	Related: map[string]string{"qoss": "/datacenters/${local.datacenter}/qoss"},
	Given:   givenQoS,
	Common:  `cluster_id = local.cluster`,
	Steps: []Step{{`
		name        = "${local.prefix}slow"
		description = "Половина"
		qos_id      = zvirt_qos.half.id`,
		Facts{"name": "${local.prefix}slow", "cluster/@id": "${local.cluster}", "qos/@id": "${zvirt_qos.half.id}"},
	}, {`
		name = "${local.prefix}free"`,
		Facts{"name": "${local.prefix}free", "description": "", "qos/@id": "", "qoss/lifting-${self.id}/@id": "",
			"qoss/${local.prefix}half/cpu_limit": "50"},
	}},
},
	qosLife("cpu",
		Step{"cpu_limit = 50\ndescription = \"Половина\"", Facts{"type": "cpu", "cpu_limit": "50", "description": "Половина"}},
		Step{"cpu_limit = 25", Facts{"cpu_limit": "25", "description": ""}}),
	qosLife("storage",
		Step{"max_iops = 100\nmax_read_throughput = local.GiB", Facts{"max_iops": "100", "max_read_throughput": "1024"}},
		Step{"max_write_iops = 50", Facts{"max_iops": "0", "max_write_iops": "50", "max_read_throughput": "0"}}),
	qosLife("network",
		Step{"inbound_average = 10\ninbound_peak = 20\ninbound_burst = 5", Facts{"inbound_peak": "20", "outbound_peak": ""}},
		Step{"outbound_average = 30\noutbound_peak = 40\noutbound_burst = 5", Facts{"inbound_peak": "", "outbound_peak": "40"}}),
	qosLife("hostnetwork",
		Step{"outbound_average_linkshare = 10\noutbound_average_upperlimit = 100\noutbound_average_realtime = 50",
			Facts{"outbound_average_upperlimit": "100", "outbound_average_realtime": "50"}},
		Step{"outbound_average_linkshare = 20\noutbound_average_upperlimit = 100",
			Facts{"outbound_average_linkshare": "20", "outbound_average_realtime": ""}}),
}
