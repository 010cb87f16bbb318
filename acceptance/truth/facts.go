package truth

import (
	"fmt"
	"net"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Facts are values by path, such as "nic.nic1.mac". The size of a collection is at "tags.#". A list's items are
// under their index, and a set's under their own value or, if they are objects, under the first of memberKeys.
type Facts map[string]string

var memberKeys = []string{"disk_id", "alias", "name", "chassis_name", "destination", "ip_address", "from"}

// Claims returns the values of a state or a plan that are known and not null.
func Claims(state cty.Value) Facts {
	claims := Facts{}
	claims.add("", state)
	return claims
}

// Has reports whether the path is there with that value.
func (f Facts) Has(path, value string) bool {
	got, found := f[path]
	return found && got == value
}

// within reports whether there is any value below a path.
func (f Facts) within(path string) bool {
	for at := range f {
		if strings.HasPrefix(at, path+".") {
			return true
		}
	}
	return false
}

func (f Facts) add(path string, value cty.Value) {
	switch {
	case value.IsNull() || !value.IsKnown():
		return
	case value.Type().IsPrimitiveType():
		f.put(path, text(value))
		return
	case value.Type().IsCollectionType():
		f.count(path, value.LengthInt())
	}
	for key, item := range value.Elements() {
		f.add(strings.TrimPrefix(path+"."+text(key), "."), item)
	}
}

// put gives one spelling to the values that have several.
func (f Facts) put(path, value string) {
	switch {
	case strings.HasSuffix(path, ".mac"), strings.Contains(path, ".dns_servers."):
		value = strings.ToLower(value)
	case strings.HasPrefix(path, "ranges."):
		path, value = strings.ToLower(path), strings.ToLower(value)
	case path == "comment", path == "description":
		value = strings.ReplaceAll(value, "\r\n", "\n")
	case strings.HasSuffix(path, ".netmask"):
		if bits, err := strconv.Atoi(value); err == nil {
			value = net.IP(net.CIDRMask(bits, 32)).String()
		}
	}
	f[path] = value
}

func (f Facts) flag(path string, value bool) { f[path] = strconv.FormatBool(value) }

func (f Facts) number(path string, value int64) { f[path] = strconv.FormatInt(value, 10) }

func (f Facts) count(path string, size int) { f.number(path+".#", int64(size)) }

func (f Facts) list(path string, items []string) {
	f.count(path, len(items))
	for i, item := range items {
		f.put(fmt.Sprint(path, ".", i), item)
	}
}

func (f Facts) set(path string, members []string) {
	f.count(path, len(members))
	for _, member := range members {
		f.put(path+"."+member, member)
	}
}

// text writes a primitive value, or the key of an object in a set.
func text(value cty.Value) string {
	switch {
	case value.IsNull() || !value.IsKnown():
		return ""
	case value.Type() == cty.String:
		return value.AsString()
	case value.Type() == cty.Bool:
		return strconv.FormatBool(value.True())
	case value.Type() == cty.Number:
		number, _ := value.AsBigFloat().Float64()
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	for _, key := range memberKeys {
		if value.Type().HasAttribute(key) && text(value.GetAttr(key)) != "" {
			return text(value.GetAttr(key))
		}
	}
	return ""
}
