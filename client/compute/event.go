package compute

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
)

// The events that the provider acts on.
const (
	eventFailedToRun           = 54
	eventFailedToRunStateless  = 70
	eventStatelessSnapshotLeft = 1001
	eventPortLeft              = 1149
	eventOverQuota             = 3006
)

// WatchHotPlug is called before a hot plug. It returns what then tells why the VM did not take it.
// The engine answers 200 all the same, and its events about that carry no correlation id.
func (c VMs) WatchHotPlug(ctx context.Context, vmID string) (why func(context.Context) error) {
	query := url.Values{"search": {"vm.id=" + vmID}, "max": {"1"}}
	latest, err := client.List[client.Event](ctx, c, "/events", query)
	return func(ctx context.Context) error {
		if err != nil || len(latest) == 0 {
			return client.Events(nil).Explain(client.ErrNoEffect)
		}
		query.Set("from", latest[0].ID)
		query.Set("max", "50")
		complaints := c.ComplaintsBy(ctx, query)
		if complaints.Include(eventOverQuota) {
			return complaints.Explain(client.ErrOverQuota)
		}
		return complaints.Explain(client.ErrNoEffect)
	}
}

// The events of a VM's creation, and of its starts.
var eventsOfCreation, eventsOfStart = []int{34, 37}, []int{32, 150, 153}

// HasNeverRun reports whether the engine's log goes back to a VM's creation, and shows no start.
func (c VMs) HasNeverRun(ctx context.Context, id string) (bool, error) {
	events, err := client.List[client.Event](ctx, c, "/events", url.Values{"search": {"vm.id=" + id}, "max": {"100"}})
	return client.Events(events).Include(eventsOfCreation...) && !client.Events(events).Include(eventsOfStart...), err
}

// HasLeftPort reports whether the engine has failed to delete the SDN port of a deleted NIC. It only logs that.
func (c NICs) HasLeftPort(ctx context.Context, id string) bool {
	failures := c.ComplaintsBy(ctx, url.Values{"search": {fmt.Sprint("type=", eventPortLeft)}, "max": {"100"}})
	return slices.ContainsFunc(failures, func(e client.Event) bool { return strings.Contains(e.Description, id) })
}
