package rest

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/wire"
)

// follow replaces the links that the request names by what they point at, one
// internal GET after another. One link that fails fails the request.
func (c *Call) follow(e *wire.Element) error {
	if c.query.Get("follow") == "" || e == nil {
		return nil
	}
	fetched := map[*wire.Element]bool{}
	for path := range strings.SplitSeq(c.query.Get("follow"), ",") {
		if err := c.followPath(e, strings.Split(path, "."), fetched); err != nil {
			return err
		}
	}
	return nil
}

func isList(e *wire.Element) bool { return e.ID == "" }

func (c *Call) followPath(e *wire.Element, path []string, fetched map[*wire.Element]bool) error {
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
	href, member := linkOf(e, path[0])
	target := member
	if !fetched[target] {
		if target = c.fetch(href); target == nil {
			return fmt.Errorf("java.lang.IllegalStateException: Problem fetching '%s' from %s", path[0], e.Name)
		}
		if member != nil {
			target.Name = member.Name
		}
		e.Remove(target.Name).Add(target)
		fetched[target], c.followed = true, append(c.followed, path[0])
	}
	return c.followPath(target, path[1:], fetched)
}

// linkOf finds a link by any spelling of its name, and the element that it replaces.
func linkOf(e *wire.Element, name string) (href string, member *wire.Element) {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	member = pick.First(e.Children, func(child *wire.Element) bool { return plain(child.Name) == plain(name) })
	link := pick.First(e.Children, func(link *wire.Element) bool { return link.Name == "link" && link.Rel == plain(name) })
	if found := cmp.Or(link, member); found != nil {
		href = found.Href
	}
	return href, member
}

// fetch runs a GET as part of this call, and returns nil if that fails.
func (c *Call) fetch(href string) *wire.Element {
	inner := c.server.newCall(*c.Caller, nil, c.header)
	if href == "" || inner.resolve(http.MethodGet, href) != nil || inner.handle(inner) != nil {
		return nil
	}
	return inner.reply.element
}
