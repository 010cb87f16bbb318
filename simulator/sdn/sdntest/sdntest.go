package sdntest

import (
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"terraform-provider-zvirt/simulator/realovn"
	"terraform-provider-zvirt/simulator/sdn"
)

// Every user has Password, and only Admin may call the API.
const (
	Admin    = "admin@internal"
	Password = "example"
)

// SDN is a running service and the means to reach it.
type SDN struct {
	*sdn.Service
	PKI *realovn.PKI
	// Trust verifies the service and its database.
	Trust *tls.Config
	// NorthboundTLS is the database's "ssl:" address.
	NorthboundTLS string
	// OVN is nil over the embedded database.
	OVN *realovn.OVN

	t testing.TB
}

// Start starts an SDN over the embedded database. wrap may be nil.
func Start(t testing.TB, wrap func(http.Handler) http.Handler) *SDN {
	t.Helper()
	s := start(t, realovn.NewPKI(t), sdn.Options{Wrap: wrap})
	s.NorthboundTLS = s.Northbound
	return s
}

// StartReal starts an SDN over real OVN, or skips the test.
func StartReal(t testing.TB) *SDN {
	t.Helper()
	pki := realovn.NewPKI(t)
	ovn := realovn.Start(t, realovn.Options{TLS: pki})
	s := start(t, pki, sdn.Options{Northbound: ovn.Northbound})
	s.OVN, s.NorthboundTLS = ovn, ovn.NorthboundTLS
	return s
}

// OnBoth runs test over the embedded database and over real OVN.
func OnBoth(t *testing.T, test func(*testing.T, *SDN)) {
	t.Run("embedded", func(t *testing.T) { test(t, Start(t, nil)) })
	t.Run("real", func(t *testing.T) { test(t, StartReal(t)) })
}

func start(t testing.TB, pki *realovn.PKI, options sdn.Options) *SDN {
	t.Helper()
	options.Certificate, options.ClientCAs = pki.Load(t)
	options.UserOf = func(token string) (string, bool) { return strings.CutPrefix(token, "token-of-") }
	options.Login = func(user, password string) (string, error) {
		if password != Password {
			return "", errors.New("access_denied: Cannot authenticate user")
		}
		return "token-of-" + user, nil
	}
	service, err := sdn.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(service.Close)
	return &SDN{Service: service, PKI: pki, Trust: &tls.Config{RootCAs: options.ClientCAs}, t: t}
}

// HTTPClient trusts the service.
func (s *SDN) HTTPClient() *http.Client {
	return &http.Client{Transport: &http.Transport{TLSClientConfig: s.Trust}}
}

// Contents is Snapshot, failing the test on an error.
func (s *SDN) Contents() sdn.Snapshot {
	s.t.Helper()
	snapshot, err := s.Snapshot()
	if err != nil {
		s.t.Fatal(err)
	}
	return snapshot
}

// Do makes a call that must succeed, with the JSON body that format gives.
func (s *SDN) Do(method, path, format string, arguments ...any) (reply map[string]json.RawMessage) {
	s.t.Helper()
	if err := s.Call(method, path, json.RawMessage(fmt.Sprintf(format, arguments...)), &reply); err != nil {
		s.t.Fatalf("%s %s: %v", method, path, err)
	}
	return reply
}

// Create makes an object of a kind such as "security_group" and returns its id.
func (s *SDN) Create(kind, format string, arguments ...any) string {
	s.t.Helper()
	reply := s.Do(http.MethodPost, strings.ReplaceAll(kind, "_", "-")+"s", `{%q: %s}`, kind, fmt.Sprintf(format, arguments...))
	var made struct{ ID string }
	if err := json.Unmarshal(reply[kind], &made); err != nil {
		s.t.Fatal(err)
	}
	return made.ID
}
