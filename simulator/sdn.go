package simulator

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/engine"
	"terraform-provider-zvirt/simulator/sdn"
)

// startSDN starts the network service and introduces it and the engine to each other.
func (s *Simulator) startSDN(host, northbound string, certificate tls.Certificate) (err error) {
	if err := s.writeOVNCredentials(); err != nil {
		return err
	}
	s.SDN, err = sdn.Start(sdn.Options{
		Host: host, Certificate: certificate, ClientCAs: s.authority.pool, Northbound: northbound,
		Login: s.SignIn, UserOf: s.UserOf,
		Wrap: func(next http.Handler) http.Handler { return s.intercept(next, true) },
	})
	if err != nil {
		return err
	}
	s.ConnectSDN(engine.SDN{URL: s.SDN.URL, AuthURL: s.SDN.AuthURL, Call: s.SDN.Call})
	return nil
}

func (s *Simulator) writeOVNCredentials() error {
	certificate, err := s.authority.certificate("localhost")
	if err != nil {
		return err
	}
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	if err != nil {
		return err
	}
	if s.OVNCertFile, err = s.writeFile("ovn.pem", certificatePEM(certificate)); err != nil {
		return err
	}
	s.OVNKeyFile, err = s.writeFile("ovn.key", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
	return err
}

// State is the engine's state together with the SDN's objects, which are
// under paths such as "/sdn/ports/ID".
func (s *Simulator) State() engine.State {
	state := s.Engine.State()
	snapshot, err := s.SDN.Snapshot()
	if err != nil {
		state["/sdn"] = "unreadable: " + err.Error()
	}
	for path, sdnID := range s.SDNCopies() {
		state[path] += "\nsdn_network " + sdnID
	}
	for _, group := range snapshot.Groups {
		spellRules(group.Rules)
	}
	addToState(state, "networks", snapshot.Networks, func(n sdn.Network) string { return n.ID })
	addToState(state, "subnets", snapshot.Subnets, func(n sdn.Subnet) string { return n.ID })
	addToState(state, "ports", snapshot.Ports, func(p sdn.Port) string { return p.ID })
	addToState(state, "routers", snapshot.Routers, func(r sdn.Router) string { return r.ID })
	addToState(state, "security-groups", snapshot.Groups, func(g sdn.Group) string { return g.ID })
	addToState(state, "nat", snapshot.NAT, func(n sdn.NAT) string { return n.UUID })
	addToState(state, "load-balancers", snapshot.LoadBalancers, func(b sdn.LoadBalancer) string { return b.UUID })
	addToState(state, "health-checks", snapshot.HealthChecks, func(c sdn.HealthCheck) string { return c.UUID })
	addToState(state, "chassis", snapshot.Chassis, func(c sdn.Chassis) string { return c.UUID })
	return state
}

var portGroupName = regexp.MustCompile(`ovirt_([0-9a-f]{8})_([0-9a-f]{4})_([0-9a-f]{4})_([0-9a-f]{4})_([0-9a-f]{12})`)

// spellRules names groups by their ids, and orders the rules by what they match, so that two runs compare.
func spellRules(rules []sdn.Rule) {
	for i := range rules {
		rules[i].Match = portGroupName.ReplaceAllString(rules[i].Match, "$1-$2-$3-$4-$5")
	}
	slices.SortFunc(rules, func(a, b sdn.Rule) int { return strings.Compare(a.Match, b.Match) })
}

func addToState[T any](state engine.State, collection string, items []T, id func(T) string) {
	for _, item := range items {
		text, _ := json.MarshalIndent(item, "", " ") // plain data always encodes
		state[fmt.Sprintf("/sdn/%s/%s", collection, id(item))] = string(text)
	}
}
