package access

import (
	"errors"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

// Route adds the endpoints of this domain.
func Route(store *model.Store, r rest.Routes) {
	routePrincipals(store, r)
	routeRoles(store, r)
	routePermissions(store, r)
	routeQuotas(store, r)
	routeTags(store, r)
}

func routePrincipals(store *model.Store, r rest.Routes) {
	for _, kind := range []string{"user", "group"} {
		path := "/" + kind + "s"
		r.Get(path, listPrincipals(&store.Principals, kind))
		r.Post(path, "add User", kind, register)
		r.Get(path+"/*", rest.On(&store.Principals, model.Read, showPrincipal(kind)))
		r.Remove(path+"/*", "remove User", rest.On(&store.Principals, model.Administer, unregister))
		r.Get(path+"/*/permissions", rest.On(&store.Principals, model.Read, listGrantsOf))
		r.Get("/domains/*"+path, listPrincipals(&store.Directory, kind))
	}
	r.Get("/domains", func(c *rest.Call) error { return c.OK(wire.New("domains", renderAuthz())) })
	r.Get("/domains/*", func(c *rest.Call) error { return c.OK(renderAuthz()) })
}

func routeRoles(store *model.Store, r rest.Routes) {
	r.Get("/roles", rest.List(&store.Roles, "roles", nil))
	r.Get("/roles/*", rest.Get(&store.Roles))
	r.Post("/roles", "add Role", "role", addRole)
	r.Put("/roles/*", "edit Role", "role", rest.On(&store.Roles, model.Administer, rest.Update(mergeRole)))
	r.Remove("/roles/*", "remove Role", rest.On(&store.Roles, model.Administer, removeRole))
	r.Get("/roles/*/permits", rest.On(&store.Roles, model.Read, listPermits))
	r.Post("/roles/*/permits", "attach action group to Role", "permit", rest.On(&store.Roles, model.Administer, addPermit))
	r.Remove("/roles/*/permits/*", "detach action group from Role", rest.On(&store.Roles, model.Administer, removePermit))
	r.Get("/clusterlevels", listClusterLevels)
}

func routePermissions(store *model.Store, r rest.Routes) {
	routeGrants(r, "", func(handle func(*rest.Call, model.Entity) error) rest.Handler {
		return func(c *rest.Call) error { return handle(c, model.System) }
	})
	routeGrantsOn(r, "/clusters/*", &store.Clusters)
	routeGrantsOn(r, "/datacenters/*", &store.DataCenters)
	routeGrantsOn(r, "/datacenters/*/quotas/*", &store.Quotas)
	routeGrantsOn(r, "/diskprofiles/*", &store.DiskProfiles)
	routeGrantsOn(r, "/disks/*", &store.Disks)
	routeGrantsOn(r, "/hosts/*", &store.Hosts)
	routeGrantsOn(r, "/networks/*", &store.Networks)
	routeGrantsOn(r, "/storagedomains/*", &store.StorageDomains)
	routeGrantsOn(r, "/templates/*", &store.Templates)
	routeGrantsOn(r, "/vmpools/*", &store.Pools)
	routeGrantsOn(r, "/vms/*", &store.VMs)
	routeGrantsOn(r, "/vnicprofiles/*", &store.VNICProfiles)
}

func routeGrantsOn[T model.Member](r rest.Routes, path string, t *model.Table[T]) {
	onTarget := func(handle func(*rest.Call, model.Entity) error) rest.Handler {
		return rest.OnNth(strings.Count(path, "*")-1, t, model.Read, func(c *rest.Call, target T) error {
			return handle(c, target)
		})
	}
	routeGrants(r, path, onTarget)
}

func routeGrants(r rest.Routes, path string, onTarget func(func(*rest.Call, model.Entity) error) rest.Handler) {
	r.Get(path+"/permissions", orSystemGrants(onTarget(listGrants)))
	r.Post(path+"/permissions", "add Permission", "permission", onTarget(addGrant))
	r.Get(path+"/permissions/*", onTarget(showGrant))
	r.Remove(path+"/permissions/*", "remove Permission", onTarget(removeGrant))
}

// orSystemGrants answers for what does not exist, which still inherits the grants on the system.
func orSystemGrants(list rest.Handler) rest.Handler {
	return func(c *rest.Call) error {
		err := list(c)
		if errors.Is(err, fault.ErrNotFound) {
			return listGrants(c, model.System)
		}
		return err
	}
}

func routeQuotas(store *model.Store, r rest.Routes) {
	const path = "/datacenters/*/quotas"
	quotas := &store.Quotas
	r.Get(path, func(c *rest.Call) error {
		if c.Filtered {
			return c.NoContent()
		}
		return rest.ListOf(&store.DataCenters, "quotas", store.QuotasOf)(c)
	})
	r.Post(path, "add Quota", "quota", rest.On(&store.DataCenters, model.Administer, addQuota))
	r.Get(path+"/*", rest.OnChild(quotas, model.Read, rest.Show))
	r.Put(path+"/*", "edit Quota", "quota", rest.OnChild(quotas, model.Administer, rest.Update(mergeQuota)))
	r.Remove(path+"/*", "remove Quota", rest.OnChild(quotas, model.Administer, removeQuota))
	for kind, add := range map[string]func(*rest.Call, *model.Quota) error{
		model.ClusterLimit: addLimit(model.ClusterLimit, "cluster", &store.Clusters),
		model.StorageLimit: addLimit(model.StorageLimit, "storage_domain", &store.StorageDomains),
	} {
		limits := path + "/*/" + strings.ReplaceAll(kind, "_", "") + "s"
		showLimits := func(c *rest.Call, q *model.Quota) error { return rest.ShowAll(c, kind+"s", *q.Limits(kind)) }
		r.Get(limits, rest.NotFoundAs(fault.EntityNotFound, rest.OnChild(quotas, model.Read, showLimits)))
		r.Post(limits, "edit Quota", kind, rest.OnChild(quotas, model.Administer, add))
		r.Get(limits+"/*", rest.OnChild(quotas, model.Read,
			func(c *rest.Call, q *model.Quota) error { return rest.ShowChild(c, *q.Limits(kind)) }))
		r.Remove(limits+"/*", "edit Quota", rest.OnChild(quotas, model.Administer, removeLimit(kind)))
	}
}

func routeTags(store *model.Store, r rest.Routes) {
	tags := &store.Tags
	r.Get("/tags", rest.AdminOnly(rest.List(tags, "tags", nil)))
	r.Post("/tags", "add Tag", "tag", addTag)
	r.Get("/tags/*", rest.AdminOnly(rest.Get(tags)))
	r.Put("/tags/*", "edit Tag", "tag", rest.AdminOnly(rest.On(tags, model.TagManagement, rest.Update(mergeTag))))
	r.Remove("/tags/*", "remove Tag", rest.AdminOnly(rest.On(tags, model.TagManagement, removeTag)))
	r.Get("/vms/*/tags", rest.OrEmpty("tags", rest.AdminOnly(rest.On(&store.VMs, model.Read, listAssignedTags))))
	r.Post("/vms/*/tags", "add Tag", "tag", rest.AdminOnly(rest.On(&store.VMs, model.TagManagement, assignTag)))
	r.Get("/vms/*/tags/*", rest.AdminOnly(rest.OnPart(&store.VMs, model.Read, tagsOf, rest.ShowPart)))
	r.Remove("/vms/*/tags/*", "remove Tag", rest.AdminOnly(rest.OnPart(&store.VMs, model.TagManagement, tagsOf, unassignTag)))
}
