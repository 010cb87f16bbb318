package ovn

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/ovn-kubernetes/libovsdb/ovsdb"

	"terraform-provider-zvirt/client"
)

// MaxMembers bounds a load balancer, all of whose members OVN puts into one flow.
const MaxMembers = 500

// Endpoint is an address and a port.
type Endpoint struct {
	IP   string
	Port int
}

func (e Endpoint) String() string { return net.JoinHostPort(e.IP, strconv.Itoa(e.Port)) }

// Balancer spreads the connections to one endpoint over its members.
type Balancer struct {
	ID, Name, Protocol string
	Endpoint
	// Members are sorted by reads.
	Members []Endpoint
	// Affinity sends all connections of one client address to one member.
	Affinity    bool
	HealthCheck *HealthCheck
}

// HealthCheck is how members are probed. Times are in seconds.
type HealthCheck struct {
	Interval, Timeout, Successes, Failures int
	// Sources are the addresses that probes come from. A subnet that has none of them gets its highest free one.
	Sources []string
}

// DefaultHealthCheck is what OVN takes for the options that a row lacks.
var DefaultHealthCheck = HealthCheck{Interval: 5, Timeout: 3, Successes: 1, Failures: 1}

// Validate returns a *client.InvalidError for a load balancer that is wrong in itself.
func (b Balancer) Validate() error {
	is4 := span(b.IP).Addr().Is4()
	switch {
	case !isAddress(b.IP) || !isPort(b.Port):
		return client.Invalid("ip_address", "and port must be an address and a port, not %s", b.Endpoint)
	case len(b.Members) > MaxMembers:
		return client.Invalid("members", "has %d elements, and the limit is %d", len(b.Members), MaxMembers)
	case b.HealthCheck != nil && !is4:
		return client.Invalid("health_check", "is only for IPv4, since the OVN of oVirt 4.5 probes no IPv6 address. Remove it")
	case b.HealthCheck != nil && b.Protocol == "sctp":
		return client.Invalid("health_check", "is only for tcp and udp, since OVN has no probe for sctp. Remove it")
	}
	for _, member := range b.Members {
		switch {
		case !isAddress(member.IP) || span(member.IP).Addr().Is4() != is4:
			return client.Invalid("members", "has %s, which is no address of the same IP version as ip_address", member.IP)
		case span(member.IP) == span(b.IP):
			return client.Invalid("members", "has %s, the load balancer's own address. Give ip_address a free one", member.IP)
		case b.HealthCheck != nil && slices.Contains(b.HealthCheck.Sources, member.IP):
			return client.Invalid("source_ips", "has %s, which is a member. Choose a free address of its subnet", member.IP)
		}
	}
	if b.HealthCheck != nil && slices.Contains(b.HealthCheck.Sources, b.IP) {
		return client.Invalid("source_ips", "has %s, the load balancer's own address. Choose a free one", b.IP)
	}
	return nil
}

// Claims describes the load balancer as a rule for each member, and as one if it has none.
func (b Balancer) Claims() []NAT {
	claims := make([]NAT, max(len(b.Members), 1))
	for i := range claims {
		claims[i] = NAT{ID: b.ID, Name: b.Name, Type: Balancing, Protocol: b.Protocol, ExternalIP: b.IP, ExternalPort: b.Port}
		if len(b.Members) > 0 {
			claims[i].LogicalIP, claims[i].LogicalPort = b.Members[i].IP, b.Members[i].Port
		}
	}
	return claims
}

// Balancers implements Northbound.
func (c *Client) Balancers(ctx context.Context, routerID string) (balancers []Balancer, err error) {
	err = c.look(ctx, routerID, func(_ *connection, t *topology, router routerRow) error {
		balancers = nil
		for _, row := range where(t.balancersOf(router), balancerRow.isBalancer) {
			balancers = append(balancers, t.describe(row))
		}
		return nil
	})
	slices.SortFunc(balancers, func(a, b Balancer) int { return cmp.Compare(a.ID, b.ID) })
	return balancers, err
}

// Balancer implements Northbound.
func (c *Client) Balancer(ctx context.Context, routerID, id string) (balancer Balancer, condition Condition, err error) {
	err = c.look(ctx, routerID, func(db *connection, t *topology, router routerRow) (err error) {
		row := t.balancer(strings.ToLower(id))
		if !slices.Contains(router.Balancers, row.UUID) || !row.isBalancer() {
			return balancerNotFound(routerID, id)
		}
		balancer = t.describe(row)
		condition, err = db.condition(ctx, t, router, row.UUID)
		return err
	})
	return balancer, condition, err
}

func balancerNotFound(routerID, id string) error {
	return fmt.Errorf("load balancer %s of router %s: %w", id, routerID, client.ErrNotFound)
}

// HasBalancer implements Northbound.
func (c *Client) HasBalancer(ctx context.Context, id string) (bool, error) {
	if err := canonical(&id); err != nil {
		return false, err
	}
	var rows []balancerRow
	err := c.run(ctx, func(db *connection) error { return db.read(ctx, selectInto(&rows, balancerTable, withID(id))) })
	return len(rows) > 0, err
}

// CreateBalancer implements Northbound.
func (c *Client) CreateBalancer(ctx context.Context, routerID string, balancer Balancer) error {
	return c.writeBalancer(ctx, routerID, balancer, false)
}

// UpdateBalancer implements Northbound.
func (c *Client) UpdateBalancer(ctx context.Context, routerID string, balancer Balancer) error {
	return c.writeBalancer(ctx, routerID, balancer, true)
}

func (c *Client) writeBalancer(ctx context.Context, routerID string, balancer Balancer, mustExist bool) error {
	if err := cmp.Or(canonical(&balancer.ID), balancer.Validate()); err != nil {
		return err
	}
	return c.changeRouter(ctx, routerID, func(t *topology, router routerRow) ([]ovsdb.Operation, error) {
		if mustExist && !slices.Contains(router.Balancers, balancer.ID) {
			return nil, balancerNotFound(routerID, balancer.ID)
		}
		if err := cmp.Or(t.newConflict(router, balancer.Claims()), t.checkSources(router, balancer)); err != nil {
			return nil, err
		}
		return t.putBalancer(router, balancer, balancerKind)
	})
}

// DeleteBalancer implements Northbound.
func (c *Client) DeleteBalancer(ctx context.Context, routerID, id string) error {
	return c.delete(ctx, routerID, id, balancerRow.isBalancer)
}
