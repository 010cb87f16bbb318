package edits

import (
	"fmt"
	"slices"
)

// Pairs lists the ways in which one resource holds another. A new attribute that takes an id needs a row.
func Pairs() []Pair {
	return slices.Concat(
		storagePairs(), computePairs(), networkPairs(), accessPairs(), policyPairs(), grantPairs(), sdnPairs(), routerPairs(),
		occupantPairs(), wiringPairs())
}

const (
	// inUse is refused wherever the holder would be left without the object.
	inUse = kept | outside
	// uniqueNames is refused where neither kind can have a twin, since the CLI does not order a destroy and a create.
	uniqueNames = heldRekeyed | holderRekeyed
	// obstructed is refused where an obstacle keeps the object after the holder has let go.
	obstructed = heldReplaced | heldRenamed | heldRekeyed | heldDropped | heldRemoved
)

const enforcedPrefix = "enforced-"

var off = args{"power_state": `"down"`}

func storagePairs() []Pair {
	byBlock := func(kind string) []object {
		return []object{one(kind, held, nil), one(vm, holder, args{"disk_attachment": "[" + idOf(kind, held) + "]"})}
	}
	byAttachment := func(kind string) []object {
		return []object{one(kind, held, nil), one(vm, "user", nil),
			one(attachment, holder, args{"vm_id": idOf(vm, "user"), "disk_id": idOf(kind, held)})}
	}
	block, detached := []string{"disk_attachment.disk_id"}, args{"disk_attachment": "[]"}
	return []Pair{
		{"disk-in-block", block, byBlock(disk), detached, inUse | holderRekeyed},
		{"image-in-block", block, byBlock(image), detached, inUse | holderRekeyed},
		{"lun-in-block", block, byBlock(lun), detached, inUse | heldReplaced | heldRenamed | uniqueNames},
		{"disk-in-attachment", []string{"disk_id"}, byAttachment(disk), nil, inUse | holderRekeyed},
		{"image-in-attachment", []string{"disk_id"}, byAttachment(image), nil, inUse | holderRekeyed},
		{"vm-in-attachment", []string{"vm_id"}, []object{
			one(vm, held, nil), one(disk, "data", nil),
			one(attachment, holder, args{"vm_id": idOf(vm, held), "disk_id": idOf(disk, "data")}),
		}, nil, kept | uniqueNames},
		{"disk-in-snapshot", block, append(byBlock(disk),
			one(snapshot, obstacle, args{"vm_id": idOf(vm, holder)}),
		), detached, inUse | obstructed | holderRekeyed},
		{"image-as-cd", []string{"cdrom_id"}, []object{
			one(image, held, args{"source_file": `"cd.iso"`}), one(vm, holder, args{"cdrom_id": idOf(image, held)}),
		}, args{"cdrom_id": ""}, inUse | holderRekeyed},
		{"profile-of-own-disk", []string{"disk.disk_profile_id"}, []object{
			one(diskProfile, held, nil), one(diskProfile, other, nil), one(vm, holder, ownDisk(held)),
		}, ownDisk(other), inUse | unset | uniqueNames},
		{"profile-of-disk", []string{"disk_profile_id"}, []object{
			one(diskProfile, held, nil), one(diskProfile, other, nil), one(disk, holder, args{"disk_profile_id": idOf(diskProfile, held)}),
		}, args{"disk_profile_id": idOf(diskProfile, other)}, inUse | unset | heldRekeyed},
	}
}

// ownDisk is a disk map whose one disk has the profile of a block.
func ownDisk(profileBlock string) args {
	return args{"disk": "{ own = { size = local.GiB, disk_profile_id = " + idOf(diskProfile, profileBlock) + " } }"}
}

