package engine

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/wire"
)

// follow replaces the links that the request names by what they point at, one
// internal GET after another. One link that fails fails the request.
func (c *call) follow(e *wire.Element) error {
	if c.query.Get("follow") == "" || e == nil {
		return nil
	}
	fetched := map[*wire.Element]bool{}
	for path := range strings.SplitSeq(c.query.Get("follow"), ",") {
		if err := c.followPath(e, strings.Split(path, "."), fetched); err != nil {
			return err
		}
	}
	if isList(e) {
		c.listLinks = len(fetched)
	}
	return nil
}

func isList(e *wire.Element) bool { return e.ID == "" }

func (c *call) followPath(e *wire.Element, path []string, fetched map[*wire.Element]bool) error {
	if len(path) == 0 {
		return nil
	}
	if isList(e) {
		for _, item := range e.Children {
			if err := c.followPath(item, path, fetched); err != nil {
				return err
			}
		}
		return nil
	}
	name := path[0]
	target := e.Find(name)
	if !fetched[target] {
		if target = c.fetch(linkOf(e, name)); target == nil {
			return fmt.Errorf("java.lang.IllegalStateException: Problem fetching '%s' from %s", name, e.Name)
		}
		target.Name = name
		e.Remove(name).Add(target)
		fetched[target] = true
	}
	return c.followPath(target, path[1:], fetched)
}

func linkOf(e *wire.Element, name string) string {
	// A link is named by its element: "diskattachments" is a misspelling.
	runTogether := []string{"diskattachments", "reporteddevices", "vnicprofiles", "storagedomains", "diskprofiles", "affinitygroups", "quotaclusterlimits", "quotastoragelimits"}
	if slices.Contains(runTogether, name) {
		return ""
	}
	rel := strings.ReplaceAll(name, "_", "")
	if link := first(e.Children, func(link *wire.Element) bool { return link.Name == "link" && link.Rel == rel }); link != nil {
		return link.Href
	}
	if member := e.Find(name); member != nil {
		return member.Href
	}
	return ""
}

// fetch runs a GET as part of this call, and returns nil if that fails.
func (c *call) fetch(href string) *wire.Element {
	inner := &call{Engine: c.Engine, user: c.user, admin: c.admin, filtered: c.filtered, header: c.header, authority: c.authority}
	if href == "" || inner.resolve(http.MethodGet, href) != nil || inner.route.handle(inner) != nil {
		return nil
	}
	return inner.reply.element
}
