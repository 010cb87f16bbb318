package rest

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"terraform-provider-zvirt/simulator/core/model"
)

// These are milliseconds, measured on an engine that shared two cores with its database and the CLI.
const (
	anyRequest   = 3 // and what was not measured
	listedVM     = 1.8
	vmAllContent = 54
	storedDisk   = 0.06 // to search for disks, the engine loads all that it has
	aliasSearch  = 35
	anyLink      = 1
)

var (
	requestCosts = map[string]float64{
		"GET /vms": 20, "GET /vms/*": 23, "POST /vms": 320, "GET /vms/*/nics": 6, "GET /vms/*/snapshots/*": 99,
		"GET /disks": 35, "GET /jobs": 4,
		"GET /clusters": 330, "GET /clusters/*": 5, "GET /storagedomains": 170, "GET /storagedomains/*": 42,
	}
	linkCosts = map[string]float64{"disk": 3, "tags": 0.5, "cdroms": 0.5}
)

// cost is how long a real engine would have worked on a call.
func (c *Call) cost(r *http.Request) time.Duration {
	if !c.server.config.Costs {
		return 0
	}
	segments := strings.Split(strings.TrimPrefix(r.URL.Path, model.APIPath), "/")
	for i := 2; i < len(segments); i += 2 {
		segments[i] = "*"
	}
	request := r.Method + " " + strings.Join(segments, "/")
	total, vms := cmp.Or(requestCosts[request], anyRequest), 0.0
	switch {
	case c.reply.element == nil:
	case request == "GET /vms/*":
		vms = 1
	case request == "GET /vms":
		vms = float64(len(c.reply.element.Children))
		total += vms * listedVM
	case request == "GET /disks":
		total += float64(len(c.Disks)) * storedDisk
		if strings.HasPrefix(c.query.Get("search"), "alias=") {
			total += aliasSearch
		}
	}
	if c.AllContent {
		total += vms * vmAllContent
	}
	for _, link := range c.followed {
		total += cmp.Or(linkCosts[link], anyLink)
	}
	return time.Duration(total * float64(time.Millisecond))
}

// charge serves one request at a time, since that engine had about one core to itself.
func (s *Server) charge(cost time.Duration) {
	if cost > 0 {
		s.processor.Lock()
		defer s.processor.Unlock()
		time.Sleep(cost)
	}
}
