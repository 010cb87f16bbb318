package client

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"terraform-provider-zvirt/client/transport"
)

// logoutLimit keeps the exit short: the CLI waits for each provider process.
const logoutLimit = time.Second

func (c *Client) sendForm(ctx context.Context, path string, form url.Values) (*transport.Response, error) {
	return c.transport.Do(ctx, transport.Request{
		Method: http.MethodPost, URL: c.root + path, Body: []byte(form.Encode()), Secret: true, Repeatable: true,
		Foreign: transport.IsForeign, Judge: c.judgeSignIn,
		Header: http.Header{
			"Content-Type":    {"application/x-www-form-urlencoded"},
			"Accept":          {"application/json"},
			"Accept-Language": {language},
		},
	})
}

// judgeSignIn waits for a restarted engine, whose sign-in service is up before the rest of it.
func (c *Client) judgeSignIn(response *transport.Response) transport.Patience {
	if c.session.HasWorked() && bytes.Contains(response.Body, []byte(`"server_error"`)) {
		return transport.Passing
	}
	return transport.Permanent
}

func (c *Client) login(ctx context.Context) (string, error) {
	response, err := c.sendForm(ctx, "/sso/oauth/token", url.Values{
		"grant_type": {"password"}, "scope": {"ovirt-app-api"},
		"username": {c.config.Username}, "password": {c.config.Password},
	})
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return "", fmt.Errorf("the engine's certificate is not trusted: %w. Set ca_file to the CA that issued it, "+
			"and use the host name that it was issued for. The engine's own CA is at "+
			"%s/services/pki-resource?resource=ca-certificate&format=X509-PEM-CA", err, c.root)
	}
	if err != nil {
		return "", fmt.Errorf("cannot reach the engine at %s: %w. Check url", c.root, err)
	}
	var reply struct {
		Token       string `json:"access_token"`
		Code        string `json:"error_code"`
		Error       string `json:"error"`
		Description string `json:"error_description"`
	}
	if json.Unmarshal(response.Body, &reply) != nil || reply.Token+reply.Error == "" {
		return "", fmt.Errorf("%s did not answer as an engine does (%s). Check url, any proxy on the way, and that the engine is running",
			c.root, transport.WithoutPassword(describe(response)))
	}
	if reply.Token != "" {
		return reply.Token, nil
	}
	reason := strings.TrimRight(transport.WithoutPassword(cmp.Or(reply.Description, reply.Error)), ".")
	if cmp.Or(reply.Code, reply.Error) == "server_error" {
		return "", fmt.Errorf("the engine could not sign %s in: %s", c.config.Username, reason)
	}
	return "", fmt.Errorf("%w: %s. Check username and password. The name ends in its profile: admin@internal for the "+
		"built-in directory, admin@ovirt@internalsso with Keycloak", transport.ErrCredentialsRefused, reason)
}

// Close ends the session, if there is one, since an engine may cap their number.
func (c *Client) Close() {
	defer c.http.CloseIdleConnections()
	if token := c.session.Current(); token != "" {
		ctx, cancel := context.WithTimeout(context.Background(), logoutLimit)
		defer cancel()
		_, _ = c.sendForm(ctx, "/services/sso-logout", url.Values{"token": {token}, "scope": {""}}) // it expires anyway
	}
}

// IsAdministrator reports whether the user sees the whole engine, rather than only the objects granted to it.
func (c *Client) IsAdministrator(ctx context.Context) (bool, error) {
	root, err := GetCached[struct {
		Summary *struct{} `xml:"summary"`
	}](ctx, c, "")
	return err == nil && root.Summary != nil, err
}

// Product returns the engine's name and version.
func (c *Client) Product(ctx context.Context) (string, error) {
	root, err := Get[struct {
		Name    string `xml:"product_info>name"`
		Version string `xml:"product_info>version>full_version"`
	}](ctx, c, "", nil)
	return Value(root).Name + " " + Value(root).Version, err
}
