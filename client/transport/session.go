package transport

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"
)

const (
	// signInPause is how long a failed sign-in answers for later calls.
	signInPause = 30 * time.Second
	// maxRenewals is how often one request signs in again, for a user whose sessions are known to work.
	maxRenewals = 5
)

// ErrCredentialsRefused marks a sign-in that must never be repeated, because a
// few more failures would lock the account. A login function wraps it.
var ErrCredentialsRefused = errors.New("the credentials were refused")

// SignInError is a failure to get a usable token. The request was not executed.
type SignInError struct{ Err error }

func (e *SignInError) Error() string { return e.Err.Error() }
func (e *SignInError) Unwrap() error { return e.Err }

// Session signs in on first use and shares the token among parallel calls.
type Session struct {
	login  func(context.Context) (string, error)
	sign   func(header http.Header, token string)
	flight singleflight.Group
	// worked is set once the server has accepted any token of this user.
	worked atomic.Bool

	mu       sync.Mutex
	token    string
	failure  error
	failedAt time.Time
}

// NewSession returns a Session that gets tokens from login and puts them on requests with sign.
func NewSession(login func(context.Context) (string, error), sign func(header http.Header, token string)) *Session {
	return &Session{login: login, sign: sign}
}

// Current returns the token without signing in, or "" if there is none.
func (s *Session) Current() string {
	token, _ := s.cached()
	return token
}

// HasWorked reports whether the server has accepted any token of this user.
func (s *Session) HasWorked() bool { return s.worked.Load() }

// Token returns the shared token, signing in if there is none.
func (s *Session) Token(ctx context.Context) (string, error) {
	if token, err := s.cached(); token != "" || err != nil {
		return token, err
	}
	// One caller's deadline must not fail the others who wait for this sign-in.
	shared := context.WithoutCancel(ctx)
	done := s.flight.DoChan("", func() (any, error) {
		if token, err := s.cached(); token != "" || err != nil {
			return token, err
		}
		token, err := s.login(shared)
		return token, s.record(token, err)
	})
	select {
	case <-ctx.Done():
		return "", &SignInError{fmt.Errorf("signing in: %w", context.Cause(ctx))}
	case result := <-done:
		return result.Val.(string), result.Err
	}
}

func (s *Session) cached() (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if errors.Is(s.failure, ErrCredentialsRefused) || time.Since(s.failedAt) < signInPause {
		return s.token, s.failure
	}
	return s.token, nil
}

func (s *Session) record(token string, err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.token, s.failure, s.failedAt = token, nil, time.Now()
	if err != nil {
		s.failure = &SignInError{err}
	}
	return s.failure
}

// expire forgets token, unless a parallel call has already replaced it.
func (s *Session) expire(token string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.token == token {
		s.token = ""
	}
}

func (r Request) isSignedOut(response *Response) bool {
	return response.Status == http.StatusUnauthorized || r.SignedOut != nil && r.SignedOut(response)
}

// sendSigned renews the token if the session has ended. The server executes
// nothing that it answers so, which makes the replay safe for writes too.
func (t *Transport) sendSigned(ctx context.Context, request Request, isRetry bool) (attempt, error) {
	session := request.Session
	if session == nil {
		return t.send(ctx, request, ""), nil
	}
	for renewals := 0; ; renewals++ {
		if request.Precondition != nil && (isRetry || renewals > 0) {
			if err := request.Precondition(ctx); err != nil {
				return attempt{}, err
			}
		}
		token, err := session.Token(ctx)
		if err != nil {
			return attempt{}, err
		}
		last := t.send(ctx, request, token)
		if last.err != nil || !request.isSignedOut(last.response) {
			if last.isAnswered() && last.response.Status < http.StatusBadRequest {
				session.worked.Store(true)
			}
			return last, nil
		}
		if renewals == maxRenewals || renewals > 0 && !session.worked.Load() {
			return attempt{}, session.record(token, fmt.Errorf(
				"the password was accepted, but the session was not (HTTP %d: %s). "+
					"Check that the user has a role that may log in, and the limit on open sessions",
				last.response.Status, Excerpt(last.response.Body)))
		}
		session.expire(token)
	}
}
