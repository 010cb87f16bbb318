package rest

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"terraform-provider-zvirt/simulator/core/model"
)

const (
	apiScope         = "ovirt-app-api"
	sessionIdleLimit = 30 * time.Minute
	failuresToLock   = 5
)

type session struct {
	*model.Account
	lastUsed time.Time
}

type ssoReply struct {
	AccessToken      string `json:"access_token,omitempty"`
	Scope            string `json:"scope,omitempty"`
	Expires          string `json:"exp,omitempty"`
	TokenType        string `json:"token_type,omitempty"`
	ErrorCode        string `json:"error_code,omitempty"`
	Error            string `json:"error,omitempty"`
	ErrorDescription string `json:"error_description,omitempty"`
}

func (r ssoReply) send(w http.ResponseWriter, status int) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(r) // the client may have left
}

func (s *Server) serveToken(w http.ResponseWriter, r *http.Request) {
	defer s.Lock()()
	scope := r.FormValue("scope")
	refuse := func(code, text string) {
		reply := ssoReply{ErrorCode: code, Error: text}
		if scope != apiScope {
			reply = ssoReply{Error: code, ErrorDescription: text}
		}
		reply.send(w, http.StatusBadRequest)
	}
	if r.FormValue("grant_type") != "password" {
		refuse("unsupported_grant_type", "The authorization grant type is not supported by the authorization server.")
		return
	}
	if !strings.Contains(scope, apiScope) {
		refuse("invalid_scope", "The requested scope is invalid, unknown, malformed, or exceeds the scope granted by the resource owner.")
		return
	}
	username := r.FormValue("username")
	account, cause := s.authenticate(username, r.FormValue("password"))
	switch {
	case account == nil:
		if !strings.Contains(username, "@") {
			username += "@N/A"
		}
		refuse("access_denied", fmt.Sprintf("Cannot authenticate user '%s': %s.", username, cause))
	case r.Header.Get("Accept") != "application/json":
		refuse("invalid_request", "Missing parameter: 'Accept Header'")
	default:
		s.logins++
		granted := ssoReply{AccessToken: s.openSession(account), Scope: scope, Expires: "9223372036854775807", TokenType: "bearer"}
		granted.send(w, http.StatusOK)
	}
}

func (s *Server) authenticate(username, password string) (_ *model.Account, cause string) {
	account := s.store.Accounts[username]
	switch {
	case !strings.HasSuffix(username, "@internal") && !strings.HasSuffix(username, "@internalsso"):
		return nil, "No valid profile found in credentials."
	case account != nil && account.Failures >= failuresToLock:
		return nil, "Unable to log in because the user account is disabled or locked. Contact the system administrator."
	case account != nil && account.Password == password:
		account.Failures = 0
		return account, ""
	case account != nil:
		account.Failures++
	}
	return nil, "Unable to log in. Verify your login information or contact the system administrator."
}

func (s *Server) openSession(account *model.Account) (token string) {
	token = rand.Text() + rand.Text()
	s.sessions[token] = &session{account, time.Now()}
	return token
}

// resume returns the account behind a live token, or nil.
func (s *Server) resume(token string) *model.Account {
	live := s.sessions[token]
	if live == nil || time.Since(live.lastUsed) > sessionIdleLimit {
		delete(s.sessions, token)
		return nil
	}
	live.lastUsed = time.Now()
	return live.Account
}

func (s *Server) accountOf(r *http.Request) *model.Account {
	if user := taskOf(r).User; user != "" {
		return s.store.Accounts[user]
	}
	if username, password, ok := r.BasicAuth(); ok {
		s.logins++
		account, _ := s.authenticate(username, password)
		return account
	}
	if token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return s.resume(token)
	}
	return nil
}

func (s *Server) serveLogout(w http.ResponseWriter, r *http.Request) {
	defer s.Lock()()
	if s.resume(r.FormValue("token")) != nil {
		s.logouts++
	}
	delete(s.sessions, r.FormValue("token"))
	ssoReply{}.send(w, http.StatusOK)
}

func (s *Server) serveCA(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("resource") != "ca-certificate" || r.FormValue("format") != "X509-PEM-CA" {
		errorPage(w, http.StatusBadRequest, "Unknown resource or format")
		return
	}
	w.Header().Set("Content-Type", "application/x-x509-ca-cert")
	_, _ = w.Write(s.config.CA)
}

// Logins returns the number of sign-ins to the REST API so far.
func (s *Server) Logins() int {
	defer s.Lock()()
	return s.logins
}

// Logouts returns the number of tokens that their holders have given up.
func (s *Server) Logouts() int {
	defer s.Lock()()
	return s.logouts
}

// Sessions returns the number of tokens that have not been logged out or expired.
func (s *Server) Sessions() int {
	defer s.Lock()()
	return len(s.sessions)
}

// ExpireTokens ends every session, as a restart of the engine does.
func (s *Server) ExpireTokens() {
	defer s.Lock()()
	clear(s.sessions)
}

// SignIn exchanges a password for a token, for a service that relays it.
func (s *Server) SignIn(username, password string) (token string, err error) {
	defer s.Lock()()
	account, cause := s.authenticate(username, password)
	if account == nil {
		return "", errors.New(cause)
	}
	return s.openSession(account), nil
}

// UserOf tells whose a live token is.
func (s *Server) UserOf(token string) (username string, ok bool) {
	defer s.Lock()()
	if account := s.resume(token); account != nil {
		return account.Username, true
	}
	return "", false
}
