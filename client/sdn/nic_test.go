package sdn_test

import (
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	simulated "terraform-provider-zvirt/simulator/sdn"
	"terraform-provider-zvirt/simulator/sdn/sdntest"
)

func newNIC(subnet sdn.Subnet, ip string) sdn.NIC {
	return sdn.NIC{
		ID: uuid.NewString(), Name: "nic1", MAC: "56:6F:00:00:00:01",
		NetworkID: subnet.NetworkID, FixedIP: &sdn.FixedIP{SubnetID: subnet.ID, Address: ip},
	}
}

func (w *world) ensure(nic sdn.NIC) simulated.Port {
	w.is(nil, w.api.EnsureNICPort(w.Context(), nic))
	port, _ := w.Contents().PortOf(nic.ID)
	return port
}

// start does to a port what the engine does when its VM starts.
func (w *world) start(port simulated.Port) {
	w.Do(http.MethodPut, "ports/"+port.ID, `{"port": {"mac_address": %q}}`, port.MAC)
}

func (w *world) enginePort(nic sdn.NIC, extra string) string {
	return w.Create("port", `{"name": "nic1", "network_id": %q, "device_id": %q, "device_owner": "oVirt", `+
		`"mac_address": %q %s}`, nic.NetworkID, nic.ID, nic.MAC, extra)
}

func TestARandomWalkOfSettingsAndStarts(t *testing.T) {
	onBoth(t, func(w *world) {
		subnet, groups := w.subnet("10.0.0"), []string{w.group("a"), w.group("b")}
		slices.Sort(groups)
		random := rand.New(rand.NewPCG(1, 2))
		nic := newNIC(subnet, "")
		for range 40 {
			nic.FixedIP.Address = []string{"10.0.0.2", "10.0.0.100"}[random.IntN(2)]
			nic.GroupIDs = groups[random.IntN(2):][:random.IntN(2)]
			nic.Secured, nic.MACLearning = new(random.IntN(3) > 0), new(random.IntN(2) > 0)
			port := w.ensure(nic)
			w.same([]any{nic.FixedIP.Address, *nic.Secured, *nic.MACLearning, *nic.Secured && !*nic.MACLearning, nic.GroupIDs},
				[]any{port.IP, port.Filtered, port.MACLearning, port.AntiSpoofing, append([]string{}, port.Groups...)})
			w.same(0, w.writesOf(func() { w.ensure(nic) }))
			if random.IntN(2) > 0 {
				w.start(port)
			}
		}
	})
}

func TestAnAdoptedPortLeavesTheHiddenDefaultAndKeepsItsAddress(t *testing.T) {
	w := newWorld(t)
	w.api = w.connect(sdntest.Admin, sdntest.Password, false)
	nic, web := newNIC(w.subnet("10.0.0"), ""), w.group("web")
	nic.FixedIP, nic.GroupIDs = nil, []string{web}
	id := w.enginePort(nic, `, "security_groups": ["`+web+`"], "fixed_ips": [{"ip_address": "10.0.0.50"}]`)
	w.same(2, len(w.Contents().Ports[0].Groups))

	port := w.ensure(nic)
	w.same([]any{id, []string{web}, "10.0.0.50", false}, []any{port.ID, port.Groups, port.IP, port.Dynamic})
	w.same(0, w.writesOf(func() { w.ensure(nic) }))
	w.same(0, w.NorthboundConnections())

	nic.ReleaseIP = true
	w.same(true, w.ensure(nic).Dynamic)
}

func TestDefaultCanBeNamedByItsID(t *testing.T) {
	w := newWorld(t)
	nic := newNIC(w.subnet("10.0.0"), "10.0.0.100")
	w.same([]string{"Default"}, w.ensure(nic).Groups)
	nic.GroupIDs = value(w.api.NICPort(t.Context(), nic.ID)).GroupIDs
	w.same([]string{value(w.api.SecurityGroup(t.Context(), "Default")).ID}, nic.GroupIDs)
	nic.GroupIDs = append(nic.GroupIDs, w.group("web"))
	w.same(true, slices.Contains(w.ensure(nic).Groups, "Default"))
}

func TestNICsHandedEachOthersAddressesSortItOut(t *testing.T) {
	w := newWorld(t)
	subnet := w.subnet("10.0.0")
	nics := []sdn.NIC{newNIC(subnet, "10.0.0.3"), newNIC(subnet, "10.0.0.2")}
	for _, nic := range nics {
		w.enginePort(nic, "")
	}
	var repairs errgroup.Group
	for _, nic := range nics {
		repairs.Go(func() error { return w.api.EnsureNICPort(t.Context(), nic) })
	}
	w.is(nil, repairs.Wait())
	for _, nic := range nics {
		port, _ := w.Contents().PortOf(nic.ID)
		w.same([]any{nic.FixedIP.Address, false}, []any{port.IP, port.Dynamic})
	}
}

func TestARefusedChangeLeavesTheAddress(t *testing.T) {
	w := newWorld(t)
	nic := newNIC(w.subnet("10.0.0"), "10.0.0.100")
	before := w.ensure(nic)
	nic.Secured = new(false)
	w.failWrite(2, refuse)
	w.same(true, w.api.EnsureNICPort(t.Context(), nic) != nil)
	w.same(before, w.Contents().Ports[0])
}

func TestBadNICSettingsAreRefusedBeforeAnyWrite(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	subnet, other := w.subnet("10.0.0"), w.subnet("10.0.1")
	value(w.api.AddInterface(ctx, value(w.api.CreateRouter(ctx, sdn.Router{})).ID, subnet.ID))
	nic := newNIC(subnet, "10.0.0.100")
	w.same(0, w.writesOf(func() {
		w.blames("ip_address", w.api.EnsureNICPort(ctx, newNIC(subnet, "10.0.1.5")))
		w.is(sdn.ErrInUse, w.api.EnsureNICPort(ctx, newNIC(subnet, "10.0.0.1")))
		astray, ungrouped, learning := nic, nic, nic
		astray.NetworkID, ungrouped.GroupIDs, learning.MACLearning = other.NetworkID, []string{uuid.NewString()}, new(true)
		w.blames("subnet_id", w.api.EnsureNICPort(ctx, astray))
		w.blames("security_group_ids", w.api.EnsureNICPort(ctx, ungrouped))
		w.is(ovn.ErrNoAccess, w.connect(sdntest.Admin, sdntest.Password, false).EnsureNICPort(ctx, learning))
	}))
	w.same(2, w.writesOf(func() { w.ensure(nic) }))
}

func TestARewriteUndoesNothingThatCameBetween(t *testing.T) {
	w := newWorld(t)
	nic := newNIC(w.subnet("10.0.0"), "10.0.0.100")
	id := w.ensure(nic).ID
	rewriteAround := func(method, body string) {
		w.mu.Lock()
		w.onSubnets = func(reply http.ResponseWriter, r *http.Request, service http.Handler) {
			w.Do(method, "ports/"+id, "%s", body)
			service.ServeHTTP(reply, r)
		}
		w.mu.Unlock()
		w.is(nil, w.api.RewriteNICPort(w.Context(), nic.ID, ""))
	}
	rewriteAround(http.MethodPut, `{"port": {"mac_address": "56:6f:00:00:00:02"}}`)
	if port, _ := w.Contents().PortOf(nic.ID); port.MAC != "56:6f:00:00:00:02" {
		t.Errorf("the port is back on %s", port.MAC)
	}
	rewriteAround(http.MethodDelete, "{}")
	if _, exists := w.Contents().PortOf(nic.ID); exists {
		t.Error("the deleted port is back")
	}
}
