package engine

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// The accounts that can sign in.
const (
	AdminUsername   = "admin@internal"
	LimitedUsername = "dev@internal"
	// RealmUsername is the limited user as it signs in through Keycloak.
	RealmUsername = "dev@ovirt@internalsso"
)

const (
	apiScope         = "ovirt-app-api"
	sessionIdleLimit = 30 * time.Minute
	failuresToLock   = 5
)

type account struct {
	username, password string
	user               *principal
	failures           int
}

type session struct {
	*account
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

func (e *Engine) serveToken(w http.ResponseWriter, r *http.Request) {
	defer e.lock()()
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
	account, cause := e.authenticate(username, r.FormValue("password"))
	switch {
	case account == nil:
		if !strings.Contains(username, "@") {
			username += "@N/A"
		}
		refuse("access_denied", fmt.Sprintf("Cannot authenticate user '%s': %s.", username, cause))
	case r.Header.Get("Accept") != "application/json":
		refuse("invalid_request", "Missing parameter: 'Accept Header'")
	default:
		e.logins++
		ssoReply{AccessToken: e.openSession(account), Scope: scope, Expires: "9223372036854775807", TokenType: "bearer"}.send(w, http.StatusOK)
	}
}

func (e *Engine) authenticate(username, password string) (_ *account, cause string) {
	account := e.accounts[username]
	switch {
	case !strings.HasSuffix(username, "@internal") && !strings.HasSuffix(username, "@internalsso"):
		return nil, "No valid profile found in credentials."
	case account != nil && account.failures >= failuresToLock:
		return nil, "Unable to log in because the user account is disabled or locked. Contact the system administrator."
	case account != nil && account.password == password:
		account.failures = 0
		return account, ""
	case account != nil:
		account.failures++
	}
	return nil, "Unable to log in. Verify your login information or contact the system administrator."
}

func (e *Engine) openSession(account *account) (token string) {
	token = rand.Text() + rand.Text()
	e.sessions[token] = &session{account, time.Now()}
	return token
}

// resume returns the account behind a live token, or nil.
func (e *Engine) resume(token string) *account {
	s := e.sessions[token]
	if s == nil || time.Since(s.lastUsed) > sessionIdleLimit {
		delete(e.sessions, token)
		return nil
	}
	s.lastUsed = time.Now()
	return s.account
}

func (e *Engine) accountOf(r *http.Request) *account {
	if username, password, ok := r.BasicAuth(); ok {
		e.logins++
		account, _ := e.authenticate(username, password)
		return account
	}
	if token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return e.resume(token)
	}
	return nil
}

func (e *Engine) serveLogout(w http.ResponseWriter, r *http.Request) {
	defer e.lock()()
	if e.resume(r.FormValue("token")) != nil {
		e.logouts++
	}
	delete(e.sessions, r.FormValue("token"))
	ssoReply{}.send(w, http.StatusOK)
}

func (e *Engine) serveCA(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("resource") != "ca-certificate" || r.FormValue("format") != "X509-PEM-CA" {
		errorPage(w, http.StatusBadRequest, "Unknown resource or format")
		return
	}
	w.Header().Set("Content-Type", "application/x-x509-ca-cert")
	_, _ = w.Write(e.config.CA)
}

// Logins returns the number of sign-ins to the REST API so far.
func (e *Engine) Logins() int {
	defer e.lock()()
	return e.logins
}

// Logouts returns the number of tokens that their holders have given up.
func (e *Engine) Logouts() int {
	defer e.lock()()
	return e.logouts
}

// Sessions returns the number of tokens that have not been logged out or expired.
func (e *Engine) Sessions() int {
	defer e.lock()()
	return len(e.sessions)
}

// ExpireTokens ends every session, as a restart of the engine does.
func (e *Engine) ExpireTokens() {
	defer e.lock()()
	clear(e.sessions)
}

// SignIn exchanges a password for a token, for a service that relays it.
func (e *Engine) SignIn(username, password string) (token string, err error) {
	defer e.lock()()
	account, cause := e.authenticate(username, password)
	if account == nil {
		return "", errors.New(cause)
	}
	return e.openSession(account), nil
}

// UserOf tells whose a live token is.
func (e *Engine) UserOf(token string) (username string, ok bool) {
	defer e.lock()()
	if account := e.resume(token); account != nil {
		return account.username, true
	}
	return "", false
}
