package client

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"terraform-provider-zvirt/client/transport"
)

var (
	// ErrNotFound means that the object addressed is gone, or hidden from this user.
	ErrNotFound = errors.New("it does not exist, or this user may not see it")
	// ErrNoEffect means that the engine accepted a change and then did not make it.
	ErrNoEffect = errors.New("the engine accepted the change but did not make it")
)

// Fault is a refusal by the engine, in its own words.
type Fault struct {
	Status int
	Detail string
}

func (f *Fault) Error() string { return fmt.Sprintf("%s (HTTP %d)", f.Detail, f.Status) }

// IsDenied reports whether err is a refusal for lack of rights.
func IsDenied(err error) bool {
	fault, ok := errors.AsType[*Fault](err)
	return ok && fault.Status == http.StatusForbidden || says(err, "insufficient permissions") || says(err, "not a consumer of the Quota")
}

// IsOverQuota reports whether err is a refusal by a quota.
func IsOverQuota(err error) bool { return says(err, "Quota has insufficient") }

// IsBusy reports whether err is a refusal that passes by itself, but outlasted the retries.
func IsBusy(err error) bool {
	fault, ok := errors.AsType[*Fault](err)
	return ok && (fault.patience() == transport.Passing || fault.Status == http.StatusTooManyRequests ||
		fault.Status == http.StatusServiceUnavailable)
}

func says(err error, text string) bool {
	fault, ok := errors.AsType[*Fault](err)
	return ok && strings.Contains(fault.Detail, text)
}

// refusal turns a reply that is not a success into an error.
func refusal(response *transport.Response) error {
	// A 404 with a body is about something that the request names, or comes from a proxy.
	if response.Status == http.StatusNotFound && len(response.Body) == 0 {
		return ErrNotFound
	}
	return faultOf(response)
}

func faultOf(response *transport.Response) *Fault {
	var body struct {
		Reason       string `xml:"reason"`
		Detail       string `xml:"detail"`
		ActionReason string `xml:"fault>reason"`
		ActionDetail string `xml:"fault>detail"`
	}
	_ = xml.Unmarshal(response.Body, &body) // pages, plain text and empty bodies are faults too
	detail := strings.TrimSuffix(strings.TrimPrefix(cmp.Or(body.Detail, body.ActionDetail), "["), "]")
	return &Fault{response.Status, cmp.Or(detail, body.Reason, body.ActionReason, gist(response))}
}

// gist tells what a reply that is not the engine's XML holds.
func gist(response *transport.Response) string {
	if location := response.Header.Get("Location"); location != "" && response.Status/100 == 3 {
		target, _, _ := strings.Cut(location, "?")
		return "a redirect to " + target + ", which is not followed"
	}
	return cmp.Or(transport.Excerpt(response.Body), http.StatusText(response.Status))
}

func describe(response *transport.Response) string {
	return fmt.Sprintf("HTTP %d: %s", response.Status, gist(response))
}

// The engine has no error codes, and 409 stands for both kinds of refusal.
var (
	passing = anyOf(
		`Related operation is currently in progress`, `(is|are|currently) locked(\. Please try|:| \(temporarily)`,
		`is being (removed|moved or copied|transferred|exported|imported|converted|updated|cloned|migrated|created|set as base)`,
		`Snapshot is currently being created`, `during a backup operation`, `performing an operation on a Snapshot`,
		`network is currently in use`, `saving/restoring state`,
		`is in (Powering Up|Image Locked|Wait For Launch|Migrating\w*|Reboot In Progress|Restoring State)[\w ]* status`)
	permanent = anyOf(
		`already`, `Delete protection`, `is not down`, `VM is (not )?running`, `previewing`, `Low disk space`, `Quota`,
		`Maintenance mode`, `used by`, `based on`, `incompatible`, `exceed`, `not supported`, `no host that satisfies`,
		`(doesn't|does not) exist`, `bootable`, `pinned`, `is in \w+ status`, `status is`, `immutable`, `cannot be`)
)

func anyOf(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }

func (f *Fault) patience() transport.Patience {
	switch {
	case f.Status != http.StatusConflict && f.Status != http.StatusBadRequest:
		return transport.Permanent
	case passing.MatchString(f.Detail):
		return transport.Passing
	case f.Status == http.StatusConflict && !permanent.MatchString(f.Detail):
		return transport.Doubtful // perhaps a lock, worded in another language
	default:
		return transport.Permanent
	}
}
