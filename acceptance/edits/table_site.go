package edits

// occupied is refused for what must be empty. That is also where the holder goes too, but is planned after it.
const occupied = inUse | heldReplaced | heldRenamed | heldRekeyed | heldDropped

// samePlace is refused for a host or a storage domain, which is known by its address whatever its name.
const samePlace = heldRenamed | heldRekeyed

// inOwn is for what a spare host joins. In the run's data center it would have to reach the storage there, and could come to manage it.
var inOwn = args{"datacenter_id": idOf(datacenter, "own")}

// site is a data center with a cluster and a host, the last two in blocks of one name.
func site(datacenterBlock, block string, more ...object) []object {
	return append([]object{
		one(datacenter, datacenterBlock, nil), one(cluster, block, args{"datacenter_id": idOf(datacenter, datacenterBlock)}),
		one(host, block, args{"cluster_id": idOf(cluster, block)}),
	}, more...)
}

// export is a storage domain in a directory of the spare server.
func export(block, directory, datacenterBlock, hostBlock string) object {
	return one(domain, block, args{
		"datacenter_id": idOf(datacenter, datacenterBlock), "host_id": idOf(host, hostBlock),
		"nfs": `{ address = local.spare_nfs, path = "${local.spare_path}/` + directory + `" }`,
	})
}

// occupantPairs has what is in a part of the site. A holder that can move must do so in an apply of its own.
func occupantPairs() []Pair {
	inDataCenter, ofDataCenter := []string{"datacenter_id"}, args{"datacenter_id": idOf(datacenter, held)}
	in := func(block string) args { return args{"cluster_id": idOf(cluster, block)} }
	on := func(block string) args { return args{"storage_domain_id": idOf(domain, block)} }
	ownDiskOn := func(block string) args {
		return args{"disk": "{ own = { size = local.GiB, storage_domain_id = " + idOf(domain, block) + " } }"}
	}
	stored := func(o object) []object {
		return site("site", "site", export(held, "first", "site", "site"), export(other, "second", "site", "site"), o)
	}
	// No host has come up in these clusters, so none has told them its CPU.
	typed, blank := args{"cpu_type": `"Intel Nehalem Family"`}, off.and(args{"template_id": "local.blank"})
	return []Pair{
		{"datacenter-of-cluster", inDataCenter, []object{one(datacenter, held, nil), one(cluster, holder, ofDataCenter)},
			nil, occupied | holderRekeyed},
		{"datacenter-of-network", inDataCenter, []object{
			one(datacenter, held, nil), one(network, holder, ofDataCenter.and(args{"cluster_ids": "[]"})),
		}, nil, occupied | holderRekeyed},
		{"datacenter-of-domain", inDataCenter, site(held, obstacle, export(holder, "first", held, obstacle)),
			nil, occupied | holderRenamed | holderRekeyed},
		{"cluster-of-host", []string{"cluster_id"}, []object{
			one(datacenter, "own", nil), one(cluster, held, inOwn), one(cluster, other, inOwn), one(host, holder, in(held)),
		}, in(other), occupied | heldRemoved | holderRenamed | holderRekeyed},
		{"cluster-of-vm", []string{"cluster_id"}, []object{
			one(cluster, held, typed), one(cluster, other, typed), one(vm, holder, blank.and(in(held))),
		}, in(other), occupied | heldRemoved | holderRekeyed},
		{"domain-of-disk", []string{"storage_domain_id"}, stored(one(disk, holder, on(held))), on(other), occupied | heldRemoved},
		{"domain-of-own-disk", []string{"disk.storage_domain_id"}, stored(one(vm, holder, blank.and(in("site")).and(ownDiskOn(held)))),
			ownDiskOn(other), occupied | heldRemoved | unset | holderRekeyed},
	}
}

// wiringPairs has what is on a host.
func wiringPairs() []Pair {
	hosted := func(block string, more ...object) []object {
		return append([]object{
			one(datacenter, "own", nil), one(cluster, "own", inOwn), one(host, block, args{"cluster_id": idOf(cluster, "own")}),
		}, more...)
	}
	wired := func(hostBlock, networkBlock string) []object {
		return hosted(hostBlock, one(network, networkBlock, inOwn.and(args{"cluster_ids": "[" + idOf(cluster, "own") + "]"})),
			one(hostNetwork, holder, args{"host_id": idOf(host, hostBlock), "network_id": idOf(network, networkBlock)}))
	}
	return []Pair{
		{"host-of-bond", []string{"host_id"}, hosted(held, one(bond, holder, args{"host_id": idOf(host, held)})),
			nil, kept | samePlace | holderRekeyed},
		{"host-of-host-network", []string{"host_id"}, wired(held, "net"), nil, kept | samePlace | holderRekeyed},
		{"network-of-host-network", []string{"network_id"}, wired("own", held), nil, kept | uniqueNames},
	}
}
