package contract

import (
	"context"
	"errors"
	"maps"
	"strings"
)

// survey finds the ids of what the site's settings name.
func (e *engine) survey(ctx context.Context) error {
	e.known = map[string]string{
		"zero":     "00000000-0000-0000-0000-000000000000", // Blank, the root tag and a VM's CD drive
		"missing":  "0badc0de-0000-4000-8000-000000000000",
		"everyone": "eee00000-0000-0000-0000-123456789eee",
		"1GiB":     "1073741824", "2GiB": "2147483648", "4GiB": "4294967296", "8GiB": "8589934592",
	}
	maps.Copy(e.known, roles)
	s := e.newScript(ctx, "")
	s.play(func(s *script) {
		s.find(cluster, "/clusters", "cluster", "cluster")
		s.get("/clusters/{cluster}").gives(200).keep("dc", "data_center/@id")
		s.find(template, "/templates", "template[version/version_number=1]", "template")
		s.find(storageDomain, "/datacenters/{dc}/storagedomains", "storage_domain", "domain")
		s.findProfile()
		s.find(secondCluster, "/clusters", "cluster", "cluster2")
		s.find(secondDomain, "/datacenters/{dc}/storagedomains", "storage_domain", "domain2")
		s.find(blockDomain, "/datacenters/{dc}/storagedomains", "storage_domain", "block")
		if s.find(quotaCluster, "/clusters", "cluster", "farCluster") {
			s.get("/clusters/{farCluster}").gives(200).keep("farDC", "data_center/@id")
			s.get("/datacenters/{farDC}/storagedomains").gives(200).
				keep("farDomain", "storage_domain[type=data][status=active]/@id")
		}
		if e.limited != "" {
			s.limited().get("").gives(200).keep("user", "authenticated_user/@id")
		}
	})
	if len(s.problems) > 0 {
		return errors.New("looking for what the settings name: " + strings.Join(s.problems, "\n"))
	}
	e.known = s.values
	return nil
}

// find keeps the id and the name of what a setting names, if it is set.
func (s *script) find(named setting, collection, element, variable string) bool {
	if s.site.value(named) == "" {
		return false
	}
	s.values[variable+"Name"] = s.site.value(named)
	s.get(collection).gives(200).keep(variable, element+"[name={"+variable+"Name}]/@id")
	return true
}

// findProfile goes by the cluster's networks, since each data center may have a profile of the same name.
func (s *script) findProfile() {
	s.values["profileName"] = s.site.value(vnicProfile)
	profiles := s.get("/vnicprofiles").gives(200)
	for _, network := range s.get("/clusters/{cluster}/networks").gives(200).all("network/@id") {
		if ids := profiles.all("vnic_profile[name={profileName}][network/@id=" + network + "]/@id"); len(ids) > 0 {
			s.values["profile"], s.values["profileNetwork"] = ids[0], network
			return
		}
	}
	s.abort("the cluster has no vNIC profile of the name in " + string(vnicProfile))
}
