package contract

import (
	"crypto/sha256"
	"fmt"
)

var policyClauses = []clause{
	about("MAC pool", macPool), about("role", customRole), about("QoS", qosRules), about("CPU profile with a QoS", limitedCPUProfile),
}

func macPool(s *script) {
	// Locally administered, and of this case alone.
	sum := sha256.Sum256([]byte(s.values["name"]))
	s.values["macs"] = fmt.Sprintf("02:%02x:%02x:%02x:%02x", sum[0], sum[1], sum[2], sum[3])
	span := func(from, to string) string {
		return "<range><from>{macs}:" + from + "</from><to>{macs}:" + to + "</to></range>"
	}
	pool := func(name, ranges string) string {
		return "<mac_pool><name>" + name + "</name><ranges>" + ranges + "</ranges></mac_pool>"
	}
	s.post("/macpools", pool("{name}", span("A0", "AF"))).
		gives(201, "ranges/range/from={macs}:a0", "allow_duplicates=false", "default_pool=false").as("pool")
	s.post("/macpools", pool("{name}", span("00", "0f"))).refused(409, "…name is already in use…")
	s.post("/macpools", pool("{name}-b", span("af", "b0"))).refused(409, "…overlap with ranges in MAC pools: '{name}'")
	s.put("/macpools/{pool}", pool("{name}", span("00", "0f")+span("0f", "1f"))).refused(409, "…cannot contain overlapping ranges.")
	s.put("/macpools/{pool}", pool("{name}", span("00", "0f"))).gives(200)
	s.put("/macpools/{pool}", `<mac_pool><allow_duplicates>true</allow_duplicates><description></description></mac_pool>`).gives(200)
	s.get("/macpools/{pool}").gives(200, "allow_duplicates=true", "ranges/range/to={macs}:0f", "!ranges/range/to={macs}:af")
	s.get("/clusters/{cluster}").gives(200).keep("used", "mac_pool/@id")
	s.get("/macpools").gives(200, "mac_pool[name={name}]/@id={pool}", "mac_pool[@id={used}]/@id={used}")
	s.get("/macpools/58ca604b-017d-0374-0220-00000000014e").gives(200, "default_pool=true")
	s.delete("/macpools/{pool}").gives(200)
	s.get("/macpools/{pool}").findsNothing()
}

func customRole(s *script) {
	const permits = "cluster_level[@id=4.7]/permits/permit"
	s.get("/clusterlevels").gives(200, permits+"[name=login]/@id=1300", permits+"[name=create_host]/administrative=true")
	const role = `<role><name>{name}</name><administrative>false</administrative><permits><permit id="22"/></permits></role>`
	s.post("/roles", role).gives(201, "mutable=true", "administrative=false").as("role")
	s.post("/roles", role).refused(409, "…name is already in use…")
	s.put("/roles/{role}", `<role><name>{name}.b</name></role>`).refused(400, "Role name may only contain letters, numbers, '-', or '_'.…")
	s.put("/roles/{role}", `<role><name>{name}-b</name><permits><permit id="18"/></permits></role>`).gives(200, "name={name}-b")
	s.put("/roles/{role}", `<role><administrative>true</administrative></role>`).refused(400, "…Changing Role type is not allowed.")
	s.get("/roles/{role}/permits").gives(200, "permit[@id=22]/name=run_vm", "!permit/name=login", "!permit/name=stop_vm")
	s.post("/roles/{role}/permits", `<permit id="18"/>`).gives(201, "name=stop_vm")
	s.post("/roles/{role}/permits", `<permit id="18"/>`).refused(409, "…This action group is already attached to Role.")
	s.post("/roles/{role}/permits", `<permit id="100"/>`).refused(409, "Cannot add administrator's action group to a User Role.")
	s.delete("/roles/{role}/permits/22").gives(200)
	s.delete("/roles/{role}/permits/22").refused(400, "…This action group is not attached to this Role.")

	s.blankVM("vm", "")
	s.get("").gives(200).keep("me", "authenticated_user/@id")
	s.post("/vms/{vm}/permissions", `<permission><role id="{role}"/><user id="{me}"/></permission>`).gives(201).as("grant")
	const grant = "permission[@id={grant}]/"
	s.get("/users/{me}/permissions").gives(200, grant+"role/@id={role}", grant+"vm/@id={vm}", grant+"user/@id={me}")
	s.get("/groups/{everyone}/permissions").gives(200, "permission/group/@id~{everyone}", "!permission/user")
	s.delete("/roles/{role}").refused(409, "One or more Permissions is still associated with Role.…")
	s.delete("/permissions/{grant}").gives(200)
	s.delete("/roles/{role}").gives(200)
	s.get("/roles/{role}").findsNothing()
}

