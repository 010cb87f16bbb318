package sdn

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

const (
	allowPriority = 1001

	ruleGroup     = "ovirt_port_group_id"
	ruleRemote    = "ovirt_remote_group_id"
	ruleEtherType = "ovirt_ethertype"
	rulePrefix    = "ovirt_ip_prefix"
	ruleProtocol  = "ovirt_protocol"
	ruleMinPort   = "ovirt_min_port"
	ruleMaxPort   = "ovirt_max_port"
)

var directions = map[string]struct{ acl, port, peer string }{
	"ingress": {"to-lport", "outport", "src"},
	"egress":  {"from-lport", "inport", "dst"},
}

var protocolNumbers = map[string]int{
	"ipip": 4, "ipv6-encap": 41, "ipv6-route": 43, "ipv6-frag": 44, "ipv6-nonxt": 59, "ipv6-opts": 60,
	"icmp": 1, "igmp": 2, "tcp": 6, "egp": 8, "udp": 17, "dccp": 33, "rsvp": 46, "gre": 47, "esp": 50, "ah": 51,
	"icmpv6": 58, "ipv6-icmp": 58, "ospf": 89, "vrrp": 112, "pgm": 113, "sctp": 132, "udplite": 136,
}

type ruleInput struct {
	GroupID   string      `json:"security_group_id"`
	Direction string      `json:"direction"`
	EtherType string      `json:"ethertype"`
	Protocol  string      `json:"protocol"`
	Min       json.Number `json:"port_range_min"`
	Max       json.Number `json:"port_range_max"`
	Prefix    string      `json:"remote_ip_prefix"`
	RemoteID  string      `json:"remote_group_id"`
	// These mean that Min and Max came in quotes. Then 0 reaches the match, and is still never shown.
	minIsText, maxIsText bool
}

func (r ruleInput) protocolNumber() (int, bool) {
	if number, err := strconv.ParseUint(r.Protocol, 10, 8); err == nil {
		return int(number), true
	}
	number, ok := protocolNumbers[r.Protocol]
	return number, ok
}

// ports reads 0 as not given.
func (r ruleInput) ports() (low, high string) {
	return strings.TrimLeft(r.Min.String(), "0"), strings.TrimLeft(r.Max.String(), "0")
}

// match ignores ports that come without a protocol.
func (r ruleInput) match(group *groupRow, remote string) string {
	way, version := directions[r.Direction], strings.TrimPrefix(r.EtherType, "IPv")
	terms := []string{way.port + " == @" + group.Name}
	add := func(value, format string, arguments ...any) {
		if value != "" {
			terms = append(terms, fmt.Sprintf(format, arguments...)+value)
		}
	}
	if slices.Contains(etherTypes, r.EtherType) {
		add(version, "ip")
	}
	add(r.Prefix, "ip%s.%s == ", version, way.peer)
	if remote != "" {
		add(version, "ip%s.%s == $%s_ip", version, way.peer, remote)
	}
	low, high := r.ports()
	if r.minIsText {
		low = r.Min.String()
	}
	if r.maxIsText {
		high = r.Max.String()
	}
	number, given := r.protocolNumber()
	switch transport := map[int]string{6: "tcp", 17: "udp", 132: "sctp"}[number]; {
	case transport != "" && low == high:
		add(transport, "")
		add(low, "%s.dst == ", transport)
	case transport != "":
		add(transport, "")
		add(low, "%s.dst >= ", transport)
		add(high, "%s.dst <= ", transport)
	case number == protocolNumbers["icmp"] || number == protocolNumbers["icmpv6"]:
		add(version, "icmp")
		add(low, "icmp%s.type == ", version)
		add(high, "icmp%s.code == ", version)
	case given:
		add(strconv.Itoa(number), "ip.proto == ")
	}
	return strings.Join(terms, " && ")
}

func (r ruleInput) acl(group *groupRow, remote string) *aclRow {
	low, high := r.ports()
	kept := map[string]string{}
	for key, value := range map[string]string{
		ruleGroup: group.Name, ruleRemote: remote, ruleEtherType: r.EtherType,
		rulePrefix: r.Prefix, ruleProtocol: r.Protocol, ruleMinPort: low, ruleMaxPort: high,
	} {
		setIfGiven(kept, key, value)
	}
	return &aclRow{
		Direction: directions[r.Direction].acl, Priority: allowPriority, Action: "allow-related",
		Match: r.match(group, remote), ExternalIDs: kept,
	}
}

