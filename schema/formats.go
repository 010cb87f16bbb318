package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"
)

var uuidShape = regexp.MustCompile(`^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$`)

// IsUUID checks only the 8-4-4-4-12 shape, since many ids in use have no valid version.
func IsUUID(text string) bool { return uuidShape.MatchString(text) }

// Satisfies is a Check that fails with problem unless holds.
func Satisfies[T primitive](holds func(T) bool, problem string) Option {
	return Check(func(value T) error {
		if !holds(value) {
			return errors.New(problem)
		}
		return nil
	})
}

// Matches is a Check against a regular expression, which must match the whole value.
func Matches(pattern, problem string) Option {
	// Compiling every pattern would be most of the cost of starting the plugin.
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) })
	return Satisfies(func(value string) bool { return compiled().MatchString(value) }, problem)
}

// OneOf allows only the listed values, and lists them in the description.
func OneOf(values ...string) Option {
	return All(
		Satisfies(func(value string) bool { return slices.Contains(values, value) },
			`must be one of "`+strings.Join(values, `", "`)+`"`),
		option(func(a *Attribute) { a.doc += " One of `" + strings.Join(values, "`, `") + "`." }),
	)
}

// Between allows the whole numbers from low to high.
func Between(low, high int64) Option {
	return Satisfies(func(n int64) bool { return low <= n && n <= high }, fmt.Sprintf("must be from %d to %d", low, high))
}

// MaxLength allows text of up to limit characters.
func MaxLength(limit int) Option {
	return Satisfies(func(text string) bool { return utf8.RuneCountInString(text) <= limit },
		fmt.Sprintf("must be at most %d characters long", limit))
}

// parsed checks text with parse, and takes the way that the result prints as canonical.
func parsed[T fmt.Stringer](parse func(string) (T, error), accept func(T) bool, problem string) Option {
	return All(
		Satisfies(func(text string) bool {
			value, err := parse(text)
			return err == nil && accept(value)
		}, problem),
		Canonical(func(text string) string {
			if value, err := parse(text); err == nil {
				return value.String()
			}
			return text
		}),
	)
}

var (
	// UUID is an id, in either case.
	UUID = All(
		Satisfies(IsUUID, "must be an id such as 123e4567-e89b-12d3-a456-426614174000; a data source gives the id for a name"),
		Canonical(strings.ToLower))
	// MAC is a unicast Ethernet address, in any usual notation.
	MAC = parsed(net.ParseMAC, func(mac net.HardwareAddr) bool { return len(mac) == 6 && mac[0]&1 == 0 },
		"must be a unicast MAC address such as 56:6f:00:00:00:01")
	// IP is an address of either family.
	IP = parsed(netip.ParseAddr, func(ip netip.Addr) bool { return ip.Zone() == "" },
		"must be an IP address without a prefix length, such as 192.0.2.10")
	// IPv4 is an IPv4 address.
	IPv4 = parsed(netip.ParseAddr, netip.Addr.Is4, "must be an IPv4 address without a prefix length, such as 192.0.2.10")
	// IPv6 is an IPv6 address.
	IPv6 = parsed(netip.ParseAddr, netip.Addr.Is6, "must be an IPv6 address without a prefix length, such as 2001:db8::10")
	// CIDR is a network.
	CIDR = parsed(netip.ParsePrefix, func(network netip.Prefix) bool { return network == network.Masked() },
		"must be a network with no host bits set, such as 192.0.2.0/24")
	// Duration is a positive length of time.
	Duration = parsed(time.ParseDuration, func(d time.Duration) bool { return d > 0 },
		`must be a positive duration with a unit, such as "90s" or "5m"`)
	// Trimmed is text whose surrounding white space does not matter.
	Trimmed = Canonical(strings.TrimSpace)
	// Text is free text, whose line ends do not matter. XML cannot carry other control characters.
	Text = All(
		Satisfies(func(text string) bool { return !strings.ContainsFunc(text, isUnsendable) },
			"must not hold control characters other than tabs and line ends"),
		Canonical(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace),
		option(func(a *Attribute) { a.sameText = sameJSON }))
)

// sameJSON reports whether two texts are one JSON object or array. A generated
// manifest has such text as a call of jsonencode, which lays it out anew.
func sameJSON(x, y string) bool {
	var first, second any
	return strings.ContainsAny(x, "{[") && json.Unmarshal([]byte(x), &first) == nil &&
		json.Unmarshal([]byte(y), &second) == nil && reflect.DeepEqual(first, second)
}

func isUnsendable(r rune) bool {
	return r < ' ' && !unicode.IsSpace(r) || r == '\v' || r == '\f' || r == 0xFFFE || r == 0xFFFF
}

// DurationOf returns the value of a Duration attribute, or fallback unless it is known.
func DurationOf(value String, fallback time.Duration) time.Duration {
	if d, err := time.ParseDuration(value.Get()); err == nil {
		return d
	}
	return fallback
}
