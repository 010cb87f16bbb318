package ovn

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/ovn-kubernetes/libovsdb/client"
	"github.com/ovn-kubernetes/libovsdb/mapper"
	"github.com/ovn-kubernetes/libovsdb/ovsdb"

	"terraform-provider-zvirt/client/locks"
	"terraform-provider-zvirt/client/transport"
)

const (
	connectTimeout = 15 * time.Second
	replyTimeout   = time.Minute
	// failureMemory is how long a failed connection answers for later calls, so
	// that refreshing a hundred rules waits for it once.
	failureMemory = 30 * time.Second
	// firstContactWindow is short, since a database that has never answered is more likely misnamed than restarting.
	firstContactWindow = 5 * time.Second
	// sureReconnects are made however short RetryTimeout is.
	sureReconnects = 2
	maxRestarts    = 50
)

var (
	errDisconnected = errors.New("the connection was lost")
	errStale        = errors.New("the rows keep being changed by someone else")
)

// Client is the Northbound of a real database. It is safe for concurrent use.
type Client struct {
	settings func(context.Context) (Settings, error)
	// writing keeps our own changes from making each other start over. connecting guards the fields below.
	writing, connecting locks.Mutex

	current  *connection
	reached  bool
	failure  error
	failedAt time.Time
}

var _ Northbound = (*Client)(nil)

// New returns a Client that calls settings, and connects, only when it is first used.
func New(settings func(context.Context) (Settings, error)) *Client {
	return &Client{settings: settings}
}

// Close drops the connection. A later call makes a new one.
func (c *Client) Close() { c.disconnect(func(*connection) bool { return true }) }

func (c *Client) disconnect(ifIs func(*connection) bool) {
	unlock, _ := c.connecting.Lock(context.Background()) // only a context that ends can fail it
	defer unlock()
	if c.current != nil && ifIs(c.current) {
		go c.current.client.Close() // It waits for the calls under way.
		c.current = nil
	}
}

// Reach implements Northbound.
func (c *Client) Reach(ctx context.Context) error {
	_, err := c.connect(ctx)
	return err
}

func (c *Client) connect(ctx context.Context) (*connection, error) {
	unlock, err := c.connecting.Lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if c.current != nil {
		return c.current, nil
	}
	if time.Since(c.failedAt) < failureMemory {
		return nil, c.failure
	}
	if c.current, err = c.dialPatiently(ctx); err == nil {
		return c.current, nil
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	c.failure, c.failedAt = fmt.Errorf("%w: %w", ErrNoAccess, err), time.Now()
	return nil, c.failure
}

// dialPatiently is called with connecting held.
func (c *Client) dialPatiently(ctx context.Context) (*connection, error) {
	settings, err := c.settings(ctx)
	if err != nil {
		return nil, err
	}
	options, err := settings.clientOptions()
	if err != nil {
		return nil, err
	}
	window := settings.RetryTimeout
	if !c.reached {
		window = min(window, firstContactWindow)
	}
	for try, began := 0, time.Now(); ; try++ {
		db, err := dial(ctx, options)
		if err == nil {
			db.retryTimeout, c.reached = settings.RetryTimeout, true
			return db, nil
		}
		if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted || time.Since(began) >= window {
			return nil, err
		}
		if err := transport.Sleep(ctx, pause(try)); err != nil {
			return nil, err
		}
	}
}

func pause(try int) time.Duration { return min(time.Duration(try)*100*time.Millisecond, time.Second) }

func dial(ctx context.Context, options []client.Option) (*connection, error) {
	models, err := clientModel()
	if err != nil {
		return nil, err
	}
	database, err := client.NewOVSDBClient(models, options...)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	if err := database.Connect(ctx); err != nil {
		return nil, fmt.Errorf("%w. Check ovn_northbound, that ca_file holds the engine's CA, and that this CA issued ovn_cert_file", err)
	}
	return &connection{client: database, mapper: mapper.NewMapper(database.Schema())}, nil
}

// run does work, and does it again after a lost connection or a failed guard.
func (c *Client) run(ctx context.Context, work func(*connection) error) error {
	for reconnects, restarts, began := 0, 0, time.Now(); ; {
		db, err := c.connect(ctx)
		if err != nil {
			return err
		}
		var wait time.Duration
		switch err = work(db); {
		case errors.Is(err, errDisconnected):
			c.disconnect(func(current *connection) bool { return current == db })
			if reconnects >= sureReconnects && time.Since(began) >= db.retryTimeout {
				return fmt.Errorf("%w: %w", ErrNoAccess, err)
			}
			wait = pause(reconnects)
			reconnects++
		case errors.Is(err, errStale) && restarts < maxRestarts:
			restarts++
			wait = rand.N(time.Duration(restarts) * 10 * time.Millisecond)
		default:
			return err
		}
		if err := transport.Sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// look runs work on the topology, which has a router.
func (c *Client) look(ctx context.Context, routerID string, work func(*connection, *topology, routerRow) error) error {
	if err := canonical(&routerID); err != nil {
		return err
	}
	return c.run(ctx, func(db *connection) error {
		t, err := db.readTopology(ctx)
		router, missing := t.router(routerID)
		if err := cmp.Or(err, missing); err != nil {
			return err
		}
		return work(db, t, router)
	})
}

// changeRouter is change for what a router translates.
func (c *Client) changeRouter(ctx context.Context, routerID string, plan func(*topology, routerRow) ([]ovsdb.Operation, error)) error {
	if err := canonical(&routerID); err != nil {
		return err
	}
	return c.change(ctx, func(db *connection) ([]ovsdb.Operation, error) {
		t, err := db.readWhole(ctx)
		if err != nil {
			return nil, err
		}
		router, err := t.router(routerID)
		if err != nil {
			return nil, err
		}
		guards := t.guards(router)
		operations, err := plan(t, router)
		if len(operations) == 0 {
			return nil, err
		}
		return append(guards, operations...), err
	})
}

// change commits, as one transaction, the operations that plan derives from what it reads.
func (c *Client) change(ctx context.Context, plan func(*connection) ([]ovsdb.Operation, error)) error {
	unlock, err := c.writing.Lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	return c.run(ctx, func(db *connection) error {
		operations, err := plan(db)
		if err != nil || len(operations) == 0 {
			return err
		}
		tflog.Debug(ctx, "OVN transaction", map[string]any{"operations": operations})
		_, err = db.transact(ctx, operations)
		return err
	})
}
