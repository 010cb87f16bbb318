package simulator_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

func start(t testing.TB, options simulator.Options) *simulator.Simulator {
	t.Helper()
	sim, err := simulator.Start(options)
	check(t, err)
	t.Cleanup(sim.Close)
	return sim
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// caller makes requests over the network. A path is relative to the API unless it is a URL.
type caller struct {
	testing.TB
	sim    *simulator.Simulator
	client *http.Client
	header http.Header
	token  string
}

func anonymous(t testing.TB, sim *simulator.Simulator) *caller {
	header := http.Header{"Accept": {"application/json"}, "Content-Type": {"application/x-www-form-urlencoded"}}
	return &caller{TB: t, sim: sim, client: sim.HTTPClient(), header: header}
}

func (c *caller) origin() string { return strings.TrimSuffix(c.sim.URL, engine.APIPath) }

func (c *caller) askToken(username, password string) (int, string) {
	form := url.Values{"grant_type": {"password"}, "scope": {"ovirt-app-api"}, "username": {username}, "password": {password}}
	return c.must(http.MethodPost, c.origin()+"/ovirt-engine/sso/oauth/token", form.Encode())
}

func signIn(t testing.TB, sim *simulator.Simulator) *caller {
	c := anonymous(t, sim)
	_, body := c.askToken(sim.Username, sim.Password)
	var reply struct {
		Token string `json:"access_token"`
	}
	check(t, json.Unmarshal([]byte(body), &reply))
	c.token = reply.Token
	c.header = http.Header{"Authorization": {"Bearer " + c.token}, "X-Auth-Token": {c.token}, "Content-Type": {"application/xml"}}
	return c
}

func (c *caller) try(ctx context.Context, method, path, body string) (int, http.Header, string, error) {
	if strings.HasPrefix(path, "/") {
		path = c.sim.URL + path
	}
	request, err := http.NewRequestWithContext(ctx, method, path, strings.NewReader(body))
	check(c, err)
	request.Header = c.header.Clone()
	response, err := c.client.Do(request)
	if err != nil {
		return 0, nil, "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return response.StatusCode, response.Header, string(text), err
}

func (c *caller) must(method, path, body string) (int, string) {
	c.Helper()
	status, _, text, err := c.try(c.Context(), method, path, body)
	check(c, err)
	return status, text
}

func (c *caller) expect(status int, text, method, path, body string) {
	c.Helper()
	if got, reply := c.must(method, path, body); got != status || !strings.Contains(reply, text) {
		c.Errorf("%s %s: got %d %s, want %d with %q", method, path, got, reply, status, text)
	}
}
