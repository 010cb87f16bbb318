package simulator

import (
	"net/http"
	"path"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"terraform-provider-zvirt/simulator/wire"
)

// Match selects requests. An empty field selects all.
type Match struct {
	Method string
	Path   string // a path.Match pattern over Request.Path, such as "/vms/*/start"
	Func   func(Request) bool
}

func (m Match) selects(r Request) bool {
	pathMatches, _ := path.Match(m.Path, r.Path)
	return (m.Method == "" || m.Method == r.Method) && (m.Path == "" || pathMatches) && (m.Func == nil || m.Func(r))
}

// Fault is a misbehaviour and the requests that it applies to. Its effects
// combine, in the order of the fields.
type Fault struct {
	Match Match
	Skip  int // matching requests to let through first
	Times int // how often it applies; 0 is always
	Every int // apply to one matching request in this many; 0 is each

	Before    func(Request) // runs before the request is executed
	Delay     time.Duration // the request is still executed if the client leaves meanwhile
	Hang      bool          // neither executed nor answered
	Refuse    *Response     // answered so, and not executed unless Late is set
	Late      time.Duration // executed only after so long, or at LandLate; answered at once by Refuse, or else not at all
	ShowsJob  bool          // with Late: the engine is at work on it, and lists a job meanwhile
	FailTask  bool          // executed, but its asynchronous task fails
	After     func(Request) // runs before the reply is sent
	LoseReply bool          // the connection is closed instead of the reply
}

// Response is a canned reply.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// EngineFault is a refused command, with detail in the engine's brackets.
func EngineFault(status int, detail string) *Response {
	fault := wire.New("fault").Set("detail", "["+detail+"]").Set("reason", "Operation Failed")
	return &Response{status, http.Header{"Content-Type": {"application/xml;charset=UTF-8"}}, string(fault.Document())}
}

// NotLoggedIn is the fault of a request whose session ends while it is served.
func NotLoggedIn() *Response { return EngineFault(http.StatusBadRequest, "User is not logged in.") }

// HTMLPage is the error page of a web server or proxy.
func HTMLPage(status int) *Response {
	body := "<html><head><title>Error</title></head><body>" + http.StatusText(status) + "</body></html>"
	return &Response{status, http.Header{"Content-Type": {"text/html;charset=UTF-8"}}, body}
}

// Unavailable is the 503 of a front end whose engine is down.
func Unavailable() *Response { return HTMLPage(http.StatusServiceUnavailable) }

// SSOUnavailable is what the SDN service makes of a 503 from the engine, with which it checks each token.
func SSOUnavailable() *Response {
	const body = `{"error": {"code": 500, "title": "Internal Server Error", "message": ` +
		`"503 Server Error: Service Unavailable for url: https://engine.example.com/ovirt-engine/sso/oauth/token-info"}}`
	return &Response{http.StatusInternalServerError, http.Header{"Content-Type": {"application/json"}}, body}
}

// TooManyRequests is a 429 with a Retry-After in whole seconds.
func TooManyRequests(retryAfter time.Duration) *Response {
	response := HTMLPage(http.StatusTooManyRequests)
	response.Header.Set("Retry-After", strconv.Itoa(int(retryAfter.Seconds())))
	return response
}

// Injection is a fault in force.
type Injection struct {
	fault      Fault
	seen, hits atomic.Int64
}

// Hits returns the number of requests that the fault has applied to.
func (i *Injection) Hits() int { return int(i.hits.Load()) }

func (i *Injection) applies(r Request) bool {
	if !i.fault.Match.selects(r) {
		return false
	}
	n, every := int(i.seen.Add(1))-i.fault.Skip, max(i.fault.Every, 1)
	if n <= 0 || n%every != 0 || i.fault.Times > 0 && n/every > i.fault.Times {
		return false
	}
	i.hits.Add(1)
	return true
}

// Inject puts a fault in force. Its callbacks may use the simulator.
func (t *traffic) Inject(fault Fault) *Injection {
	t.mu.Lock()
	defer t.mu.Unlock()
	injection := &Injection{fault: fault}
	t.injections = append(slices.Clip(t.injections), injection)
	return injection
}

// Throttle answers one request in n with a 429 that allows a retry at once.
func (t *traffic) Throttle(n int) *Injection {
	return t.Inject(Fault{Every: n, Refuse: TooManyRequests(0)})
}

// SignOutDuring ends every session while the next request that m selects is
// in flight. The engine answers such a request with NotLoggedIn, or with an
// HTMLPage: 405 to a PUT, 500 to a GET. Later requests get a 401.
func (s *Simulator) SignOutDuring(m Match, reply *Response) *Injection {
	return s.Inject(Fault{Match: m, Times: 1, Before: func(Request) { s.ExpireTokens() }, Refuse: reply})
}

// ClearFaults ends all injected faults, throttling included.
func (t *traffic) ClearFaults() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.injections = nil
}
