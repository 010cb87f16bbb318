package ovn

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
)

var (
	// ErrNoAccess means that the database is not configured, cannot be reached or does not let us in.
	ErrNoAccess = errors.New("no access to the OVN northbound database")
	// ErrNotConfigured is the cause of ErrNoAccess for a user who does without the database.
	ErrNotConfigured = errors.New("set ovn_cert_file and ovn_key_file")
	// ErrNoRouter is the client.ErrNotFound of a router, as opposed to that of something on it.
	ErrNoRouter = fmt.Errorf("%w", client.ErrNotFound)
	// ErrConflict matches a *ConflictError.
	ErrConflict = errors.New("conflicting NAT rules")
	// ErrNoPort means that no VM port has the logical address of a floating IP, or none yet.
	ErrNoPort = errors.New("no VM port behind the router has that address")
)

// IsDown reports whether err is the ErrNoAccess of a database that the user has asked for.
func IsDown(err error) bool { return errors.Is(err, ErrNoAccess) && !errors.Is(err, ErrNotConfigured) }

// Northbound is all that the provider does in the database. Ids are those of the REST API.
// A router, rule or port that is gone gives client.ErrNotFound.
type Northbound interface {
	// Reach connects, or fails with ErrNoAccess.
	Reach(ctx context.Context) error

	// NATRules lists a router's rules, whoever made them, sorted by id.
	NATRules(ctx context.Context, routerID string) ([]NAT, error)
	// NATRule reads one rule.
	NATRule(ctx context.Context, routerID, id string) (NAT, Condition, error)
	// CreateNAT adds a rule under the id that the caller took from NewID.
	// It fails with a *client.InvalidError or a *ConflictError before writing anything.
	CreateNAT(ctx context.Context, routerID string, rule NAT) error
	// UpdateNAT changes a rule, its type included where ChangesInPlace allows. It checks as CreateNAT does.
	UpdateNAT(ctx context.Context, routerID string, rule NAT) error
	// DeleteNAT succeeds if the rule is already gone.
	DeleteNAT(ctx context.Context, routerID, id string) error

	// These five are for load balancers what those above are for rules.
	Balancers(ctx context.Context, routerID string) ([]Balancer, error)
	Balancer(ctx context.Context, routerID, id string) (Balancer, Condition, error)
	CreateBalancer(ctx context.Context, routerID string, balancer Balancer) error
	UpdateBalancer(ctx context.Context, routerID string, balancer Balancer) error
	DeleteBalancer(ctx context.Context, routerID, id string) error
	// HasBalancer reports whether the row of a load balancer or a PAT rule exists, as it does even after its router is deleted.
	HasBalancer(ctx context.Context, id string) (bool, error)

	// Survey tells what a write of a rule, or of a load balancer's claims, would meet.
	Survey(ctx context.Context, routerID string, claims []NAT) (Survey, error)
	// Takers lists the rules and load balancers that answer for an address on a network. If the address is for the
	// gateway of a router, it adds what that router's own rules would clash with there. routerID may be empty.
	Takers(ctx context.Context, networkID, ip, routerID string) ([]ConflictError, error)
	// Rewire has our rules and load balancers follow a change to the interfaces of a router, or to the ports of a network.
	// It describes what it has left out because an address is in use.
	Rewire(ctx context.Context, routerOrNetworkID string) (clashes []string, err error)

	// SubnetDefects says what MendSubnet has to put right.
	SubnetDefects(ctx context.Context, id string) ([]string, error)
	// MendSubnet follows each write to a subnet. It restores DHCPv6, and reserves the gateway's address.
	MendSubnet(ctx context.Context, id string) error
	// ReleaseGateway takes that reservation back.
	ReleaseGateway(ctx context.Context, subnetID string) error

	// Gateway reads a router's gateway, which is the zero value if it has none.
	Gateway(ctx context.Context, routerID string) (Gateway, error)
	// SetGatewayChassis makes chassis the whole list. A new gateway starts with none.
	SetGatewayChassis(ctx context.Context, routerID string, chassis []Chassis) error

	// Port reads what the REST API does not show of a port.
	Port(ctx context.Context, portID string) (Port, error)
	// NICPort is Port by the id of a VM's NIC.
	NICPort(ctx context.Context, nicID string) (Port, error)
	// SetMACLearning lets a port use any MAC, or only its own again. Security groups apply either way.
	SetMACLearning(ctx context.Context, portID string, on bool) error
}