func computePairs() []Pair {
	madeOf := func(clone string) []object {
		return []object{one(vm, "source", off), one(template, held, args{"vm_id": idOf(vm, "source")}),
			one(vm, holder, off.and(args{"template_id": idOf(template, held), "clone": clone}))}
	}
	ofLinux := args{"template_id": "local.linux"}
	return []Pair{
		{"template-of-thin-vm", []string{"template_id"}, madeOf("false"), ofLinux, inUse | uniqueNames},
		{"template-of-clone", []string{"template_id"}, madeOf("true"), ofLinux, uniqueNames},
		{"template-of-pool", []string{"template_id"}, []object{
			one(vm, "source", off), one(template, held, args{"vm_id": idOf(vm, "source")}),
			one(pool, holder, args{"template_id": idOf(template, held)}),
		}, ofLinux, inUse | uniqueNames},
		{"vm-of-copy", []string{"source_vm_id"}, []object{
			one(vm, held, off), one(vm, holder, off.and(args{"template_id": "null", "source_vm_id": idOf(vm, held)})),
		}, args{"source_vm_id": ""}, uniqueNames},
		{"snapshot-of-copy", []string{"source_snapshot_id"}, []object{
			one(vm, "source", off), one(snapshot, held, args{"vm_id": idOf(vm, "source")}),
			one(vm, holder, off.and(args{"template_id": "null", "source_vm_id": idOf(vm, "source"),
				"source_snapshot_id": idOf(snapshot, held)})),
		}, args{"source_snapshot_id": ""}, holderRekeyed},
		labelled("label-of-vm", vm, "affinity_label_ids"),
		labelled("vm-label-of-group", affinityGroup, "vm_label_ids"),
		labelled("host-label-of-group", affinityGroup, "host_label_ids"),
		{"vm-of-template", []string{"vm_id"}, []object{
			one(vm, held, off), one(template, holder, args{"vm_id": idOf(vm, held)}),
		}, args{"vm_id": ""}, uniqueNames},
		{"snapshot-of-template", []string{"snapshot_id"}, []object{
			one(vm, "source", nil), one(snapshot, held, args{"vm_id": idOf(vm, "source")}),
			one(template, holder, args{"vm_id": idOf(vm, "source"), "snapshot_id": idOf(snapshot, held)}),
		}, args{"snapshot_id": ""}, holderRekeyed},
		{"vm-of-snapshot", []string{"vm_id"}, []object{
			one(vm, held, nil), one(snapshot, holder, args{"vm_id": idOf(vm, held)}),
		}, nil, kept | heldRekeyed},
		{"affinity-group-of-vm", []string{"affinity_group_ids"}, []object{
			one(affinityGroup, held, nil), one(vm, holder, args{"affinity_group_ids": "[" + idOf(affinityGroup, held) + "]"}),
		}, args{"affinity_group_ids": "[]"}, kept | uniqueNames},
	}
}

func labelled(name, kind, attribute string) Pair {
	objects := []object{one(label, held, nil), one(kind, holder, args{attribute: "[" + idOf(label, held) + "]"})}
	return Pair{name, []string{attribute}, objects, args{attribute: "[]"}, inUse | uniqueNames}
}

// nic is a VM's only NIC.
func nic(profileID, more string) args {
	return args{"nic": fmt.Sprintf("{ nic1 = { vnic_profile_id = %s%s } }", profileID, more)}
}

func networkPairs() []Pair {
	through, elsewhere := []string{"nic.vnic_profile_id"}, nic("local.profile", "")
	return []Pair{
		{"profile-of-nic", through, []object{
			one(vnicProfile, held, nil), one(vm, holder, nic(idOf(vnicProfile, held), "")),
		}, elsewhere, inUse | uniqueNames},
		{"profile-in-template", through, []object{
			one(vnicProfile, held, nil), one(vm, holder, off.and(nic(idOf(vnicProfile, held), ""))),
			one(template, obstacle, args{"vm_id": idOf(vm, holder)}),
		}, elsewhere, inUse | obstructed | holderRekeyed},
		{"network-of-profile", []string{"network_id"}, []object{
			one(network, held, nil), one(vnicProfile, holder, args{"network_id": idOf(network, held)}),
		}, nil, kept | uniqueNames},
		// The VM is off, since no host has a new network.
		{"network-of-nic", through, []object{
			one(network, held, nil), one(vnicProfile, "part", args{"network_id": idOf(network, held)}),
			one(vm, holder, off.and(nic(idOf(vnicProfile, "part"), ""))),
		}, elsewhere, inUse | uniqueNames},
	}
}

