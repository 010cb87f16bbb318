package northbound

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Engine is the parts of the client that NAT rules and load balancers use.
type Engine struct {
	*lifecycle.Run
	SDN *sdn.Client
	OVN ovn.Northbound
}

// Claim is what a NAT rule or a load balancer takes of a router's traffic.
type Claim struct {
	RouterID string
	// Rules has one element for a NAT rule. They have its id, if it has one or replaces one that has.
	Rules []ovn.NAT
	// Address and Router are its attributes.
	Address, Router schema.Location
}

// planned is a claim that is not written yet.
type planned struct {
	Claim
	segment string
}

// unwritten holds those of this run by their keys, since each resource is planned by itself.
var unwritten lifecycle.Facts[string, planned]

// key is the same for one resource that core plans twice.
func (c Claim) key() string {
	parts := []string{c.RouterID}
	for _, rule := range c.Rules {
		rule.ID, rule.Name = "", ""
		parts = append(parts, fmt.Sprint(rule))
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

func (p planned) clash(other planned) string {
	own, theirs := p.Rules[0], other.Rules[0]
	switch {
	case own.ID != "" && own.ID == theirs.ID:
		return ""
	case p.RouterID != other.RouterID:
		if p.segment != "" && p.segment == other.segment && own.ExternalIP == theirs.ExternalIP {
			return "two routers would answer for " + own.ExternalIP
		}
		return ""
	}
	for _, a := range p.Rules {
		for _, b := range other.Rules {
			if reason := ovn.Conflict(a, b); reason != "" {
				return reason
			}
		}
	}
	return ""
}

// enter adds the claim, unless it clashes with another.
func (p planned) enter(run *lifecycle.Run) (other ovn.NAT, reason string) {
	unwritten.With(run, func(all map[string]planned) {
		delete(all, p.key())
		for _, each := range all {
			if reason = p.clash(each); reason != "" {
				other = each.Rules[0]
				return
			}
		}
		all[p.key()] = p
	})
	return other, reason
}

// Check tells a plan what is in the way of the claim. adoptable is the id of what adopt_existing would take over, or "".
func (c Claim) Check(ctx context.Context, e Engine, d *schema.Diagnostics, adoptable string) error {
	own := c.Rules[0]
	survey, err := e.OVN.Survey(ctx, c.RouterID, c.Rules)
	if errors.Is(err, client.ErrNotFound) {
		d.Errorf(c.Router, "Unknown router", "router_id is %s, but OVN has no such router. "+
			"The zvirt_router data source gives the id for a name.", c.RouterID)
		return nil
	}
	if other, reason := (planned{c, survey.Segment}).enter(e.Run); reason != "" {
		d.Errorf(c.Address, "Conflicting NAT rules", "This %s conflicts with the %s on %s, which is also in this plan: %s. "+
			"Change one of them.", own.Label(), other.Label(), other.ExternalIP, reason)
		return nil
	}
	for _, conflict := range survey.Conflicts {
		if conflict.ID == "" || conflict.ID != adoptable {
			Foresee(e.Run, d, c.Address, "this "+own.Label(), conflict)
		}
	}
	return err
}

// Foresee reports a conflict that what would meet. It can only warn of one that the same plan may yet remove.
func Foresee(run *lifecycle.Run, d *schema.Diagnostics, at schema.Location, what string, conflict ovn.ConflictError) {
	switch {
	case conflict.ID == "":
		d.Errorf(at, "Address in use", "The address of %s is also %s, and %s. Choose another.", what, conflict.With, conflict.Reason)
		return
	case run.WillDestroy(conflict.ID):
		return
	case conflict.Address != "":
		run.Need(d, conflict.ID, conflict.Address, fmt.Sprintf("gives %s to %s", conflict.Address, what))
	}
	if !d.HasError() {
		d.Warnf(at, "May be refused", "Unless this plan removes or changes %s, apply refuses %s: %s.", conflict.With, what, conflict.Reason)
	}
}

// ConflictWait is how long the same apply gets to remove what is in the way, in parallel.
const ConflictWait = 2 * time.Second

// Write makes the claim, by a call that fails with ovn.ErrConflict before it writes.
func (c Claim) Write(ctx context.Context, e Engine, commit func() error) error {
	defer unwritten.With(e.Run, func(all map[string]planned) { delete(all, c.key()) })
	err := e.Insist(ctx, ConflictWait, ovn.ErrConflict, commit)
	if errors.Is(err, ovn.ErrConflict) {
		return lifecycle.Blame(c.Address,
			fmt.Errorf("%w. Change one of the two, or apply again if this apply has changed or removed the other", err))
	}
	return err
}

// Twin finds the import id of what does just the same already. look returns its own id, or "".
func Twin(ctx context.Context, e Engine, routerID string, look func() (string, error)) (importID string, err error) {
	attempt := func() error {
		id, err := look()
		if importID = ""; id == "" {
			return client.UnlessGone(err) // the create tells of a missing router
		}
		importID = routerID + "/" + id
		return ovn.ErrConflict
	}
	if e.AdoptExisting {
		err = attempt()
	} else {
		err = e.Insist(ctx, ConflictWait, ovn.ErrConflict, attempt)
	}
	if importID != "" {
		return importID, nil
	}
	return "", err
}
