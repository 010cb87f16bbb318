package contract

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	requestLimit = 3 * time.Minute
	tokenPath    = "/sso/oauth/token"
	logoutPath   = "/services/sso-logout"
)

// engine is the connection that the cases of a run share.
type engine struct {
	site Site
	root string // the URL without /api
	http *http.Client
	// The tokens of the two accounts. The second is empty if the site has no such user.
	administrator, limited string
	// known holds the values that every case starts with.
	known map[string]string
}

func connect(ctx context.Context, site Site) (e *engine, err error) {
	e = &engine{site: site, root: strings.TrimSuffix(site.URL, "/api"), http: &http.Client{
		Timeout: requestLimit,
		Transport: &http.Transport{
			Proxy: http.ProxyFromEnvironment, TLSClientConfig: site.Trust.Clone(), MaxIdleConnsPerHost: 64,
			ExpectContinueTimeout: requestLimit,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	e.administrator, err = e.signIn(ctx, site.Username, site.Password)
	if err == nil && site.offers(limitedUsername) {
		e.limited, err = e.signIn(ctx, site.value(limitedUsername), site.value(limitedPassword))
	}
	if err == nil {
		err = e.survey(ctx)
	}
	if err != nil {
		e.close(ctx)
		return nil, err
	}
	return e, nil
}

func (e *engine) close(ctx context.Context) {
	for _, token := range []string{e.administrator, e.limited} {
		if token != "" {
			_, _ = e.sendForm(ctx, logoutPath, logoutForm(token)) // it expires anyway
		}
	}
	e.http.CloseIdleConnections()
}

func loginForm(username, password string) url.Values {
	return url.Values{
		"grant_type": {"password"}, "scope": {"ovirt-app-api"}, "username": {username}, "password": {password},
	}
}

func logoutForm(token string) url.Values { return url.Values{"token": {token}, "scope": {""}} }

func (e *engine) signIn(ctx context.Context, username, password string) (string, error) {
	answer, err := e.sendForm(ctx, tokenPath, loginForm(username, password))
	if err != nil {
		return "", err
	}
	var granted struct {
		Token string `json:"access_token"`
	}
	if json.Unmarshal([]byte(answer.body), &granted) != nil || answer.status != http.StatusOK || granted.Token == "" {
		return "", fmt.Errorf("signing %s in gave HTTP %d and no token", username, answer.status)
	}
	return granted.Token, nil
}

func (e *engine) sendForm(ctx context.Context, path string, form url.Values) (*reply, error) {
	return e.send(ctx, http.MethodPost, e.root+path, form.Encode(), http.Header{
		"Content-Type": {"application/x-www-form-urlencoded"}, "Accept": {"application/json"},
		"Accept-Language": {"en-US"},
	})
}

// send outlives an interrupt, so that the id of what it makes is not lost.
func (e *engine) send(ctx context.Context, method, address, body string, header http.Header) (*reply, error) {
	request, err := http.NewRequestWithContext(context.WithoutCancel(ctx), method, address, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header
	response, err := e.http.Do(request)
	if err != nil {
		return nil, errors.Unwrap(err) // without the URL, which for an upload is a credential
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return newReply(response.StatusCode, response.Header.Get("Content-Type"), string(content)), err
}