func accessPairs() []Pair {
	counted := func(kind string, refused Edit) Pair {
		return Pair{"quota-of-" + short(kind), []string{"quota_id"}, []object{
			one(quota, held, nil), one(quota, other, nil), one(kind, holder, args{"quota_id": idOf(quota, held)}),
		}, args{"quota_id": idOf(quota, other)}, kept | heldRekeyed | refused}
	}
	// Only where quotas are enforced does the engine refuse to delete one that is in use.
	enforced := func(p Pair, a args) Pair {
		p.Name, p.objects[2].args = enforcedPrefix+p.Name, p.objects[2].args.and(a)
		p.refused |= unset | outside
		return p
	}
	return []Pair{
		counted(vm, holderRekeyed), counted(disk, 0), counted(image, 0),
		enforced(counted(vm, holderRekeyed), off.and(args{"template_id": "local.blank"})), enforced(counted(disk, 0), nil),
		{"tag-of-vm", []string{"tags"}, []object{
			one(tag, held, nil), one(vm, holder, args{"tags": "[" + valueOf(tag, held, "name") + "]"}),
		}, args{"tags": "[]"}, uniqueNames},
		{"tag-as-parent", []string{"parent_id"}, []object{
			one(tag, held, nil), one(tag, holder, args{"parent_id": idOf(tag, held)}),
		}, args{"parent_id": ""}, inUse | uniqueNames},
	}
}

func policyPairs() []Pair {
	limited := func(kind string, limits args) Pair {
		objects := []object{one(qos, held, limits), one(kind, holder, args{"qos_id": idOf(qos, held)})}
		return Pair{"qos-of-" + short(kind), []string{"qos_id"}, objects, args{"qos_id": ""}, inUse | uniqueNames}
	}
	return []Pair{
		limited(vnicProfile, args{"type": `"network"`}), limited(cpuProfile, args{"type": `"cpu"`, "cpu_limit": "50"}),
		{"cpu-profile-of-vm", []string{"cpu_profile_id"}, []object{
			one(cpuProfile, held, nil), one(cpuProfile, other, nil),
			one(vm, holder, off.and(args{"cpu_profile_id": idOf(cpuProfile, held)})),
		}, args{"cpu_profile_id": idOf(cpuProfile, other)}, inUse | unset | uniqueNames},
		{"mac-pool-of-cluster", []string{"mac_pool_id"}, []object{
			// Pools cannot overlap, so each key has its own range.
			one(macPool, held, args{
				"ranges": `[{ from = "${local.macs}:${length(each.key)}0", to = "${local.macs}:${length(each.key)}f" }]`,
			}),
			one(macPool, other, nil), one(cluster, holder, args{"mac_pool_id": idOf(macPool, held)}),
		}, args{"mac_pool_id": idOf(macPool, other)}, inUse | heldReplaced | unset | uniqueNames},
		{"role-of-permission", []string{"role_id"}, []object{
			one(role, held, nil), one(disk, "data", nil),
			one(permission, holder, args{"role_id": idOf(role, held), "object_type": `"disk"`, "object_id": idOf(disk, "data")}),
		}, nil, inUse | heldRekeyed},
	}
}

// grantPairs has a row for each resource on which a role can be granted. A grant goes with its object.
func grantPairs() []Pair {
	on := func(kind string, a args, refused Edit, given ...object) Pair {
		grant := one(permission, holder, args{"object_type": `"` + short(kind) + `"`, "object_id": idOf(kind, held)})
		return Pair{short(kind) + "-of-permission", []string{"object_id"}, append(given, one(kind, held, a), grant), nil, kept | refused}
	}
	return []Pair{
		on(disk, nil, 0), on(diskProfile, nil, heldRekeyed), on(quota, nil, heldRekeyed),
		on(network, nil, heldRekeyed), on(vnicProfile, nil, heldRekeyed), on(vm, off, heldRekeyed), on(pool, nil, heldRekeyed),
		on(template, args{"vm_id": idOf(vm, "source")}, heldRekeyed, one(vm, "source", off)),
		on(datacenter, nil, heldRekeyed), on(cluster, nil, heldRekeyed),
		on(host, args{"cluster_id": idOf(cluster, "own")}, samePlace, one(datacenter, "own", nil), one(cluster, "own", inOwn)),
		on(domain, export(held, "first", "site", "site").args, samePlace, site("site", "site")...),
	}
}

// tier is an SDN network and its subnet, in blocks of these names.
func tier(networkBlock, subnetBlock string, more ...object) []object {
	return append([]object{
		one(sdnNetwork, networkBlock, nil), one(subnet, subnetBlock, args{"network_id": idOf(sdnNetwork, networkBlock)}),
	}, more...)
}

