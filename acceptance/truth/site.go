package truth

func macPool(r *reading) bool {
	pool := r.get("/macpools/" + r.id)
	ranges := pool.All("ranges/range")
	r.count("ranges", len(ranges))
	for _, each := range ranges {
		r.copy("ranges."+each.Get("from")+".", each, places{"from": "", "to": ""})
	}
	return r.copy("", pool, places{"name": "", "description": "", "allow_duplicates": ""})
}

func cpuProfile(r *reading) bool {
	return r.copy("", r.get("/cpuprofiles/"+r.id), places{"name": "", "description": "", "cluster_id": "cluster/@id", "qos_id": "qos/@id"})
}

func qos(r *reading) bool {
	exists := r.copy("", r.get("/datacenters/"+r.claims["datacenter_id"]+"/qoss/"+r.id), places{
		"name": "", "description": "", "type": "", "datacenter_id": "data_center/@id", "cpu_limit": "",
		"max_iops": "", "max_read_iops": "", "max_write_iops": "",
		"max_throughput": "", "max_read_throughput": "", "max_write_throughput": "",
		"inbound_average": "", "inbound_peak": "", "inbound_burst": "", "outbound_average": "", "outbound_peak": "", "outbound_burst": "",
		"outbound_average_linkshare": "", "outbound_average_upperlimit": "", "outbound_average_realtime": "",
	})
	for _, limit := range []string{"max_", "max_read_", "max_write_"} {
		r.scale(limit+"throughput", 1<<20)
		for _, path := range []string{limit + "iops", limit + "throughput"} {
			if r.Has(path, "0") { // which is no limit
				r.put(path, "")
			}
		}
	}
	return exists
}