func (db *state) addACL(group *groupRow, acl *aclRow) {
	acl.UUID = uuid.NewString()
	db.acls[acl.UUID], group.ACLs = acl, with(group.ACLs, acl.UUID)
}

func (a *aclRow) direction() string {
	if a.Direction == directions["ingress"].acl {
		return "ingress"
	}
	return "egress"
}

func (db *state) renderRule(acl *aclRow) (object, error) {
	kept := acl.ExternalIDs
	group, err := db.group(kept[ruleGroup])
	if err != nil {
		return nil, err
	}
	out := object{
		"id": acl.UUID, "security_group_id": group.UUID, "direction": acl.direction(), "description": nil,
		"ethertype": kept[ruleEtherType], "protocol": orNull(kept[ruleProtocol]), "remote_ip_prefix": orNull(kept[rulePrefix]),
		"port_range_min": orNull(kept[ruleMinPort]), "port_range_max": orNull(kept[ruleMaxPort]), "remote_group_id": nil,
	}
	if kept[ruleRemote] != "" {
		remote, err := db.group(kept[ruleRemote])
		if err != nil {
			return nil, err
		}
		out["remote_group_id"] = remote.UUID
	}
	return out, nil
}

func (db *state) listRules() ([]object, error) {
	var ids []string
	for _, group := range db.visibleGroups() {
		ids = append(ids, group.ACLs...)
	}
	return renderAll(db.acls.pick(ids), db.renderRule)
}

func (db *state) rule(id string) (*aclRow, error) {
	if acl := db.acls[strings.ToLower(id)]; acl != nil {
		return acl, nil
	}
	return nil, notFound("Security Group Rule %s does not exist", id)
}

func (db *state) readRule(id string) (object, error) {
	acl, err := db.rule(id)
	if err != nil {
		return nil, err
	}
	return db.renderRule(acl)
}

func decodeRule(in input) (wanted ruleInput, err error) {
	err = cmp.Or(in.require("security_group_id", "direction"), in.decodeStrictly(&wanted,
		"security_group_id", "direction", "ethertype", "protocol", "port_range_min", "port_range_max",
		"remote_ip_prefix", "remote_group_id", "description"))
	if err != nil {
		return wanted, err
	}
	if wanted.Prefix != "" {
		address, _, _ := strings.Cut(wanted.Prefix, "/")
		switch ip, err := netip.ParseAddr(address); {
		case wanted.RemoteID != "":
			return wanted, badRequest("Only remote_ip_prefix or remote_group_id may be provided.")
		case err != nil:
			return wanted, badRequest("invalid IPNetwork %s", wanted.Prefix)
		case ip.Is4() && wanted.EtherType != "IPv4", ip.Is6() && wanted.EtherType != "IPv6":
			return wanted, badRequest("Conflicting value ethertype %s for CIDR %s", cmp.Or(wanted.EtherType, "None"), wanted.Prefix)
		}
	}
	if _, known := directions[wanted.Direction]; !known {
		return wanted, crash("'%s'", wanted.Direction)
	}
	if _, known := wanted.protocolNumber(); !known && wanted.Protocol != "" {
		return wanted, badRequest("The protocol %q is not supported.", wanted.Protocol)
	}
	isText := func(key string) bool { return bytes.HasPrefix(in[key], []byte(`"`)) }
	wanted.EtherType = cmp.Or(wanted.EtherType, "IPv4")
	wanted.minIsText, wanted.maxIsText = isText("port_range_min"), isText("port_range_max")
	return wanted, nil
}

func (db *state) createRule(in input) (object, error) {
	wanted, err := decodeRule(in)
	if err != nil {
		return nil, err
	}
	group, err := db.group(wanted.GroupID)
	if err != nil {
		return nil, err
	}
	remote := &groupRow{}
	if wanted.RemoteID != "" {
		if remote, err = db.group(wanted.RemoteID); err != nil {
			return nil, err
		}
	}
	acl := wanted.acl(group, remote.Name)
	if db.acls.find(func(other *aclRow) bool { return other.Match == acl.Match }) != nil {
		return nil, badRequest("ACL (%s, %d, %s) already exists", acl.Direction, acl.Priority, acl.Match)
	}
	db.addACL(group, acl)
	return db.renderRule(acl)
}

func (db *state) deleteRule(id string) error {
	acl, err := db.rule(id)
	if err != nil {
		return err
	}
	for _, group := range db.groups {
		group.ACLs = without(group.ACLs, acl.UUID)
	}
	return nil
}