// port is a NIC on an SDN network.
func port(networkBlock, settings string) args {
	return nic(valueOf(sdnNetwork, networkBlock, "vnic_profile_id"), ", sdn_port = { "+settings+" }")
}

const fixedAddress = "192.0.2.100"

func fixedIP(subnetBlock, address string) string {
	return fmt.Sprintf("{ subnet_id = %s, ip_address = %q }", idOf(subnet, subnetBlock), address)
}

// These are refused for a subnet under another key, since a network has at most one.
const onlySubnetHeld, onlySubnetHolder = heldRenamed | heldRekeyed, holderRenamed | holderRekeyed

func sdnPairs() []Pair {
	ruleOf := func(group string) args { return args{"security_group_id": idOf(securityGroup, group)} }
	return []Pair{
		{"sdn-network-of-subnet", []string{"network_id"}, tier(held, holder), nil, kept | heldRekeyed | onlySubnetHolder},
		{"sdn-network-of-profile", []string{"network_id"}, []object{
			one(sdnNetwork, held, nil), one(vnicProfile, holder, args{"network_id": valueOf(sdnNetwork, held, "engine_network_id")}),
		}, nil, kept | uniqueNames},
		{"sdn-network-of-nic", []string{"nic.vnic_profile_id"}, tier(held, "part",
			one(vm, holder, port(held, "fixed_ip = "+fixedIP("part", fixedAddress))),
		), nic("local.profile", ""), inUse | uniqueNames},
		{"subnet-of-nic", []string{"nic.sdn_port.fixed_ip.subnet_id"}, tier("net", held,
			one(vm, holder, port("net", "fixed_ip = "+fixedIP(held, fixedAddress))),
		), port("net", ""), kept | onlySubnetHeld | holderRekeyed},
		{"security-group-of-nic", []string{"nic.sdn_port.security_group_ids"}, tier("net", "net",
			one(securityGroup, held, nil), one(rule, "part", ruleOf(held)),
			one(vm, holder, port("net", "security_group_ids = ["+idOf(securityGroup, held)+"]")),
		), port("net", ""), inUse | uniqueNames},
		{"security-group-of-rule", []string{"security_group_id"}, []object{
			one(securityGroup, held, nil), one(rule, holder, ruleOf(held)),
		}, nil, kept | heldRekeyed},
		{"security-group-as-remote", []string{"remote_group_id"}, []object{
			one(securityGroup, held, nil), one(securityGroup, "own", nil),
			one(rule, holder, ruleOf("own").and(args{"remote_group_id": idOf(securityGroup, held)})),
		}, args{"remote_group_id": ""}, inUse | heldRekeyed},
	}
}

func routerPairs() []Pair {
	joined := func(routerBlock, subnetBlock string) []object {
		return tier("net", subnetBlock, one(router, routerBlock, nil),
			one(routerInterface, holder, args{"router_id": idOf(router, routerBlock), "subnet_id": idOf(subnet, subnetBlock)}))
	}
	behind := func(networkBlock, subnetBlock string) []object {
		return tier(networkBlock, subnetBlock, one(router, holder, args{"gateway": fmt.Sprintf(
			"{ network_id = %s, external_fixed_ips = %s, gateway_chassis = [] }",
			idOf(sdnNetwork, networkBlock), fixedIP(subnetBlock, "192.0.2.200"))}))
	}
	noGateway := args{"gateway": ""}
	return []Pair{
		{"router-of-interface", []string{"router_id"}, joined(held, "net"), nil, inUse | heldRekeyed},
		{"subnet-of-interface", []string{"subnet_id"}, joined("edge", held), nil, inUse | onlySubnetHeld},
		{"router-of-nat", []string{"router_id"}, []object{
			one(router, held, nil), one(nat, holder, args{"router_id": idOf(router, held)}),
		}, nil, kept | heldRekeyed},
		{"router-of-balancer", []string{"router_id"}, []object{
			one(router, held, nil), one(balancer, holder, args{"router_id": idOf(router, held)}),
		}, nil, kept | heldRekeyed},
		{"sdn-network-of-gateway", []string{"gateway.network_id"}, behind(held, "part"), noGateway, inUse | uniqueNames},
		{"subnet-of-gateway", []string{"gateway.external_fixed_ips.subnet_id"}, behind("net", held), noGateway,
			inUse | heldReplaced | onlySubnetHeld | holderRekeyed},
	}
}
