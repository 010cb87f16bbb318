package live

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	clientsite "terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/client/transport"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/provider"
	"terraform-provider-zvirt/resources/sdn/orphan"
	"terraform-provider-zvirt/schema"
)

// engine is the parts of the client that the tests and their clean-up use.
type engine struct {
	DataCenters    clientsite.DataCenters
	Clusters       clientsite.Clusters
	Hosts          clientsite.Hosts
	StorageDomains clientsite.StorageDomains
	MACPools       clientsite.MACPools
	QoSs           clientsite.QoSs
	CPUProfiles    clientsite.CPUProfiles
	Roles          access.Roles
	*lifecycle.Run
	VMs            compute.VMs
	Templates      compute.Templates
	Pools          compute.Pools
	Labels         compute.Labels
	AffinityGroups compute.AffinityGroups
	Disks          storage.Disks
	Attachments    storage.Attachments
	DiskProfiles   storage.DiskProfiles
	Uploads        storage.Uploads
	Networks       network.Networks
	VNICProfiles   network.VNICProfiles
	Quotas         access.Quotas
	Tags           access.Tags
	SDN            *sdn.Client
	OVN            ovn.Northbound
	Orphans        orphan.Ports
}

// account is a user of the engine, signed in.
type account struct {
	engine
	api           cases.API
	administrator bool
	// env makes the provider sign in as this user.
	env []string

	root, token string
}

// connect prepares the connection that the environment describes, for this user. It sends nothing.
func connect(username, password string) (*account, error) {
	block := schema.Data{}
	if username != "" && password != "" {
		credentials, _ := json.Marshal(map[string]string{"username": username, "password": password})
		block = provider.Schema.FromJSON(credentials)
	}
	var d schema.Diagnostics
	a := new(account)
	if run := provider.Connect(block, "terraform-provider-zvirt/test-live", &d); run != nil {
		a.engine = lifecycle.Bind[engine](run)
	}
	var problems []error
	for _, diagnostic := range d {
		problems = append(problems, errors.New(diagnostic.Detail))
	}
	a.env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return !strings.HasPrefix(variable, "ZVIRT_") })
	a.env = append(a.env, "ZVIRT_USERNAME="+username, "ZVIRT_PASSWORD="+password)
	a.api = a.send
	return a, errors.Join(problems...)
}

// signIn stops at the first refusal, so that a wrong password cannot lock the account.
func (a *account) signIn(ctx context.Context, username, password string) (err error) {
	if a.administrator, err = a.IsAdministrator(ctx); err != nil {
		return err
	}
	if a.root, err = client.ParseURL(setting("ZVIRT_URL")); err != nil {
		return err
	}
	reply, err := a.post(ctx, "/sso/oauth/token", url.Values{
		"grant_type": {"password"}, "scope": {"ovirt-app-api"}, "username": {username}, "password": {password},
	})
	if err != nil {
		return err
	}
	var granted struct {
		Token string `json:"access_token"`
	}
	if json.Unmarshal(reply.Body, &granted) != nil || granted.Token == "" {
		return fmt.Errorf("signing in gave HTTP %d and no token", reply.Status)
	}
	a.token = granted.Token
	return nil
}

func (a *account) post(ctx context.Context, path string, form url.Values) (*transport.Response, error) {
	return a.Transport().Do(ctx, transport.Request{
		Method: http.MethodPost, URL: a.root + path, Body: []byte(form.Encode()), Secret: true, Repeatable: true,
		Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Accept": {"application/json"}},
	})
}

// send is not cut short by Ctrl-C, so that the clean-up finds whatever it makes.
func (a *account) send(method, path, body string) (int, string, error) {
	reply, err := a.Transport().Do(context.Background(), transport.Request{
		Method: method, URL: a.root + "/api" + path, Body: []byte(body),
		Header: http.Header{
			"Authorization": {"Bearer " + a.token}, "Accept": {"application/xml"}, "Content-Type": {"application/xml"},
		},
	})
	if err != nil {
		return 0, "", err
	}
	return reply.Status, string(reply.Body), nil
}

func (a *account) signOut() {
	if a.token != "" {
		_, _ = a.post(context.Background(), "/services/sso-logout", url.Values{"token": {a.token}, "scope": {""}})
	}
	a.End()
}
