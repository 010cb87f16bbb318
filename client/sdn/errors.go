package sdn

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net/http"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/transport"
)

// ErrInUse means that a change was not attempted because it would break another object.
var ErrInUse = errors.New("in use")

// Fault is a refusal by the service.
type Fault struct {
	Status  int
	Message string
}

func (f *Fault) Error() string {
	text := fmt.Sprintf("the SDN service answered %d %s", f.Status, http.StatusText(f.Status))
	if f.Message != "" {
		text += ": " + f.Message
	}
	if f.Status == http.StatusForbidden {
		text += ". It admits only the user that it is configured for, by default admin@internal; set sdn_username and sdn_password"
	}
	return text
}

func faultOf(response *transport.Response) *Fault {
	var body struct{ Error *struct{ Message string } }
	if json.Unmarshal(response.Body, &body) != nil || body.Error == nil {
		return &Fault{response.Status, transport.Excerpt(response.Body)}
	}
	return &Fault{response.Status, html.UnescapeString(body.Error.Message)}
}

// judge retries a 500 only if the service failed to check the token with the engine, which it does before all else.
// Any other usually means bad input.
func judge(response *transport.Response) transport.Patience {
	if response.Status == http.StatusInternalServerError && strings.Contains(faultOf(response).Message, "/sso/oauth/token") {
		return transport.Passing
	}
	return transport.Permanent
}

// orGone adds client.ErrNotFound to a 404 that is about id. The service also answers
// 404 for a wrong path, and for a missing object that this one refers to.
func orGone(err error, id string) error {
	fault, ok := errors.AsType[*Fault](err)
	if !ok || fault.Status != http.StatusNotFound {
		return err
	}
	message := strings.ToLower(fault.Message)
	if strings.HasSuffix(message, "="+strings.ToLower(id)) || strings.HasSuffix(message, " "+strings.ToLower(id)+" does not exist") {
		return fmt.Errorf("%w: %w", client.ErrNotFound, err)
	}
	return err
}

// IsDenied reports whether the user may not use the service, or may not ask the engine where it is.
func IsDenied(err error) bool {
	fault, ok := errors.AsType[*Fault](err)
	return ok && fault.Status == http.StatusForbidden || errors.Is(err, errUnlocated) || client.IsDenied(err)
}

// IsDangling reports whether a read failed over a rule whose remote group has been deleted, rather than over the object asked for.
func IsDangling(err error) bool {
	fault, ok := errors.AsType[*Fault](err)
	return ok && fault.Status == http.StatusNotFound && !errors.Is(err, client.ErrNotFound) &&
		strings.HasPrefix(fault.Message, "Security Group ovirt_")
}

// referred blames field when the object that it names is missing, which must not pass for the caller's own being gone.
func referred(field, id string, err error) error {
	if errors.Is(err, client.ErrNotFound) {
		return client.Invalid(field, "names %s, which does not exist in the SDN", id)
	}
	return err
}

func cannotClear(field string) error {
	return client.Invalid(field, "cannot be cleared once set: the SDN service ignores that. Give it another value, or replace the object")
}
