package sdn_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/client/transport"
	simulated "terraform-provider-zvirt/simulator/sdn"
	"terraform-provider-zvirt/simulator/sdn/sdntest"
)

func TestSignInFailures(t *testing.T) {
	w := newWorld(t)
	w.is(transport.ErrCredentialsRefused, errorOf(w.connect(sdntest.Admin, "wrong", false).Networks(t.Context(), "")))
	err := errorOf(w.connect("dev@internal", sdntest.Password, false).Networks(t.Context(), ""))
	w.same(true, strings.Contains(err.Error(), "sdn_username"))
	for address, valid := range map[string]bool{
		" HTTPS://engine.example.com:9696/v2.0/\r\n": true, "http://127.0.0.1:9696": true,
		"http://engine.example.com:9696": false, "engine.example.com:9696": false, "https://a:b@engine.example.com": false,
	} {
		w.same(valid, sdn.CheckURL(address) == nil)
	}
}

func TestPageThatRepeatsTheSignInShowsNoPassword(t *testing.T) {
	w := &world{T: t, SDN: sdntest.Start(t, func(http.Handler) http.Handler {
		return http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
			http.Error(reply, "cannot forward "+string(value(io.ReadAll(r.Body))), http.StatusBadRequest)
		})
	})}
	message := errorOf(w.connect(sdntest.Admin, `swordfish<"1">`, false).Networks(t.Context(), "")).Error()
	w.same([]bool{true, false}, []bool{strings.Contains(message, `"password":***`), strings.Contains(message, "swordfish")})
}

// build makes one object of each kind and returns how to take it all down.
func build(w *world) (destroy func() error, err error) {
	ctx, api := w.Context(), w.api
	var undo []func() error
	destroy = func() (err error) {
		for i := len(undo) - 1; i >= 0 && err == nil; i-- {
			if err = undo[i](); err != nil {
				err = undo[i]()
			}
		}
		return err
	}
	made := func(id string, err error, remove func(context.Context, string) error) bool {
		if id != "" {
			undo = append(undo, func() error { return remove(ctx, id) })
		}
		return err == nil
	}
	var subnets [2]sdn.Subnet
	for i := range subnets {
		network, err := api.CreateNetwork(ctx, sdn.Network{Name: "twin"})
		if !made(network.ID, err, api.DeleteNetwork) {
			return destroy, err
		}
		subnets[i], err = api.CreateSubnet(ctx, sdn.Subnet{NetworkID: network.ID, CIDR: fmt.Sprintf("10.0.%d.0/24", i),
			GatewayIP: fmt.Sprintf("10.0.%d.1", i)})
		if !made(subnets[i].ID, err, api.DeleteSubnet) {
			return destroy, err
		}
	}
	router, err := api.CreateRouter(ctx, sdn.Router{Name: "edge",
		Gateway: gatewayOn(subnets[0], "10.0.0.200"), Routes: []sdn.Route{{"172.20.0.0/16", "10.0.1.9"}}})
	if !made(router.ID, err, api.DeleteRouter) {
		return destroy, err
	}
	leg, err := api.AddInterface(ctx, router.ID, subnets[1].ID)
	if !made(leg.ID, err, func(ctx context.Context, id string) error { return api.RemoveInterface(ctx, router.ID, id) }) {
		return destroy, err
	}
	group, err := api.CreateSecurityGroup(ctx, sdn.SecurityGroup{Name: "web"})
	if !made(group.ID, err, api.DeleteSecurityGroup) {
		return destroy, err
	}
	rule, err := api.CreateRule(ctx, sdn.Rule{GroupID: group.ID, Direction: "ingress", Protocol: "TCP", PortMin: 80, PortMax: 443})
	if !made(rule.ID, err, api.DeleteRule) {
		return destroy, err
	}
	nic := newNIC(subnets[1], "10.0.1.100")
	nic.GroupIDs = []string{group.ID}
	if err = api.EnsureNICPort(ctx, nic); err == nil {
		made(nic.ID, nil, api.DeleteNICPort)
	}
	return destroy, err
}