func qosRules(s *script) {
	const all = "/datacenters/{dc}/qoss"
	qos := func(qosType, limits string) string {
		return "<qos><name>{name}</name><type>" + qosType + "</type>" + limits + "</qos>"
	}
	inbound := func(average, peak, burst int) string {
		return fmt.Sprintf("<inbound_average>%d</inbound_average><inbound_peak>%d</inbound_peak><inbound_burst>%d</inbound_burst>",
			average, peak, burst)
	}
	s.post(all, qos("cpu", "")).refused(400, "…QoS element has missing values.")
	s.post(all, qos("network", "<inbound_peak>5</inbound_peak>")).refused(400, "…All three values are needed…")
	s.post(all, qos("network", inbound(10, 5, 1))).refused(400, "…Peak cannot be set lower than Average.")
	s.post(all, qos("network", inbound(5, 10, 1)+"<cpu_limit>5</cpu_limit>")).gives(201, "!cpu_limit", "data_center/@id={dc}").as("nic")
	s.put(all+"/{nic}", "<qos>"+inbound(-1, -1, -1)+"</qos>").gives(200, "!inbound_peak")

	const share = "<outbound_average_linkshare>10</outbound_average_linkshare>"
	s.post(all, qos("hostnetwork", "")).refused(400, "…Weighted share must be specified…")
	s.post(all, qos("hostnetwork", share+"<outbound_average_upperlimit>5</outbound_average_upperlimit>")).gives(201).as("link")
	s.put(all+"/{link}", "<qos><outbound_average_realtime>6</outbound_average_realtime></qos>").
		refused(400, "…rate limit must not be lower than committed rate.")
	s.put(all+"/{link}", "<qos><outbound_average_upperlimit>-1</outbound_average_upperlimit></qos>").refused(400, "…out of range…")
	s.get(all).gives(200, "qos[@id={link}]/data_center/@id={dc}", "qos[@id={link}]/type=hostnetwork")
}

func limitedCPUProfile(s *script) {
	s.post("/datacenters/{dc}/qoss", `<qos><name>{name}</name><type>cpu</type><cpu_limit>100</cpu_limit></qos>`).gives(201).as("qos")
	const profile = `<cpu_profile><name>{name}</name><cluster id="{cluster}"/></cpu_profile>`
	s.post("/cpuprofiles", profile).gives(201, "!qos").as("own")
	s.post("/cpuprofiles", profile).refused(400, "…Profile name is in use.")
	s.put("/cpuprofiles/{own}", `<cpu_profile><qos id="{qos}"/></cpu_profile>`).gives(200, "qos/@id={qos}")
	s.put("/cpuprofiles/{own}", `<cpu_profile><qos/></cpu_profile>`).gives(200)
	s.get("/cpuprofiles").gives(200, "cpu_profile[@id={own}]/qos/@id={qos}")
	s.delete("/datacenters/{dc}/qoss/{qos}").gives(200)
	s.get("/cpuprofiles/{own}").gives(200, "!qos")

	s.blankVM("vm", `<cpu_profile id="{own}"/>`)
	s.delete("/cpuprofiles/{own}").refused(400, "…Several virtual machines (1) are using this Profile:…")
	s.delete("/vms/{vm}").gives(200)
	s.awaitGone("/vms/{vm}")
	s.delete("/cpuprofiles/{own}").gives(200)
}
