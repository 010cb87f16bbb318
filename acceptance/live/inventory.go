package live

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/simulator/wire"
)

// survey looks up objects, and gathers the errors.
type survey struct {
	api      cases.API
	problems []error
}

func (s *survey) get(path string) *wire.Element {
	found, err := s.api.Get(path)
	if err != nil {
		s.problems = append(s.problems, err)
		return &wire.Element{}
	}
	return found
}

// named finds the one object that a variable names. It gives nil for a variable that is not set.
func (s *survey) named(v variable, among []*wire.Element) *wire.Element {
	if v.value() == "" {
		return nil
	}
	found := only(among, func(e *wire.Element) bool { return e.Get("name") == v.value() })
	if len(found) != 1 {
		s.problems = append(s.problems, fmt.Errorf("%s: this user sees %d objects called %q where the cluster can use them",
			v, len(found), v.value()))
		return nil
	}
	return found[0]
}

func only(all []*wire.Element, keep func(*wire.Element) bool) []*wire.Element {
	return slices.DeleteFunc(slices.Clone(all), func(e *wire.Element) bool { return !keep(e) })
}

// linksTo returns the test of whether an object's link at path leads to one of some objects.
func linksTo(path string, targets []*wire.Element) func(*wire.Element) bool {
	return func(e *wire.Element) bool {
		return slices.ContainsFunc(targets, func(target *wire.Element) bool { return target.ID == e.Get(path) })
	}
}

// takeInventory turns the names in the settings into the locals of the cases.
func (at *site) takeInventory() error {
	s := &survey{api: at.api}
	clusters := s.get("/clusters").Children
	home := s.named(cluster, clusters)
	if home == nil {
		return errors.Join(s.problems...)
	}
	dataCenter := home.Get("data_center/@id")
	clustersHere := only(clusters, func(c *wire.Element) bool { return c.Get("data_center/@id") == dataCenter })
	domains := s.get("/datacenters/" + dataCenter + "/storagedomains").Children
	templates := only(s.get("/templates?all_content=true").Children, func(t *wire.Element) bool {
		foreign := linksTo("cluster/@id", clusters)(t) && !linksTo("cluster/@id", clustersHere)(t)
		return t.Get("version/base_template/@id") == t.ID && !foreign
	})
	networks := s.get("/clusters/" + home.ID + "/networks").Children
	profile := s.named(vnicProfile, only(s.get("/vnicprofiles").Children, linksTo("network/@id", networks)))
	linux, enforcing := s.named(template, templates), s.named(quotaCluster, clusters)
	at.locals = cases.Locals{
		"GiB": strconv.Itoa(cases.GiB), "password": guestPassword, "group": group.value(), "host_device": hostDevice.value(),
		"datacenter": dataCenter, "cluster": home.ID, "secondary": s.named(secondCluster, clustersHere).Get("@id"),
		"quota_cluster": enforcing.Get("@id"), "quota_datacenter": enforcing.Get("data_center/@id"),
		"data":  s.named(storageDomain, domains).Get("@id"),
		"data2": s.named(secondDomain, domains).Get("@id"), "block": s.named(blockDomain, domains).Get("@id"),
		"profile": profile.Get("@id"), "network": profile.Get("network/@id"),
		"blank": compute.BlankTemplateID, "linux": linux.Get("@id"), "windows": s.named(windowsTemplate, templates).Get("@id"),
	}
	at.locals["lun"] = freeLUN.value()
	maps.Copy(at.locals, cases.Spares(setting))
	if small := only(s.get("/instancetypes").Children, func(t *wire.Element) bool { return t.Get("name") == "Small" }); len(small) > 0 {
		at.locals["small"] = small[0].ID
	}
	if enforcing != nil {
		for _, domain := range s.get("/datacenters/" + at.locals["quota_datacenter"] + "/storagedomains").Children {
			if domain.Get("type") == "data" {
				at.locals["quota_data"] = domain.ID
			}
		}
	}
	if at.administrator {
		at.surveyAsAdministrator(s)
	}
	if err := errors.Join(s.problems...); err != nil {
		return err
	}
	for _, assumption := range cases.Assumptions {
		if linux.Get(assumption.Path) != assumption.Value {
			at.assumed += assumption.Line + "\n"
		}
	}
	return at.findBootDisk()
}

func (at *site) surveyAsAdministrator(s *survey) {
	at.locals["user"] = s.get("").Get("authenticated_user/@id")
	hosts := only(s.get("/hosts").Children, func(host *wire.Element) bool {
		return host.Get("cluster/@id") == at.locals["cluster"] && host.Get("status") == "up"
	})
	for i, host := range hosts[:min(len(hosts), 2)] {
		at.locals[fmt.Sprint("host", i+1)] = host.ID
	}
	if len(hosts) < 2 && migration.isOn() {
		s.problems = append(s.problems, fmt.Errorf("%s: the cluster needs two hosts that are up", migration))
	}
	networks, vlan := s.get("/networks").Children, 4000
	for slices.ContainsFunc(networks, func(n *wire.Element) bool { return n.Get("vlan/@id") == strconv.Itoa(vlan) }) {
		vlan--
	}
	at.locals["vlan"] = strconv.Itoa(vlan)
}

func (at *site) findBootDisk() error {
	attachments, err := at.Templates.Disks(at.interrupted, at.locals["linux"])
	if err != nil {
		return err
	}
	for _, attachment := range attachments {
		// A user who is no administrator is not told which disk boots.
		if client.Value(attachment.Bootable) || len(attachments) == 1 {
			at.locals["boot"] = attachment.Alias()
			at.locals["boot_size"] = fmt.Sprint(client.Value(attachment.Disk.Size))
			return nil
		}
	}
	return fmt.Errorf("%s: the template has no disk that this user can tell is its boot disk", template)
}