func TestAFaultOnAnyWriteLeavesNoDebris(t *testing.T) {
	clean := newWorld(t)
	writes := clean.writesOf(func() { clean.is(nil, value(build(clean))()) })
	run := func(name string, inject func(*world)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			inject(w)
			destroy, err := build(w)
			if fault, refused := errors.AsType[*sdn.Fault](err); !refused || fault.Message != "a & b" {
				w.is(nil, err)
			}
			w.is(nil, destroy())
			w.same(simulated.Snapshot{}, w.Contents())
		})
	}
	run("every request is lost once", func(w *world) {
		for n := range writes {
			w.failWrite(2*n+1, loseRequest)
		}
	})
	for _, first := range []int{1, 2} {
		run(fmt.Sprint("every other reply is lost from write ", first), func(w *world) {
			for n := range writes {
				w.failWrite(2*n+first, loseReply)
			}
		})
	}
	for n := 1; n <= writes; n++ {
		run(fmt.Sprint("refusal of write ", n), func(w *world) { w.failWrite(n, refuse) })
	}
}

func TestParallelCreatesOfOneNameEachGetTheirOwn(t *testing.T) {
	w := newWorld(t)
	owners := map[string]bool{w.Create("network", `{"name": "app"}`): true}
	w.failWrite(2, loseReply)
	w.failWrite(4, loseRequest)
	w.failWrite(6, loseReply)
	var creates errgroup.Group
	made := make([]sdn.Network, 8)
	for i := range made {
		creates.Go(func() (err error) {
			made[i], err = w.api.CreateNetwork(t.Context(), sdn.Network{Name: "app"})
			return err
		})
	}
	w.is(nil, creates.Wait())
	for _, network := range made {
		owners[network.ID] = true
	}
	w.same([]int{9, 9}, []int{len(owners), len(w.Contents().Networks)})
}

func TestACancelledCreateStillReturnsWhatItMade(t *testing.T) {
	w := newWorld(t)
	ctx, cancel := context.WithCancel(t.Context())
	w.failWrite(1, func(_ http.ResponseWriter, r *http.Request, service http.Handler) {
		service.ServeHTTP(httptest.NewRecorder(), r)
		cancel()
		panic(http.ErrAbortHandler)
	})
	network := value(w.api.CreateNetwork(ctx, sdn.Network{Name: "app"}))
	w.same(w.Contents().Networks[0].ID, network.ID)
}

func TestNotFoundIsOnlyForTheObjectItself(t *testing.T) {
	w, ctx, missing := newWorld(t), t.Context(), strings.ToUpper(uuid.NewString())
	for _, err := range []error{
		errorOf(w.api.Network(ctx, missing)), errorOf(w.api.Subnet(ctx, missing)), errorOf(w.api.Router(ctx, missing)),
		errorOf(w.api.SecurityGroup(ctx, missing)), errorOf(w.api.Rule(ctx, missing)),
		errorOf(w.api.Interface(ctx, missing, missing)), errorOf(w.api.NICPort(ctx, missing)),
	} {
		w.is(client.ErrNotFound, err)
	}

	web, db := w.group("web"), w.group("db")
	w.blames("remote_group_id", errorOf(w.api.CreateRule(ctx, sdn.Rule{GroupID: db, Direction: "ingress", RemoteGroupID: missing})))
	rule := value(w.api.CreateRule(ctx, sdn.Rule{GroupID: db, Direction: "ingress", RemoteGroupID: web}))
	w.Do(http.MethodDelete, "security-groups/"+web, "null")
	misplaced := sdn.New(sdn.Options{Transport: transport.New(w.HTTPClient(), transport.Options{}), Waiter: new(client.Client),
		Locate: func(context.Context) (sdn.Endpoint, error) {
			return sdn.Endpoint{URL: w.URL + "/wrong", AuthURL: w.AuthURL, Username: sdntest.Admin, Password: sdntest.Password}, nil
		}})
	for _, err := range []error{
		errorOf(w.api.SecurityGroup(ctx, db)), errorOf(w.api.Rule(ctx, rule.ID)), errorOf(w.api.Network(ctx, "../ports")),
		errorOf(misplaced.Network(ctx, missing)), misplaced.DeleteRule(ctx, rule.ID),
	} {
		if err == nil || errors.Is(err, client.ErrNotFound) {
			t.Errorf("got %v", err)
		}
	}
	w.is(nil, w.api.DeleteRule(ctx, rule.ID))
	w.same(1, len(value(w.api.SecurityGroups(ctx, ""))))
}
