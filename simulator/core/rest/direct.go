package rest

import (
	"context"
	"fmt"
	"net/http"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/wire"
)

// Reply is the answer to a direct call. Its element is nil without an XML body.
type Reply struct {
	Status int
	Body   string
	*wire.Element
}

// Err returns an error for any status but a success.
func (r Reply) Err() error {
	return fault.When(r.Status >= http.StatusMultipleChoices, fmt.Errorf("status %d: %s", r.Status, r.Body))
}

// Do makes a REST call as the administrator, out of band: it is not logged,
// delayed or faulted, and does not count as a login. The path is relative to
// the API and may have a query. Asynchronous work goes on after it returns.
func (s *Server) Do(method, path, body string) Reply {
	return s.DoAs(context.Background(), model.AdminUsername, method, path, body)
}

// DoAs is like Do for any account. The context may carry a Task.
func (s *Server) DoAs(ctx context.Context, username, method, path, body string) Reply {
	r, err := http.NewRequestWithContext(ctx, method, model.APIPath+path, nil)
	if err != nil {
		return Reply{Status: http.StatusBadRequest, Body: err.Error()}
	}
	r.Header.Set("Content-Type", "application/xml")
	defer s.Lock()()
	switch o := s.executeAs(s.store.Accounts[username], r, []byte(body)); {
	case o.denial != "":
		return Reply{Status: http.StatusUnauthorized, Body: o.denial}
	case o.element == nil:
		return Reply{Status: o.status, Body: o.text}
	default:
		return Reply{o.status, string(o.element.Document()), o.element}
	}
}

// InternalCall is the context of work that no request asked for. Its user holds the lock.
func (s *Server) InternalCall() *Call {
	return s.newCall(model.Caller{Store: s.store, User: s.store.Accounts[model.AdminUsername].User, Admin: true}, nil, nil)
}
