package rest

import (
	"fmt"
	"time"

	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/wire"
)

func (c *Call) showRoot() error {
	root := wire.New("api")
	for _, rel := range []string{
		"clusters", "datacenters", "diskprofiles", "disks", "domains", "events", "groups", "hosts", "imagetransfers",
		"instancetypes", "jobs", "networkfilters", "networks", "openstacknetworkproviders", "operatingsystems",
		"permissions", "roles", "storagedomains", "tags", "templates", "users", "vms", "vnicprofiles",
	} {
		root.Add(&wire.Element{Name: "link", Href: model.APIPath + "/" + rel, Rel: rel})
	}
	root.At("product_info").Set("name", "oVirt Engine").Set("vendor", "ovirt.org").At("version").
		Set("build", "6").Set("full_version", "4.5.6").Set("major", "4").Set("minor", "5").Set("revision", "0")
	root.At("special_objects").Add(c.Templates[model.ZeroID].Ref("blank_template"), c.Tags[model.ZeroID].Ref("root_tag"))
	if !c.Filtered {
		root.At("summary").Set("hosts/total", fmt.Sprint(len(c.Hosts))).Set("vms/total", fmt.Sprint(len(c.VMs)))
	}
	return c.OK(root.Set("time", model.Timestamp(time.Now())).Add(c.User.Ref("authenticated_user"), c.User.Ref("effective_user")))
}
