package host

import (
	"context"
	"errors"
	"time"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

type maintenanceRequest struct{ HostID, State, Reason schema.String }

// MaintenanceAction is action "zvirt_host_maintenance".
var MaintenanceAction = &lifecycle.Action[maintenanceRequest, Maintenance]{
	Name: "zvirt_host_maintenance", Verb: "change the state of", Doing: "Maintaining", Noun: "host",
	Schema: schema.Declare("Puts a host into maintenance, or back into service. Its VMs migrate first, and none is stopped. "+
		"If the host is a `zvirt_host`, the next apply gives it the `state` of its manifest again.",
		func(r *maintenanceRequest) schema.Fields {
			return schema.Fields{
				schema.Attr(&r.HostID, "host_id", "The host.", schema.Required, schema.UUID),
				schema.Attr(&r.State, "state", "`maintenance` if left out.", states),
				schema.Attr(&r.Reason, "reason", "Why, as the portal shows it.", schema.Text, schema.MaxLength(4000)),
			}
		}),
	Check: func(ctx context.Context, m Maintenance, r maintenanceRequest, d *schema.Diagnostics) error {
		if !r.HostID.IsKnown() || r.State.Get() == site.HostUp {
			return nil
		}
		return m.announce(ctx, d, r.HostID.Get(), occasion{why: "for this action"})
	},
	Invoke: func(ctx context.Context, m Maintenance, r maintenanceRequest, progress func(string)) error {
		ctx, cancel := context.WithTimeout(ctx, time.Hour)
		defer cancel()
		if r.State.Get() != site.HostUp {
			progress("Migrating the host's VMs")
			return m.Enter(ctx, r.HostID.Get(), r.Reason.Get(), nil)
		}
		progress("Activating the host")
		var said schema.Diagnostics
		if err := m.Leave(ctx, r.HostID.Get(), &said); err != nil || len(said) == 0 {
			return err
		}
		return errors.New(said[0].Detail)
	},
}
