package client

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"terraform-provider-zvirt/client/transport"
)

var (
	// ErrNotFound means that the object addressed is gone, or hidden from this user.
	ErrNotFound = errors.New("it does not exist, or this user may not see it")
	// ErrNoEffect means that the engine accepted a change and then did not make it.
	ErrNoEffect = errors.New("the engine accepted the change but did not make it")
	// ErrHidden means that the engine answers this user with nothing.
	ErrHidden = errors.New("the engine does not show it to this user")
	// ErrOverQuota is a refusal that shows only as an event.
	ErrOverQuota = errors.New("the VM's quota does not allow it")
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
	return ok && fault.Status == http.StatusForbidden || errors.Is(err, ErrHidden) ||
		Says(err, "insufficient permissions") || Says(err, "not a consumer of the Quota")
}

// IsOverQuota reports whether err is a refusal by a quota.
func IsOverQuota(err error) bool {
	return Says(err, "Quota has insufficient") || errors.Is(err, ErrOverQuota)
}

// IsBusy reports whether err is a refusal that passes by itself, but outlasted the retries.
func IsBusy(err error) bool {
	fault, ok := errors.AsType[*Fault](err)
	return ok && (fault.patience() == transport.Passing || fault.Status == http.StatusTooManyRequests ||
		fault.Status == http.StatusServiceUnavailable)
}

// IsServerError reports whether the engine has tripped over a request.
func IsServerError(err error) bool {
	fault, ok := errors.AsType[*Fault](err)
	return ok && fault.Status == http.StatusInternalServerError
}

// Says reports whether err is a refusal with text in it.
func Says(err error, text string) bool {
	fault, ok := errors.AsType[*Fault](err)
	return ok && strings.Contains(fault.Detail, text)
}

func isSignedOut(response *transport.Response) bool {
	return response.Status == http.StatusBadRequest && Says(faultOf(response), "User is not logged in")
}

// brokeOff recognises the ways in which a request crashes when its session ends meanwhile.
// The 405 comes from an error page that does not take the request's method.
func brokeOff(response *transport.Response) bool {
	if transport.IsPage(response) {
		return response.Status == http.StatusMethodNotAllowed
	}
	return response.Status == http.StatusInternalServerError &&
		slices.Contains([]string{"java.lang.IllegalStateException", "Operation Failed"}, faultOf(response).Detail)
}

// refusal turns a reply that is not a success into an error.
func (c call) refusal(response *transport.Response) error {
	fault := faultOf(response)
	switch {
	case transport.IsBare404(response) && response.Foreign:
		fault.Detail = "an empty reply that is not the engine's. Check whatever stands in front of the engine"
	case transport.IsBare404(response) || c.addressesWhatIsGone(fault):
		return ErrNotFound
	}
	return transport.WithDoubt(fault, response.Doubt)
}

func isLabelled(response *transport.Response) bool {
	return response.Header.Get("Correlation-Id") != ""
}

// isForeign recognises the replies of a web server or proxy in front of the engine.
func (c *Client) isForeign(call call, response *transport.Response) bool {
	if transport.IsBare404(response) {
		return !isLabelled(response) && (c.labelsReplies.Load() || call.path == "")
	}
	// A link that cannot be followed gives an error page every time, so the read of one VM falls back to plain reads.
	hasFallback := call.query.Has("follow") && call.path != "/vms" && response.Status == http.StatusInternalServerError
	return transport.IsPage(response) && !hasFallback
}

// judge gives a request that broke off a few more tries.
func judge(response *transport.Response) transport.Patience {
	if brokeOff(response) {
		return transport.Doubtful
	}
	return faultOf(response).patience()
}

// addressesWhatIsGone tells a fault about the object in the path from one about an object that the body names.
func (c call) addressesWhatIsGone(fault *Fault) bool {
	switch {
	case Says(fault, "Entity not found"):
		return slices.ContainsFunc(strings.Split(c.path, "/"), func(segment string) bool {
			return uuid.Validate(segment) == nil && Says(fault, segment)
		})
	case Says(fault, "VM is not found"):
		return strings.HasPrefix(c.path, "/vms/")
	default:
		return Says(fault, "No matching Affinity Group")
	}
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
		`is being (removed|moved or copied|transferred|exported|imported|converted|updated|cloned|migrated|created)`,
		`is being (set as base|hot unplugged|concurrently removed|reduced)`, `OVF data is currently being updated`,
		`Snapshot is currently being created`, `performing an operation on a Snapshot`, `saving/restoring state`,
		`during a backup operation`, `backup operation is currently in progress`, `migration is in progress`,
		`(network|template|disk) is currently in use`, `VM is locked or still running`, `there are running tasks`,
		`Network Interface when VM is not Down, Up or Image-Locked`,
		`is in (?i:Powering Up|Image Locked|Wait for Launch|Migrating|Reboot in Progress|Restoring State)[\w ]* status`)
	permanent = anyOf(
		`already`, `Delete protection`, `is not down`, `VM is (not )?running`, `previewing`, `Low disk space`, `Quota`,
		`Maintenance mode`, `used by`, `based on`, `incompatible`, `exceed`, `not supported`, `no host that satisfies`,
		`(doesn't|does not) exist`, `bootable`, `pinned`, `is in \w+ status`, `status is`, `immutable`, `cannot be`,
		`as Stateless`)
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

// InvalidError is a value refused before any write, because the server would store it and not honour it.
type InvalidError struct {
	// Field is the attribute at fault, such as "gateway_ip".
	Field, Reason string
}

func (e *InvalidError) Error() string { return e.Field + " " + e.Reason }

// Invalid returns an *InvalidError. The reason completes a sentence that begins with field.
func Invalid(field, format string, arguments ...any) error {
	return &InvalidError{field, fmt.Sprintf(format, arguments...)}
}
