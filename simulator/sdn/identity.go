package sdn

import (
	"net/http"
	"strings"
	"time"
)

func (s *Service) serveIdentity(w http.ResponseWriter, r *http.Request) {
	token, err := s.signIn(r)
	if err != nil {
		writeFault(w, err)
		return
	}
	service := func(kind, name, url string) object {
		endpoint := object{"adminURL": url, "internalURL": url, "publicURL": url, "region": "RegionOne", "id": tenantID}
		return object{"type": kind, "name": name, "endpoints": []object{endpoint}, "endpoints_links": []object{}}
	}
	writeJSON(w, http.StatusOK, object{"access": object{
		"token": object{"id": token, "expires": time.Now().UTC().Add(100 * time.Hour).Format(time.RFC3339)},
		"user":  object{"id": "", "name": "admin", "username": "admin", "roles": []object{{"name": "admin"}}, "roles_links": []object{}},
		"serviceCatalog": []object{
			service("network", "neutron", s.URL+"/"),
			service("identity", "keystone", "https://"+r.Host+"/"),
			service("compute", "nova", s.URL+"/v2.1/"),
		},
	}})
}

func (s *Service) signIn(r *http.Request) (string, error) {
	if strings.TrimSuffix(r.URL.Path, "/") != "/v2.0/tokens" {
		return "", incorrectPath(r)
	}
	if r.Method != http.MethodPost {
		return "", methodNotAllowed(r)
	}
	in, err := readInput(r, "auth")
	if err != nil {
		return "", err
	}
	var auth struct {
		PasswordCredentials *struct{ Username, Password string }
		Token               *struct{ ID string }
	}
	if in.decode(&auth) != nil || auth.PasswordCredentials == nil && auth.Token == nil {
		return "", badRequest("Keystone request has no credentials")
	}
	if auth.PasswordCredentials == nil {
		return auth.Token.ID, s.checkToken(auth.Token.ID)
	}
	token, err := s.options.Login(auth.PasswordCredentials.Username, auth.PasswordCredentials.Password)
	if err != nil {
		return "", refuse(http.StatusUnauthorized, "%v", err)
	}
	return token, s.checkToken(token)
}

func (s *Service) checkToken(token string) error {
	if token == "" {
		return refuse(http.StatusForbidden, "")
	}
	switch user, active := s.options.UserOf(token); {
	case !active:
		return refuse(http.StatusUnauthorized, "Token is not active")
	case user != s.options.Admin:
		return refuse(http.StatusForbidden, "")
	}
	return nil
}

func (s *Service) authorized(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := s.checkToken(r.Header.Get("X-Auth-Token")); err != nil {
			writeFault(w, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}
