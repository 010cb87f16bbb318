package sdn

import (
	"errors"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"github.com/ovn-kubernetes/libovsdb/database/inmemory"
	"github.com/ovn-kubernetes/libovsdb/model"
	"github.com/ovn-kubernetes/libovsdb/server"
)

// startDatabase serves an empty northbound database on a private socket and returns its path.
func (s *Service) startDatabase() (string, error) {
	models, err := clientModel()
	if err != nil {
		return "", err
	}
	schema, err := embeddedSchema()
	if err != nil {
		return "", err
	}
	full, problems := model.NewDatabaseModel(schema, models)
	if len(problems) > 0 {
		return "", errors.Join(problems...)
	}
	quiet := logr.Discard()
	database, err := server.NewOvsdbServer(inmemory.NewDatabase(map[string]model.ClientDBModel{databaseName: models}, &quiet), &quiet, full)
	if err != nil {
		return "", err
	}
	directory, err := os.MkdirTemp("", "northbound")
	if err != nil {
		return "", err
	}
	s.onClose(func() { os.RemoveAll(directory) })
	socket := filepath.Join(directory, "db.sock")
	failed := make(chan error, 1)
	go func() { failed <- database.Serve("unix", socket) }()
	for !database.Ready() {
		select {
		case err := <-failed:
			return "", err
		case <-time.After(100 * time.Microsecond):
		}
	}
	s.onClose(database.Close)
	return socket, nil
}

// runNorthd does what ovn-northd writes back. It runs after an answer has been
// composed, so a dynamic address shows only in the next one.
func (db *state) runNorthd() {
	for _, network := range db.switches {
		prefix, _ := netip.ParsePrefix(network.OtherConfig["subnet"])
		ports := db.ports.pick(network.Ports)
		taken := strings.Fields(network.OtherConfig[excludedIPs])
		for _, port := range ports {
			if !port.isDynamic() {
				port.DynamicAddresses = nil
				taken = append(taken, db.portIP(port))
			}
			if port.Type == routerType {
				port.Up = new(true)
			}
		}
		var waiting []*portRow
		for _, port := range ports {
			if ip := db.portIP(port); port.isDynamic() && (!isIn(prefix, ip) || slices.Contains(taken, ip)) {
				waiting = append(waiting, port)
			} else {
				taken = append(taken, ip)
			}
		}
		for _, port := range waiting {
			ip := firstFree(prefix, taken)
			port.DynamicAddresses = new(strings.TrimSpace(port.mac() + " " + ip))
			taken = append(taken, ip)
		}
	}
}

// firstFree skips the first address, which OVN keeps for a router.
func firstFree(prefix netip.Prefix, taken []string) string {
	for ip := prefix.Masked().Addr().Next().Next(); prefix.Contains(ip.Next()); ip = ip.Next() {
		if !slices.Contains(taken, ip.String()) {
			return ip.String()
		}
	}
	return ""
}

func isIn(prefix netip.Prefix, ip string) bool {
	address, _ := netip.ParseAddr(ip)
	return prefix.Contains(address)
}
