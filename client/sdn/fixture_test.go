package sdn_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/client/transport"
	"terraform-provider-zvirt/simulator/sdn/sdntest"
)

// fault stands in for the service on one request.
type fault func(w http.ResponseWriter, r *http.Request, service http.Handler)

func loseReply(_ http.ResponseWriter, r *http.Request, service http.Handler) {
	service.ServeHTTP(httptest.NewRecorder(), r)
	panic(http.ErrAbortHandler)
}

func loseRequest(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) }

func refuse(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
	http.Error(w, `{"error": {"message": "a &amp; b"}}`, http.StatusBadRequest)
}

type world struct {
	*sdntest.SDN
	*testing.T
	api *sdn.Client

	mu     sync.Mutex
	writes int
	faults map[int]fault
	// onSubnets stands in for the next listing of subnets, which is a port's first step under its network's lock.
	onSubnets fault
}

func newWorld(t *testing.T) *world {
	w := &world{T: t, faults: map[int]fault{}}
	w.SDN = sdntest.Start(t, func(service http.Handler) http.Handler {
		return http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
			if injected := w.count(r); injected != nil {
				injected(reply, r, service)
			} else {
				service.ServeHTTP(reply, r)
			}
		})
	})
	w.api = w.connect(sdntest.Admin, sdntest.Password, true)
	return w
}

func onBoth(t *testing.T, test func(*world)) {
	t.Run("embedded", func(t *testing.T) { test(newWorld(t)) })
	t.Run("real", func(t *testing.T) {
		w := &world{T: t, SDN: sdntest.StartReal(t)}
		w.api = w.connect(sdntest.Admin, sdntest.Password, true)
		test(w)
	})
}

func (w *world) connect(user, password string, withCertificate bool) *sdn.Client {
	settings := ovn.Settings{Address: w.NorthboundTLS, Trust: w.Trust}
	if withCertificate {
		settings.CertFile, settings.KeyFile = w.PKI.ClientCertFile, w.PKI.ClientKeyFile
	}
	northbound := ovn.New(func(context.Context) (ovn.Settings, error) { return settings, nil })
	w.Cleanup(northbound.Close)
	waiter := value(client.New(client.Config{URL: "https://127.0.0.1", Username: user, Password: password}))
	waiter.DoubtWindow = 50 * time.Millisecond
	return sdn.New(sdn.Options{
		Waiter:    waiter,
		Transport: transport.New(w.HTTPClient(), transport.Options{RetryTimeout: time.Minute}), Northbound: northbound,
		Locate: func(context.Context) (sdn.Endpoint, error) {
			return sdn.Endpoint{URL: w.URL, AuthURL: w.AuthURL, Username: user, Password: password}, nil
		},
	})
}

func (w *world) count(r *http.Request) fault {
	w.mu.Lock()
	defer w.mu.Unlock()
	if injected := w.onSubnets; injected != nil && r.URL.Path == "/v2.0/subnets" {
		w.onSubnets = nil
		return injected
	}
	if r.Method == http.MethodGet || r.URL.Path == "/v2.0/tokens" {
		return nil
	}
	w.writes++
	return w.faults[w.writes]
}

// failWrite applies injected to the nth write from now.
func (w *world) failWrite(n int, injected fault) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.faults[w.writes+n] = injected
}

func (w *world) writesOf(work func()) int {
	written := func() int {
		w.mu.Lock()
		defer w.mu.Unlock()
		return w.writes
	}
	before := written()
	work()
	return written() - before
}

// value stops the test, by a panic that shows the line, unless the call succeeded.
func value[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func errorOf[T any](_ T, err error) error { return err }

func (w *world) same(want, got any) {
	w.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(sdn.Router{})); diff != "" {
		w.Fatalf("(-want +got):\n%s", diff)
	}
}

func (w *world) is(want, got error) {
	w.Helper()
	if !errors.Is(got, want) {
		w.Fatalf("want %v, got %v", want, got)
	}
}

func (w *world) blames(field string, err error) {
	w.Helper()
	if invalid, ok := errors.AsType[*client.InvalidError](err); !ok || invalid.Field != field || errors.Is(err, client.ErrNotFound) {
		w.Fatalf("want an error about %s, got %v", field, err)
	}
}

// subnet makes a network with the subnet base.0/24 and the gateway base.1.
func (w *world) subnet(base string) sdn.Subnet {
	network := value(w.api.CreateNetwork(w.Context(), sdn.Network{Name: "net"}))
	return value(w.api.CreateSubnet(w.Context(), sdn.Subnet{NetworkID: network.ID, CIDR: base + ".0/24", GatewayIP: base + ".1"}))
}

func (w *world) group(name string) string {
	return value(w.api.CreateSecurityGroup(w.Context(), sdn.SecurityGroup{Name: name})).ID
}

func gatewayOn(subnet sdn.Subnet, ip string) *sdn.Gateway {
	return &sdn.Gateway{NetworkID: subnet.NetworkID, FixedIP: sdn.FixedIP{SubnetID: subnet.ID, Address: ip}}
}
