package rest

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/wire"
)

func (c *Call) parse(body []byte) (err error) {
	if c.root == "" {
		return nil
	}
	if !strings.HasPrefix(c.header.Get("Content-Type"), "application/xml") {
		return &fault.Fault{Status: http.StatusUnsupportedMediaType}
	}
	if c.Body, err = wire.Parse(body); err != nil {
		return fault.BadSyntax(err.Error())
	}
	c.AllContent = true // the reply to a write always has it
	if name := cmp.Or(unknownElement(c.Body, bodyTypes[c.root]), c.Body.Name); name != c.root {
		return fault.BadSyntax("unexpected element " + name)
	}
	return normaliseIDs(c.Body)
}

var idSyntax = regexp.MustCompile(`^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$`)

// normaliseIDs lowers the case of the UUIDs in a body and refuses malformed ones.
func normaliseIDs(e *wire.Element) error {
	notUUID := slices.Contains([]string{"file", "method", "vlan", "permit", "domain", "logical_unit"}, e.Name)
	if idSyntax.MatchString(e.ID) {
		e.ID = strings.ToLower(e.ID)
	} else if e.ID != "" && !notUUID {
		return &fault.Fault{Status: http.StatusBadRequest, Reason: "Operation failed", Detail: "Invalid UUID string: " + e.ID}
	}
	for _, child := range e.Children {
		if err := normaliseIDs(child); err != nil {
			return err
		}
	}
	return nil
}

// Merge lays the elements of from over tagged structs.
func Merge(from *wire.Element, targets ...any) error {
	for _, target := range targets {
		if err := from.Merge(target); err != nil {
			return &fault.Fault{Status: http.StatusBadRequest, Reason: "Invalid value", Detail: err.Error()}
		}
	}
	return nil
}

// Require refuses a body that lacks one of the fields, each written as the
// engine names it: "cluster.id|name".
func (c *Call) Require(kind string, fields ...string) error {
	return c.RequireIn(c.Body, kind, fields...)
}

// RequireIn is like Require for a part of the body.
func (c *Call) RequireIn(body *wire.Element, kind string, fields ...string) error {
	missing := slices.DeleteFunc(slices.Clone(fields), func(field string) bool {
		path := strings.ReplaceAll(field, ".", "/")
		if parent, ok := strings.CutSuffix(path, "id|name"); ok {
			return body.Has(parent+"@id") || body.Has(parent+"name")
		}
		return body.Has(path) || strings.HasSuffix(path, "id") && body.Has(strings.TrimSuffix(path, "id")+"@id")
	})
	if len(missing) == 0 {
		return nil
	}
	detail := kind + " [" + strings.Join(missing, ", ") + "] required for " + c.Action()
	return &fault.Fault{Status: http.StatusBadRequest, Reason: "Incomplete parameters", Detail: detail}
}

// Mandatory is the check of a field that the API model demands, which comes before all others.
func (c *Call) Mandatory(parameter, field string) error {
	detail := "Parameter '" + parameter + "." + field + "' is mandatory but was not provided."
	return fault.When(!c.Body.Has(field),
		&fault.Fault{Status: http.StatusBadRequest, Reason: "Input validation failed.", Detail: detail})
}
