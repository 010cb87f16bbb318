package ovn_test

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/simulator/realovn"
	"terraform-provider-zvirt/simulator/sdn/sdntest"
)

func TestCheckAddress(t *testing.T) {
	for address, valid := range map[string]bool{
		"ssl:engine.example.com:6641": true, " SSL://engine.example.com:6641/\r\n": true, ovn.DefaultAddress("fd00::1"): true,
		"tcp:127.0.0.1:6641": true, "tcp:[::1]:6641": true, "unix:/some where/db.sock": true,
		"tcp:engine.example.com:6641": false, "engine.example.com:6641": false, "ssl:engine.example.com": false,
		"": false, "ssl:": false, "tcp::6641": false, "unix:": false, "unix:db.sock": false,
	} {
		if err := ovn.CheckAddress(address); (err == nil) != valid {
			t.Errorf("%q: got %v", address, err)
		}
	}
}

func TestNoAccessIsToldApart(t *testing.T) {
	onSite(t, func(t *testing.T, at *site) {
		stranger := realovn.NewPKI(t)
		for name, spoil := range map[string]func(*ovn.Settings){
			"no certificate":      func(s *ovn.Settings) { s.CertFile = "" },
			"unreadable key":      func(s *ovn.Settings) { s.KeyFile += ".missing" },
			"foreign certificate": func(s *ovn.Settings) { s.CertFile, s.KeyFile = stranger.ClientCertFile, stranger.ClientKeyFile },
			"untrusted server":    func(s *ovn.Settings) { s.Trust = nil },
			"nobody listens":      func(s *ovn.Settings) { s.Address = "unix:" + t.TempDir() + "/db" },
		} {
			settings := settingsOf(at.SDN)
			spoil(&settings)
			if _, err := connect(t, settings).NATRules(t.Context(), at.router); !errors.Is(err, ovn.ErrNoAccess) {
				t.Errorf("%s: got %v", name, err)
			}
		}
	})
}

func TestConnectsOnFirstUseAndOnce(t *testing.T) {
	at := newSite(t, sdntest.Start(t, nil))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := at.db.Port(cancelled, at.vm)
	same(t, true, errors.Is(err, context.Canceled) && !errors.Is(err, ovn.ErrNoAccess))
	same(t, 0, at.NorthboundConnections())
	for range 2 {
		_, err := at.db.Port(t.Context(), at.vm)
		must(t, err)
	}
	same(t, 1, at.NorthboundConnections())
}

// cutter passes replies on until it is due, then drops one and the connection with it.
type cutter struct {
	net.Conn
	due func() bool
}

func (c cutter) Write(reply []byte) (int, error) {
	if c.due() {
		return 0, io.ErrClosedPipe
	}
	return c.Conn.Write(reply)
}

func TestALostReplyMakesNoDuplicate(t *testing.T) {
	onSite(t, func(t *testing.T, at *site) {
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
		must(t, err)
		defer listener.Close()
		var cut atomic.Bool
		due := func() bool {
			contents, _ := at.Snapshot()
			return len(contents.NAT) > 0 && cut.CompareAndSwap(false, true)
		}
		go func() {
			for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
				far, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(at.NorthboundTLS, "ssl:"))
				if err != nil {
					return
				}
				go func() { _, _ = io.Copy(far, near); far.Close() }()
				go func() { _, _ = io.Copy(cutter{near, due}, far); near.Close() }()
			}
		}()
		settings := settingsOf(at.SDN)
		settings.Address = "ssl:" + listener.Addr().String()
		must(t, connect(t, settings).CreateNAT(t.Context(), at.router, everyType()[0]))
		same(t, true, cut.Load())
		same(t, 1, len(at.Contents().NAT))
	})
}

func TestAnOutageIsWaitedOut(t *testing.T) {
	at := newSite(t, sdntest.Start(t, nil))
	at.SetNorthboundDown(true)
	_, err := at.db.Port(t.Context(), at.vm)
	same(t, true, errors.Is(err, ovn.ErrNoAccess))

	patient := settingsOf(at.SDN)
	patient.RetryTimeout = time.Minute
	time.AfterFunc(300*time.Millisecond, func() { at.SetNorthboundDown(false) })
	_, err = connect(t, patient).Port(t.Context(), at.vm)
	must(t, err)
}
