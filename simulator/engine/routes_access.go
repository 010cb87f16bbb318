package engine

import (
	"errors"
	"net/http"
	"strings"

	"terraform-provider-zvirt/simulator/wire"
)

func (e *Engine) routeAccess(r routes) {
	for _, kind := range []string{"user", "group"} {
		path := "/" + kind + "s"
		r.get(path, listPrincipals(&e.principals, kind))
		r.post(path, "add User", kind, (*call).register)
		r.get(path+"/*", on(&e.principals, read, showPrincipal(kind)))
		r.remove(path+"/*", "remove User", on(&e.principals, administer, (*call).unregister))
		r.get(path+"/*/permissions", on(&e.principals, read, (*call).listGrantsOf))
		r.get("/domains/*"+path, listPrincipals(&e.directory, kind))
	}
	r.get("/domains", func(c *call) error { return c.ok(wire.New("domains", renderAuthz())) })
	r.get("/domains/*", func(c *call) error { return c.ok(renderAuthz()) })
	r.get("/roles", list(&e.roles, "roles", nil))
	r.get("/roles/*", get(&e.roles))

	routeGrants(r, "", func(handle func(*call, entity) error) handler {
		return func(c *call) error { return handle(c, system) }
	})
	routeGrantsOn(r, "/clusters/*", &e.clusters)
	routeGrantsOn(r, "/datacenters/*", &e.dataCenters)
	routeGrantsOn(r, "/datacenters/*/quotas/*", &e.quotas)
	routeGrantsOn(r, "/diskprofiles/*", &e.diskProfiles)
	routeGrantsOn(r, "/disks/*", &e.disks)
	routeGrantsOn(r, "/hosts/*", &e.hosts)
	routeGrantsOn(r, "/networks/*", &e.networks)
	routeGrantsOn(r, "/storagedomains/*", &e.domains)
	routeGrantsOn(r, "/templates/*", &e.templates)
	routeGrantsOn(r, "/vms/*", &e.vms)
	routeGrantsOn(r, "/vnicprofiles/*", &e.vnicProfiles)
}

func routeGrantsOn[T member](r routes, path string, t *table[T]) {
	routeGrants(r, path, func(handle func(*call, entity) error) handler {
		return onNth(strings.Count(path, "*")-1, t, read, func(c *call, target T) error { return handle(c, target) })
	})
	// What does not exist still inherits the grants on the system.
	list := r["GET "+path+"/permissions"].handle
	r.get(path+"/permissions", func(c *call) error {
		err := list(c)
		if errors.Is(err, errNotFound) {
			return c.listGrants(system)
		}
		return err
	})
}

func routeGrants(r routes, path string, onTarget func(func(*call, entity) error) handler) {
	r.get(path+"/permissions", onTarget((*call).listGrants))
	r.post(path+"/permissions", "add Permission", "permission", onTarget((*call).addGrant))
	r.get(path+"/permissions/*", onTarget((*call).showGrant))
	r.remove(path+"/permissions/*", "remove Permission", onTarget((*call).removeGrant))
}

func (e *Engine) routeQuotas(r routes) {
	const path = "/datacenters/*/quotas"
	quotas := &e.quotas
	r.get(path, func(c *call) error {
		if c.filtered {
			c.reply = reply{status: http.StatusNoContent}
			return nil
		}
		return listOf(&e.dataCenters, "quotas", e.quotasOf)(c)
	})
	r.post(path, "add Quota", "quota", on(&e.dataCenters, administer, (*call).addQuota))
	r.get(path+"/*", onChild(quotas, read, show))
	r.put(path+"/*", "edit Quota", "quota", onChild(quotas, administer, update((*call).mergeQuota)))
	r.remove(path+"/*", "remove Quota", onChild(quotas, administer, (*call).removeQuota))
	for kind, add := range map[string]func(*call, *quota) error{
		clusterLimit: addLimit(clusterLimit, "cluster", &e.clusters),
		storageLimit: addLimit(storageLimit, "storage_domain", &e.domains),
	} {
		limits := path + "/*/" + strings.ReplaceAll(kind, "_", "") + "s"
		showLimits := func(c *call, q *quota) error { return showAll(c, kind+"s", *q.limits(kind)) }
		r.get(limits, notFoundAs(entityNotFound, onChild(quotas, read, showLimits)))
		r.post(limits, "edit Quota", kind, onChild(quotas, administer, add))
		r.get(limits+"/*", onChild(quotas, read,
			func(c *call, q *quota) error { return showChild(c, *q.limits(kind)) }))
		r.remove(limits+"/*", "edit Quota", onChild(quotas, administer, removeLimit(kind)))
	}
}
