package main

import (
	"fmt"
	"strings"
)

// subcategories has, for each, the beginnings of the names of its pages. A name lacks "zvirt_".
var subcategories = []struct{ title, prefixes string }{
	{"Virtual machines", "vm template snapshot affinity_ instance_type recycle_bin"},
	{"Storage", "disk image lun bytes"},
	{"Networks", "network vnic_profile"},
	{"Virtual networks", "sdn_ subnet router security_group load_balancer"},
	{"Access", "permission role user group quota tag"},
	{"Site", "datacenter cluster host storage_domain mac_pool qos cpu_profile"},
}

func subcategoryOf(name string) (string, error) {
	for _, subcategory := range subcategories {
		for prefix := range strings.FieldsSeq(subcategory.prefixes) {
			if strings.HasPrefix(name, prefix) {
				return subcategory.title, nil
			}
		}
	}
	return "", fmt.Errorf("%s has no subcategory: add it to scripts/reference/subcategory.go", name)
}
