package sdn

import (
	"context"
	"errors"
	"fmt"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
)

// withOVN does what needs the northbound database, if the user has given access to it.
func (c *Client) withOVN(work func(ovn.Northbound) error) error {
	if c.options.Northbound == nil {
		return nil
	}
	if err := work(c.options.Northbound); !errors.Is(err, ovn.ErrNotConfigured) {
		return client.UnlessGone(err)
	}
	return nil
}

// unlessDown is for work in the database whose omission a plan warns of, or the next refresh finds.
func unlessDown(err error) error {
	if ovn.IsDown(err) {
		return nil
	}
	return err
}

func (c *Client) reachOVN(ctx context.Context) error {
	if c.options.Northbound == nil {
		return fmt.Errorf("%w: %w", ovn.ErrNoAccess, ovn.ErrNotConfigured)
	}
	return c.options.Northbound.Reach(ctx)
}

// conflictWait is how long the same apply gets to remove a rule that is in the way.
const conflictWait = 2 * time.Second

// checkUnclaimed refuses an address that a router answers for by a NAT rule or a load balancer, which the service does not know.
func (c *Client) checkUnclaimed(ctx context.Context, networkID, ip, routerID string) error {
	return c.options.Waiter.Insist(ctx, conflictWait, ovn.ErrConflict, func() error {
		return c.withOVN(func(db ovn.Northbound) error {
			takers, err := db.Takers(ctx, networkID, ip, routerID)
			if len(takers) > 0 {
				return fmt.Errorf("%w. Change one of the two", &takers[0])
			}
			return err
		})
	})
}
