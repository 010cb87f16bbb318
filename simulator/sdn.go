package simulator

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"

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
	addToState(state, "networks", snapshot.Networks, func(n sdn.Network) string { return n.ID })
	addToState(state, "subnets", snapshot.Subnets, func(n sdn.Subnet) string { return n.ID })
	addToState(state, "ports", snapshot.Ports, func(p sdn.Port) string { return p.ID })
	addToState(state, "routers", snapshot.Routers, func(r sdn.Router) string { return r.ID })
	addToState(state, "security-groups", snapshot.Groups, func(g sdn.Group) string { return g.ID })
	addToState(state, "nat", snapshot.NAT, func(n sdn.NAT) string { return n.UUID })
	addToState(state, "load-balancers", snapshot.LoadBalancers, func(b sdn.LoadBalancer) string { return b.UUID })
	addToState(state, "chassis", snapshot.Chassis, func(c sdn.Chassis) string { return c.UUID })
	return state
}

func addToState[T any](state engine.State, collection string, items []T, id func(T) string) {
	for _, item := range items {
		text, _ := json.MarshalIndent(item, "", " ") // plain data always encodes
		state[fmt.Sprintf("/sdn/%s/%s", collection, id(item))] = string(text)
	}
}
